"""A slow download is waited for and a stalled one is not, with the page's clock wound on."""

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
        assert not seat.page.is_visible("#failure")
    is_slow = False
    go.set()
    assert seat.text("#notice") == ""


@pytest.fixture
def seat(new_seat):
    seat = new_seat(service_workers="block")
    seat.page.clock.install()
    return seat


def test_python_and_numpy_are_waited_for(seat, url, pages):
    trickle(seat, pages, ".wasm", lambda: seat.page.goto(url), 3, 8)
    seat.wait()
    trickle(seat, pages, "numpy.zip", lambda: seat.start(20, "classic", opponent="perfect"), 6, 20)
    seat.expect("#level-1", "perfect", seconds=60)


def test_so_are_the_worker_and_the_workshop(seat, url, pages):
    seat.open(url)
    trickle(seat, pages, "worker.zip", lambda: seat.start(20, "classic", opponent="perfect"), 6, 20)
    seat.expect("#level-1", "perfect", seconds=60)
    trickle(seat, pages, "workshop.zip", lambda: seat.page.click(".btn-workshop"), 3, 8)
    seat.page.wait_for_selector("#workshop .cm-content")


def test_a_stall_is_reported_and_the_start_recovers_by_itself_but_numpy_is_given_up(
    seat, url, pages
):
    wasm, numpy = threading.Event(), threading.Event()
    pages.gate = lambda path: ".wasm" not in path or wasm.wait(60)
    with seat.page.expect_request("**/*.wasm.xz"):
        seat.page.goto(url)
    for _ in range(40):  # each byte of the other files starts the count again
        seat.page.wait_for_timeout(250)
        seat.page.clock.run_for(16_000)
        if seat.page.is_visible("#retry"):
            break
    assert seat.text("#failure-cause") == seat.sentence("download-stalled")
    pages.gate = lambda path: "numpy" not in path or numpy.wait(60)
    wasm.set()
    seat.page.wait_for_selector("html[data-state=ready]")
    with seat.page.expect_request("**/numpy.zip.xz"):
        seat.start(20, "classic", opponent="perfect")
    seat.page.clock.run_for(200_000)
    seat.page.wait_for_selector("#notice")
    numpy.set()
    assert seat.play("r")["dice"]
