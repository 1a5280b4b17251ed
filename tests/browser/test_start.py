"""The page starts without a jump, and says why whenever it can't start."""

import itertools
import lzma
import threading

import pytest

from devtools.pages import Pages
from forks import ROOT

CUT_SHORT = "html > [role=alert]"  # the notice that the page has not all arrived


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
    assert name in failure(seat)
    pages.deploy(sample_site)
    pages.gate = lambda path: True
    with seat.page.expect_navigation():
        seat.page.click("#retry")
    assert seat.wait().asking


@pytest.mark.parametrize(("chunks", "gives_length"), [(1, True), (3, False)])
def test_a_page_that_is_itself_cut_short_says_so(seat, url, pages, chunks, gives_length):
    pages.compresses, pages.gives_length, sent = False, gives_length, itertools.count()
    pages.gate = lambda path: next(sent) < chunks
    seat.page.clock.install()
    seat.page.goto(url, wait_until="commit")
    seat.page.wait_for_function("window.pig")
    seat.page.clock.run_for(16_000)  # a page that stops short of its length never ends by itself
    seat.page.wait_for_selector(CUT_SHORT)
    pages.gate = lambda path: True
    with seat.page.expect_navigation():
        seat.page.click(f"{CUT_SHORT} button")
    assert seat.wait().asking
    assert not seat.page.is_visible(CUT_SHORT)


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
    assert "JavaScript" in page.text_content("noscript p")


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
    seat.expect("#failure", seat.sentence("still-offline"))
    seat.page.context.set_offline(False)
    seat.page.route(url, lambda route: route.fulfill(status=503), times=1)
    seat.page.click("#retry")
    seat.expect("#failure", "503")
    pages.gate = lambda path: True
    with seat.page.expect_navigation():
        seat.page.click("#retry")
    assert (seat.wait().table["target"], seat.text("#name-0"), seat.asking) == ("77", "Ann", False)


def test_someone_elses_rejected_promise_is_not_our_failure(seat, url):
    seat.page.add_init_script("setTimeout(() => Promise.reject(new Error('an extension')), 200)")
    assert seat.open(url).asking
    assert seat.errors.pop() == "an extension"


def test_a_host_that_serves_scripts_as_text_is_named(seat, url, pages):
    pages.types = {".js": "text/plain"}
    assert "text/plain" in failure(seat.open(url, "failed"))


def test_an_old_browser_is_told_so_and_downloads_nothing(seat, url, pages):
    seat.page.add_init_script("CSS.supports = (test) => !test.includes(':has')")
    assert "16.4" in seat.open(url, "failed").page.inner_text("#too-old:visible")
    assert not [path for path, _ in pages.sent if "/runtime-" in path]
