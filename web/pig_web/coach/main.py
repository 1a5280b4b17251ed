"""The coach's lines, and each computer's level."""

from functools import lru_cache
from itertools import zip_longest

from pig_web.browser.dom import find, set_pressed, set_text
from pig_web.game.view.panels import panel
from pig_web.ports import Advice


@lru_cache(maxsize=1)  # most moves change nothing here
def advise(advice: Advice) -> None:
    for seat, level in zip_longest(range(find(".seats").childElementCount), advice.levels):
        panel(seat).write("level", level or "")
    if find(".btn-coach"):  # a fork may delete it
        set_pressed(".btn-coach", advice.coach)
    find("#coach").hidden = not advice.coach
    set_text("#coach-why", advice.why)
    for move, text in ("roll", advice.roll), ("hold", advice.hold):
        set_text(f"#coach-{move}", f"✓ {text}" if move == advice.better else text)
        find(f"#coach-{move}").classList.toggle("better", move == advice.better)
