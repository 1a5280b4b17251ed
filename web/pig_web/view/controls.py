"""Buttons and keys."""

from typing import Any

from pyscript import document, window

from pig_web.controller import Controller
from pig_web.view import prompt, review, table
from pig_web.view.dom import find, listen, on_click, press, set_enabled


def bind(controller: Controller) -> None:
    keys = {"r": controller.roll, "h": controller.hold, "n": controller.new_game}

    def on_key(event: Any) -> None:
        key = getattr(event, "key", "").lower()  # autofill sends key events with no key
        if not key.isascii():  # on a keyboard in another script, go by the key's place
            key = event.code.removeprefix("Key").lower()
        if key not in keys or event.repeat:
            return
        modified = event.ctrlKey or event.metaKey or event.altKey or event.shiftKey
        busy = document.querySelector("dialog[open], input:focus, select:focus, textarea:focus")
        if not (modified or busy):
            event.preventDefault()
            keys[key]()

    def on_target(event: Any) -> None:
        controller.change_target(event.target.value)
        event.target.value = controller.match.game.target

    on_click(".btn-roll", controller.roll)
    on_click(".btn-hold", controller.hold)
    on_click(".btn-new", controller.new_game)
    on_click(".btn-rules", lambda: table.show_rules(controller.match))
    on_click(".btn-coach", controller.toggle_coach)
    on_click(".btn-review", review.open_review)
    on_click(".btn-review", controller.review)
    listen(document, "click", press)
    listen(document, "keydown", on_key)
    listen(find(".final-score"), "change", on_target)
    listen(find("#prompt"), "answer", lambda _: controller.init(prompt.read_answer()))


def ready() -> None:
    for button in ".btn-new", ".btn-rules", ".btn-coach":
        set_enabled(button, True)
    window.pig.ready()
