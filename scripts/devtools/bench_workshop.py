"""Benchmarks of the workshop in Chromium."""

from statistics import median

from devtools.bench_native import Rows
from devtools.bench_page import new_profile, visit
from devtools.pages import Pages
from pig_game.build.site import build

_RULE = '''@variant("Run {0}")
def mine(roll):
    """A 1 loses the turn's points."""
    return BUST if 1 in roll.faces else add(sum(roll.faces) + ({0} if 6 in roll.faces else 0))
'''
_PUPIL = """@strategy
def pupil_{0}(position):
    return position.turn_total < {0} + position.opponent_score // 9
"""
# From a paste into the field until this text shows, and the longest wait for input meanwhile.
_UNTIL = """async ([text, selector, wanted, field]) => {
  document.querySelector(field).focus();
  document.execCommand("selectAll");
  await new Promise((resolve) => setTimeout(resolve, 100));
  const paste = new ClipboardEvent("paste", {clipboardData: new DataTransfer(), bubbles: true});
  paste.clipboardData.setData("text/plain", text);
  const started = performance.now();
  document.activeElement.dispatchEvent(paste);
  let longest = 0, last = performance.now();
  while (!new RegExp(wanted, "s").test(document.querySelector(selector).textContent)) {
    if (last - started > 120_000) throw new Error(`${wanted} never came`);
    await new Promise((resolve) => setTimeout(resolve));
    longest = Math.max(longest, performance.now() - last);
    last = performance.now();
  }
  return [(last - started) / 1000, longest];
}"""


def workshop() -> Rows:
    """Time the figures for a rule, and the ranking of a class's strategies."""
    with Pages() as pages, new_profile() as page:
        visit(page, pages.deploy(build()))
        page.wait_for_selector("html[data-offline=ready]")
        added = sum(size for path, size in pages.sent if "/workshop-" in path or "/editor-" in path)
        yield "bytes that the workshop adds to a first visit", f"{added / 1000:.0f} KB", "250 KB"
        page.click("#prompt-ok")
        page.click(".btn-workshop")
        page.wait_for_selector("#workshop-picture")

        def until(text: str, wanted: str) -> list[float]:
            return list(page.evaluate(_UNTIL, [text, "#workshop-result", wanted, ".cm-content"]))

        wrong = _RULE.replace("BUST if", "'oops{0}' if")
        took = median(until(wrong.format(run), f"oops{run}")[0] for run in range(5))
        yield "from the last key to a mistake", f"{took:.2f} s", ""
        for first, what, wanted in (
            (0, "first player's chance", "wins"),
            (5, "last figure", "on average"),
        ):
            runs = range(first, first + 5)
            took = median(until(_RULE.format(run), f"Run {run} .*{wanted}")[0] for run in runs)
            yield f"from the last key to the {what}", f"{took:.2f} s", ""
        page.click("#workshop-class")
        pupils = "\n".join(map(_PUPIL.format, range(10, 35)))
        three_figures_each = "^(?:[^%]*%){75}"
        given = [pupils, "#workshop-ranking table", three_figures_each, "#class-paste"]
        took, longest = page.evaluate(_UNTIL, given)
        yield "ranking 25 hand-ins", f"{took:.0f} s", "15 s"
        yield "longest wait for input, during that", f"{longest:.0f} ms", "50 ms"
