"""Connect the class game's button and keys, and lay the table out for a projector."""

from functools import lru_cache
from typing import Any

from pyscript import document, window

from pig_web.browser.dom import element, fill, find, when
from pig_web.classroom.classroom import Classroom, is_for_a_class
from pig_web.game.page import Page
from pig_web.game.scene import Scene
from pig_web.game.view.controls import key_for_the_table


def start(page: Page) -> None:
    classroom = Classroom(page)
    page.listeners.describe.append(_draw)

    @when("click", ".btn-back")
    def take_back(event: Any) -> None:
        classroom.take_back()

    @when("click", "#rules-class a")
    def follow_the_link(event: Any) -> None:
        if not (event.ctrlKey or event.metaKey):  # those open another tab
            event.preventDefault()
            href = event.currentTarget.href
            page.switcher.leave(lambda: window.location.assign(href))

    @when("keydown", document, capture=True)  # so that it comes before the game's own keys
    def press_a_key(event: Any) -> None:
        key = key_for_the_table(event) if is_for_a_class(page.match) else ""
        if key not in ("pagedown", "arrowright", "arrowleft", "u"):  # some clickers send arrows
            return
        event.preventDefault()
        if event.repeat:
            return
        if key == "u":
            classroom.take_back()
        elif key == "arrowleft":
            page.flow.hold(by_hand=event.isTrusted)
        else:
            classroom.forward(by_hand=event.isTrusted)


def _draw(scene: Scene) -> None:
    _lay_out(is_for_a_class(scene.match))
    if is_for_a_class(scene.match):
        pots = [roll.after.turn_total for roll in scene.match.turn if not roll.ends_turn]
        fill("#pots", [element("li", str(pot)) for pot in pots])
        find("#pots").style.setProperty("--pots", len(pots))


@lru_cache(maxsize=1)  # so that this is done only when the answer changes
def _lay_out(for_a_class: bool) -> None:
    document.body.classList.toggle("class-game", for_a_class)
    find(".felt" if for_a_class else "#rules-card").append(find("#card-frame"))
