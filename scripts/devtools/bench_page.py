"""Benchmarks of the published site in Chromium, served as Pages would serve it."""

import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from statistics import median, quantiles

from playwright.sync_api import Page, sync_playwright

from devtools.bench_native import Rows
from devtools.chromium import launch_options
from devtools.pages import Pages, read_site
from pig_game.build.site import build, fetch_runtime
from pig_game.project import Files

_ROUNDS, _RETURNS = 5, 3
_LINE = 9e6, 0.06

_STOCK = b"""<!doctype html><script type="module" src="pyscript/core.js"></script>
<script type="py" config='{"interpreter": "./pyodide/pyodide.mjs"}'>
import dataclasses, enum, json, random, typing
from pyscript import document
document.documentElement.dataset.state = "ready"
</script>"""
_EMPTY = {
    "index.html": b'<!doctype html><link rel="stylesheet" href="style.css"><p>Hello',
    "style.css": b"p { color: red }",
}
_WATCH = """window.seen = {shift: 0};
new MutationObserver(() => {
  if (document.documentElement?.dataset.state === "ready") seen.ready ??= performance.now();
}).observe(document, {subtree: true, attributeFilter: ["data-state"]});
const each = (type, note) =>
  new PerformanceObserver((all) => all.getEntries().forEach(note)).observe({type, buffered: true});
each("layout-shift", (entry) => (seen.shift += entry.value));
each("paint", (entry) => entry.name === "first-contentful-paint" && (seen.paint = entry.startTime));
"""
_CLICKS = """async (count) => {
  const times = [];
  for (let move = 0; move < count; move++) {
    const button = document.querySelector(move % 4 === 3 ? ".btn-hold" : ".btn-roll");
    const started = performance.now();
    button.click();
    document.body.offsetHeight;
    times.push(performance.now() - started);
    if (move % 10 === 0) await new Promise(requestAnimationFrame);
  }
  return times;
}"""
_WASM_MEMORY = """const instantiate = WebAssembly.instantiateStreaming;
WebAssembly.instantiateStreaming = async (...args) => {
  const result = await instantiate(...args);
  self.wasmMemory = result.instance.exports.memory ?? args[1].env.memory;
  return result;
};"""
_CLICKS_IN_HOG = """async (count) => {
  const times = [];
  while (times.length < count) {
    if (document.querySelector(".winner")) document.querySelector(".btn-rematch").click();
    const choice = `[data-dice="${1 + (times.length / 2) % 10}"]`;
    for (const button of [choice, ".btn-roll"]) {
      await new Promise((resolve) => setTimeout(resolve));
      const started = performance.now();
      document.querySelector(button).click();
      document.body.offsetHeight;
      times.push(performance.now() - started);
    }
  }
  return times;
}"""
_SOLVE = """async () => {
  const started = performance.now();
  let longest = 0, last = started;
  document.querySelector("#prompt-ok").click();
  last = performance.now();
  while (document.querySelector("#level-1").textContent.includes("solving")) {
    await new Promise((resolve) => setTimeout(resolve));
    longest = Math.max(longest, performance.now() - last);
    last = performance.now();
  }
  return [(last - started) / 1000, longest];
}"""


@contextmanager
def new_profile() -> Iterator[Page]:
    """Open a new browser profile on disk, so that it keeps its caches as a player's does."""
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as profile:
        options = launch_options(playwright)
        with playwright.chromium.launch_persistent_context(profile, **options) as browser:
            page = browser.new_page()
            page.set_default_timeout(120_000)
            page.add_init_script(_WATCH)
            time.sleep(2)  # the browser is busy for a while after it starts
            yield page


def visit(page: Page, url: str, until: str = "ready") -> float:
    page.goto(url, wait_until="commit")
    page.wait_for_function(f"seen.{until}", polling=200)
    return float(page.evaluate(f"seen.{until}")) / 1000


def _stock_site() -> Files:
    node_modules = fetch_runtime()[0]
    folders = {
        "pyscript": node_modules / "@pyscript/core/dist",
        "pyodide": node_modules / "pyodide",
    }
    files = {
        f"{n}/{path}": f for n, folder in folders.items() for path, f in read_site(folder).items()
    }
    return files | {"index.html": _STOCK}


def start() -> Rows:
    """Time first and return visits against a stock PyScript page, and count their bytes."""
    sites = {"pig": build(), "stock": _stock_site(), "empty": _EMPTY}
    found: dict[str, list[float]] = {}

    def note(name: str, value: float) -> None:
        found.setdefault(name, []).append(value)

    for _ in range(_ROUNDS):
        for name, site in sites.items():
            with Pages(*_LINE) as pages, new_profile() as page:
                url = pages.deploy(site)
                if name == "empty":
                    note("empty paint", visit(page, url, until="paint"))
                    continue
                note(f"{name} first", visit(page, url))
                if name == "pig":
                    note("pig paint", page.evaluate("seen.paint") / 1000)
                    page.wait_for_selector("html[data-offline=ready]")
                    note("before", pages.bytes_sent()[0])
                    note("all", pages.bytes_sent()[1])
                    note("shift", page.evaluate("seen.shift"))
                for _ in range(_RETURNS):
                    page.goto("about:blank")
                    time.sleep(1)
                    note(f"{name} return", visit(page, url))

    def against(measure: str, other: str) -> str:
        ours, theirs = median(found[f"pig {measure}"]), median(found[f"{other} {measure}"])
        return f"{ours / theirs:.2f}× ({ours:.2f} s against {theirs:.2f} s)"

    with Pages() as pages, new_profile() as page:
        pages.compresses = False
        visit(page, pages.deploy(sites["pig"]))
        page.wait_for_selector("html[data-offline=ready]")
        plain = pages.bytes_sent()[0]

    yield "return visit, against stock", against("return", "stock"), "0.33×"
    yield "first visit, against stock", against("first", "stock"), "0.55×"
    yield "bytes before the first roll", f"{max(found['before']) / 1e6:.2f} MB", "3.87 MB"
    yield "the same from a host that compresses nothing", f"{plain / 1e6:.2f} MB", "5.3 MB"
    yield "all bytes of a first visit", f"{max(found['all']) / 1e6:.2f} MB", "5.8 MB"
    yield "prompt painted, against an empty page", against("paint", "empty"), "1.5×"
    yield "layout shift", f"{max(found['shift']):g}", "0"


def moves() -> Rows:
    """Time 10,000 clicks at six seats, and see whether memory grows."""
    with Pages() as pages, new_profile() as page:
        page.add_init_script(_WASM_MEMORY)
        visit(page, pages.deploy(build()) + "?seed=1")
        page.wait_for_selector("html[data-offline=ready]")
        page.fill("#prompt-target", "1000000")
        page.press("#prompt-players summary", "Enter")
        for _ in range(4):
            page.press("#prompt-add-player", "Enter")
        page.click("#prompt-ok")
        devtools = page.context.new_cdp_session(page)
        times, memory = [], []
        for _ in range(10):
            times.append(page.evaluate(_CLICKS, 1000))
            devtools.send("HeapProfiler.collectGarbage")
            heap = devtools.send("Runtime.getHeapUsage")["usedSize"]
            memory.append((heap + page.evaluate("wasmMemory.buffer.byteLength")) / 1e6)
        slowest = quantiles([each for batch in times for each in batch], n=100)[-1]
        yield (
            "click to updated DOM and layout, six seats, 99th percentile",
            f"{slowest:.1f} ms",
            "16.7 ms",
        )
        early, late = median(times[0]), median(times[-1])
        yield (
            "median click, first and last 1,000 of 10,000",
            f"{early:.1f} and {late:.1f} ms",
            "flat",
        )
        result = f"{memory[0]:.1f} and {memory[-1]:.1f} MB"
        yield "memory after 1,000 and 10,000 moves", result, "flat"


def coach() -> Rows:
    """Time the clicks of a game of Hog with the coach on."""
    with Pages() as pages, new_profile() as page:
        visit(page, pages.deploy(build()) + "?seed=1&variant=hog")
        page.wait_for_selector("html[data-offline=ready]")
        page.click("#prompt-ok")
        page.click(".btn-coach")
        page.wait_for_selector("#coach .better")
        times = page.evaluate(_CLICKS_IN_HOG, 500)
        yield "a click in Hog with the coach on, median", f"{median(times):.0f} ms", ""
        yield "the same, 99th percentile", f"{quantiles(times, n=100)[-1]:.0f} ms", "100 ms"


def worker() -> Rows:
    """Time solving in the page, and how long input has to wait meanwhile."""
    site = build()
    del site["sw.js"]  # it would refuse the changes below
    for id in b"skunk", b"hog", b"stop_or_go":  # so that the page finds no published solution
        site["index.html"] = site["index.html"].replace(b";" + id + b"-", b";not " + id + b"-")
    (script,) = (path for path in site if path.endswith("/worker.js"))
    site[script] = _WASM_MEMORY.encode() + site[script]
    with Pages() as pages, new_profile() as page:
        visit(page, pages.deploy(site))
        waits: list[float] = []
        for name, target, aim in (
            ("quick", 20, ""),
            ("two_sixes", 120, "3 s"),
            ("highway_pig", 60, "2 s"),
            ("last_word", 120, "6 s"),
            ("skunk", 0, "8 s"),
            ("hog", 100, "10 s"),
            ("stop_or_go", 100, "10 s"),
            ("classic", 300, ""),
            ("highway_pig", 300, "3 s"),
        ):
            if not page.is_visible("#prompt"):
                page.click(".btn-new")
            page.select_option("#prompt-variant", name)
            page.press("#prompt-players summary", "Enter")
            page.select_option("#prompt-opponent", "perfect")
            if target:
                page.fill("#prompt-target", str(target))
            seconds, longest = page.evaluate(_SOLVE)
            is_solved = page.text_content("#level-1") == "perfect"
            what = f"{'solving' if is_solved else 'refusing'} `{name}`"
            what += f" to {target}" if target else ""
            yield what + ("" if waits else ", with the worker's start"), f"{seconds:.1f} s", aim
            waits.append(longest)
        yield "longest wait for input, during those", f"{max(waits):.0f} ms", "50 ms"
        heap = page.workers[-1].evaluate("wasmMemory.buffer.byteLength")
        yield "the worker's heap after them", f"{heap / 1e6:.0f} MB", "256 MB"
