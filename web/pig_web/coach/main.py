"""Connect the Coach button, and draw the coach's advice."""

from functools import lru_cache
from typing import Any

from pig_web.browser.dom import exists, find, set_pressed, set_text, when
from pig_web.coach.coach import Advice, Coach
from pig_web.game.page import Page


def start(page: Page) -> None:
    if not exists(".btn-coach"):  # a fork has deleted it
        return
    coach = Coach(page)
    page.listeners.describe.append(lambda scene: _draw(coach.advice))

    @when("click", ".btn-coach")
    def toggle(event: Any) -> None:
        coach.toggle()


@lru_cache(maxsize=1)  # so that the same advice is not drawn again
def _draw(advice: Advice | None) -> None:
    set_pressed(".btn-coach", advice is not None)
    find("#coach").hidden = advice is None
    advice = advice or Advice()
    set_text("#coach-why", advice.why)
    for line, text in ("roll", advice.roll), ("hold", advice.hold), ("more", advice.more):
        set_text(f"#coach-{line}", text)
        find(f"#coach-{line}").classList.toggle("better", line == advice.better)
    for button in find("#dice-choice").children:
        button.classList.toggle("better", button.dataset.dice == str(advice.dice))
