"""Connect the Review button, and keep the review's sheet up to date."""

from typing import Any

from pig_web.browser import sheets
from pig_web.browser.dom import find, when
from pig_web.game.page import Page
from pig_web.game.scene import Scene
from pig_web.review.reviewer import Reviewer


def start(page: Page) -> None:
    reviewer = Reviewer(page)
    drawn = None  # the report that is in the sheet
    is_the_headline = False  # whether the verdict stands above the status line

    @when("click", ".btn-review")
    def open_the_review(event: Any) -> None:
        if not page.is_a_slip(event.isTrusted):
            reviewer.open()
            sheets.show("#review")

    def draw(scene: Scene) -> None:
        nonlocal drawn, is_the_headline
        if scene.leads_with_the_verdict != is_the_headline:
            is_the_headline = scene.leads_with_the_verdict
            find(".says").classList.toggle("with-verdict", is_the_headline)
            find(".says" if is_the_headline else "#result").prepend(find("#verdict"))
        if reviewer.is_open:
            from pig_web.review import view  # not needed until a review is opened

            if not reviewer.report:
                view.draw_progress(reviewer.progress)
            elif reviewer.report is not drawn:
                view.draw_review(reviewer.report)
            drawn = reviewer.report
        elif find("#review").open:
            find("#review").close()

    page.listeners.describe.append(draw)
