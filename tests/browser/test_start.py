"""Starting up, and failing to."""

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


@pytest.mark.parametrize("name", [".wasm", "python_stdlib.zip", "app.zip", "pyodide.asm.mjs"])
@pytest.mark.parametrize("fault", ["missing", "dropped"])
def test_a_failed_download_is_named_and_can_be_retried(seat, url, pages, sample_site, name, fault):
    if fault == "missing":
        pages.deploy({path: file for path, file in sample_site.items() if not path.endswith(name)})
    else:
        pages.gate = lambda path: not path.endswith(name)
    seat.open(url, "failed")
    assert f"{name} failed" in failure(seat)
    pages.deploy(sample_site)
    pages.gate = lambda path: True
    with seat.page.expect_navigation():
        seat.page.click("#retry")
    assert seat.wait().asking


def test_a_stalled_download_says_so_and_recovers_by_itself(seat, url, pages):
    go = threading.Event()
    pages.gate = lambda path: not path.endswith(".wasm") or go.wait(60)
    seat.open(url, "failed")
    assert "stalled" in failure(seat)
    assert seat.page.is_visible("#retry")
    go.set()
    seat.page.wait_for_selector("html[data-state=ready]")
    assert seat.start().play("r")["dice"]


def test_a_slow_download_is_not_a_failure(seat, url, pages):
    until = time.monotonic() + STALL_SECONDS + 4

    def trickle(path):
        if path.endswith(".wasm") and time.monotonic() < until:
            time.sleep(1)
        return True

    pages.gate = trickle
    assert seat.open(url).asking


def test_wasm_that_will_not_run(seat, pages, sample_site):
    broken = {path: b"junk" for path in sample_site if path.endswith(".wasm")}
    seat.open(pages.deploy(sample_site | broken), "failed")
    assert "CompileError" in failure(seat)


def test_no_webassembly(seat, url):
    seat.page.add_init_script("delete window.WebAssembly")
    assert "WebAssembly" in failure(seat.open(url, "failed"))
    seat.page.keyboard.press("Escape")
    seat.page.wait_for_timeout(200)
    assert seat.page.is_visible("#failure")
    assert not seat.page.is_visible("#retry")


def test_no_javascript(new_seat, url):
    page = new_seat(java_script_enabled=False).page
    page.goto(url)
    assert page.is_visible("noscript p")
    assert "needs JavaScript" in page.text_content("noscript p")


def test_opening_the_page_from_disk(seat, sample_site, tmp_path):
    (tmp_path / "index.html").write_bytes(sample_site["index.html"])
    for page in tmp_path / "index.html", ROOT / "web/index.html":
        assert "python3 scripts/play.py" in failure(seat.open(page.as_uri(), "failed"))


def test_an_exception_at_start_shows_its_traceback(seat, pages, fork):
    fork.append('if sys.platform == "emscripten":\n    sys.platfrom')
    seat.open(pages.deploy(fork.build()), "failed")
    for part in "variants.py", "    sys.platfrom", "AttributeError", "Did you mean: 'platform'":
        assert part in failure(seat)
