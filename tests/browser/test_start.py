"""Starting up, and failing to."""

import itertools
import lzma
import threading
import time

import pytest

from devtools.pages import Pages
from forks import ROOT

STALL_SECONDS = 15


def failure(seat):
    return seat.page.inner_text("#failure")


def test_nothing_moves_after_the_first_paint(new_seat, sample_site):
    seat = new_seat(viewport={"width": 360, "height": 640})
    seat.page.add_init_script("""window.shifts = [];
      new PerformanceObserver((list) => shifts.push(...list.getEntries().flatMap(
        (entry) => entry.sources.map((source) => source.node?.outerHTML ?? source.node?.data))))
      .observe({type: "layout-shift", buffered: true})""")
    with Pages(40e6, 0.06) as pages:
        seat.open(pages.deploy(sample_site)).wait_offline()
    assert seat.page.evaluate("shifts") == []


@pytest.mark.parametrize(
    ("name", "fault"),
    [
        (".wasm", "cut short"),  # streamed
        (".wasm", "missing"),
        ("python_stdlib.zip", "dropped"),  # unpacked whole
        ("app.zip", "cut short"),
        ("pyodide.asm.js", "missing"),  # run from the HTTP cache
        ("pyodide.asm.js", "cut short"),
    ],
)
def test_a_failed_download_is_named_and_can_be_retried(seat, url, pages, sample_site, name, fault):
    if fault == "missing":
        pages.deploy({path: file for path, file in sample_site.items() if name not in path})
    else:
        pages.gives_length = pages.compresses = fault == "dropped"
        chunks = itertools.count()
        pages.gate = lambda path: name not in path or next(chunks) < 2
    seat.open(url, "failed")
    assert f"{name} failed" in failure(seat)
    pages.deploy(sample_site)
    pages.gate = lambda path: True
    with seat.page.expect_navigation():
        seat.page.click("#retry")
    assert seat.wait().asking


@pytest.mark.parametrize(("chunks", "gives_length"), [(1, True), (3, False)])
def test_a_page_that_is_itself_cut_short_says_so(seat, url, pages, chunks, gives_length):
    pages.compresses, pages.gives_length, sent = False, gives_length, itertools.count()
    pages.gate = lambda path: next(sent) < chunks
    seat.page.goto(url, wait_until="commit")
    seat.page.get_by_text("has not arrived in full").wait_for()
    pages.gate = lambda path: True
    with seat.page.expect_navigation():
        seat.page.get_by_role("button", name="Try again").click()
    assert seat.wait().asking
    assert not seat.page.get_by_text("has not arrived in full").count()


def test_a_stalled_download_says_so_and_recovers_by_itself(seat, url, pages):
    go = threading.Event()
    pages.gate = lambda path: ".wasm" not in path or go.wait(60)
    seat.open(url, "failed")
    assert "stalled" in failure(seat)
    assert seat.page.is_visible("#retry")
    go.set()
    seat.page.wait_for_selector("html[data-state=ready]")
    assert seat.start().play("r")["dice"]


def test_a_slow_download_is_not_a_failure(seat, url, pages):
    until = time.monotonic() + STALL_SECONDS + 4

    def trickle(path):
        if ".wasm" in path and time.monotonic() < until:
            time.sleep(1)
        return True

    pages.gate = trickle
    assert seat.open(url).asking


def test_wasm_that_will_not_run(seat, pages, sample_site):
    broken = {
        path: lzma.compress(b"junk", check=lzma.CHECK_CRC32).ljust(len(file), b"\0")
        for path, file in sample_site.items()
        if ".wasm" in path
    }
    seat.open(pages.deploy(sample_site | broken), "failed")
    assert "CompileError" in failure(seat)


def test_no_webassembly(new_seat, url):
    seat = new_seat()
    seat.page.add_init_script("delete window.WebAssembly")
    assert "WebAssembly" in failure(seat.open(url, "failed"))
    seat.page.keyboard.press("Escape")
    seat.page.wait_for_timeout(200)
    assert seat.page.is_visible("#failure:not(:modal)")  # or Android's Back could never leave
    assert not seat.page.is_visible("#retry")


def test_no_javascript(new_seat, url):
    page = new_seat(java_script_enabled=False).page
    page.goto(url)
    assert page.is_visible("noscript p")
    assert "needs JavaScript" in page.text_content("noscript p")


def test_opening_the_page_from_disk(new_seat, sample_site, tmp_path):
    seat = new_seat()
    (tmp_path / "index.html").write_bytes(sample_site["index.html"])
    for page in tmp_path / "index.html", ROOT / "web/index.html":
        assert "python3 scripts/play.py" in failure(seat.open(page.as_uri(), "failed"))


def test_an_exception_at_start_shows_its_traceback(seat, pages, fork):
    fork.append('if sys.platform == "emscripten":\n    sys.platfrom')
    seat.open(pages.deploy(fork.build()), "failed")
    for part in "variants.py", "    sys.platfrom", "AttributeError", "Did you mean: 'platform'":
        assert part in failure(seat)


def test_trying_again_with_no_connection_stays_and_keeps_the_answer(seat, url, pages):
    go = threading.Event()
    pages.gate = lambda path: ".wasm" not in path or not go.wait(30)
    seat.page.goto(url)
    seat.start(77, "classic", ["Ann"])
    go.set()
    seat.wait("failed").page.context.set_offline(True)
    seat.page.click("#retry")
    seat.expect("#failure", "still no connection")
    seat.page.context.set_offline(False)
    seat.page.route(url, lambda route: route.fulfill(status=503), times=1)
    seat.page.click("#retry")
    seat.expect("#failure", "still answers 503")
    pages.gate = lambda path: True
    with seat.page.expect_navigation():
        seat.page.click("#retry")
    assert (seat.wait().table["target"], seat.text("#name-0"), seat.asking) == ("77", "Ann", False)


def test_someone_elses_rejected_promise_is_not_our_failure(new_seat, url):
    seat = new_seat()
    seat.page.add_init_script("setTimeout(() => Promise.reject(new Error('an extension')), 200)")
    assert seat.open(url).asking
    assert seat.errors.pop() == "an extension"


def test_a_host_that_serves_scripts_as_text_is_named(seat, url, pages):
    pages.types = {".js": "text/plain"}
    assert "the server sent it as text/plain" in failure(seat.open(url, "failed"))


def test_an_old_browser_is_told_so_and_downloads_nothing(seat, url, pages):
    seat.page.add_init_script("CSS.supports = (test) => !test.includes(':has')")
    assert "too old for Pig. It needs Safari 16.4" in seat.open(url, "failed").page.inner_text(
        "body"
    )
    assert not [path for path, _ in pages.sent if "/runtime-" in path]
