"""The worker's files on a slow line. The page's clock is wound on, so that no test has to wait."""

import queue
import threading

import pytest


@pytest.mark.parametrize("name", ["numpy.zip", "worker.zip"])
def test_a_slow_download_is_waited_for(new_seat, url, pages, name):
    seat = new_seat(service_workers="block")
    seat.page.clock.install()
    seat.open(url)
    waiting, is_slow = queue.Queue(), True

    def one_chunk_at_a_time(path):
        if name in path and is_slow:
            waiting.put(go := threading.Event())
            go.wait(60)
        return True

    pages.gate = one_chunk_at_a_time
    seat.start(20, "classic", opponent="perfect")
    go = waiting.get(timeout=30)
    for _ in range(6):
        go.set()
        go = waiting.get(timeout=30)
        seat.page.clock.run_for(20_000)
    is_slow = False
    go.set()
    assert seat.text("#notice") == ""
    seat.expect("#level-1", "perfect", seconds=60)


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
