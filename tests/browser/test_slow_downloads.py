"""Files that come after the start, on a slow line. The page's clock is wound on, so none waits."""

import queue
import threading

import pytest


def trickle(seat, pages, name, ask_for_it, chunks, seconds):
    """Let the first chunks of a file come this many seconds apart, and then the rest at once."""
    waiting, is_slow = queue.Queue(), True

    def one_chunk_at_a_time(path):
        if name in path and is_slow:
            waiting.put(go := threading.Event())
            go.wait(60)
        return True

    pages.gate = one_chunk_at_a_time
    ask_for_it()
    go = waiting.get(timeout=30)
    for _ in range(chunks):
        go.set()
        go = waiting.get(timeout=30)
        seat.page.wait_for_timeout(100)  # for the page to take the chunk in
        seat.page.clock.run_for(1000 * seconds)
    is_slow = False
    go.set()
    assert seat.text("#notice") == ""


@pytest.mark.parametrize("name", ["numpy.zip", "worker.zip"])
def test_a_slow_download_is_waited_for(new_seat, url, pages, name):
    seat = new_seat(service_workers="block")
    seat.page.clock.install()
    seat.open(url)
    trickle(seat, pages, name, lambda: seat.start(20, "classic", opponent="perfect"), 6, 20)
    seat.expect("#level-1", "perfect", seconds=60)


def test_so_is_that_of_the_workshop(new_seat, url, pages):
    seat = new_seat(service_workers="block")
    seat.page.clock.install()
    seat.open(url).start()
    trickle(seat, pages, "workshop.zip", lambda: seat.page.click(".btn-workshop"), 3, 8)
    seat.expect("#workshop-note", "Change a number")


def test_a_download_that_stalls_is_given_up(new_seat, url, pages):
    seat = new_seat(service_workers="block")
    seat.page.clock.install()
    go = threading.Event()
    pages.gate = lambda path: "numpy" not in path or go.wait(60)
    with seat.page.expect_request("**/numpy.zip.xz"):
        seat.open(url).start(20, "classic", opponent="perfect")
    seat.page.clock.run_for(200_000)
    seat.expect("#notice", "could not start")
    go.set()
