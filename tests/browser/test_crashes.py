"""The page and its worker steer round two faults of browsers that end the whole tab."""

from devtools import chromium
from seat import Seat

# Chromium samples the heap in a few tabs, and now and then. This makes it do so all the time.
SAMPLE_THE_HEAP = (
    "--enable-features=HeapProfilerReporting:stable-probability/1.0/nonstable-probability/1.0"
    "/renderer-prob-pct/100/renderer-sampling-rate-bytes/1000"
)
# Counts the small modules that are compiled with wasm-gc's instruction ref.test, which is FB 14.
ON_A_MAC = """
Object.defineProperty(navigator, "platform", { value: "MacIntel" });
self.usesOfGc = 0;
{
  const note = (source) => {
    const bytes = source.byteLength < 2000 ? new Uint8Array(source) : [];
    self.usesOfGc += bytes.some((byte, at) => byte === 0xfb && bytes[at + 1] === 0x14);
    return source;
  };
  const { compile, Module } = WebAssembly;
  WebAssembly.compile = (source) => compile(note(source));
  WebAssembly.Module = new Proxy(Module, { construct: (_, [source]) => new Module(note(source)) });
}
"""
TOUCH_SCREEN = "Object.defineProperty(navigator, 'maxTouchPoints', {value: 5})"


def solve_a_game(seat):
    seat.start(20, "classic", opponent="perfect").expect("#level-1", "perfect", seconds=120)
    (worker,) = seat.page.workers
    return worker


def test_the_tab_survives_chromiums_heap_sampler(playwright, url):
    """With stack switching, more than half of first visits crash."""
    options = chromium.launch_options(playwright)  # the other tests' frugal flags hide the crash
    options["args"].append(SAMPLE_THE_HEAP)
    with playwright.chromium.launch(**options) as browser:
        seat = Seat(browser.new_page(service_workers="block")).open(url)
        worker = solve_a_game(seat)
        assert seat.play("r")["dice"]
        for place in seat.page, worker:
            assert not place.evaluate("'Suspending' in WebAssembly")


def test_an_ipad_gets_no_wasm_gc(new_seat, pages, sample_site):
    """An iPad calls itself a Mac. Only its touch screen gives it away, and only in the page."""
    (path,) = (path for path in sample_site if path.endswith("/worker.js"))
    url = pages.deploy(sample_site | {path: ON_A_MAC.encode() + sample_site[path]})
    seat = new_seat(service_workers="block")
    seat.page.add_init_script(ON_A_MAC + TOUCH_SCREEN)
    worker = solve_a_game(seat.open(url))
    assert (seat.page.evaluate("usesOfGc"), worker.evaluate("usesOfGc")) == (0, 0)


def test_a_mac_does_get_it(seat, url):
    """This shows that the test above can see wasm-gc."""
    seat.page.add_init_script(ON_A_MAC)
    assert seat.open(url).page.evaluate("usesOfGc") == 2
