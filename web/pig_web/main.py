"""Wire the controls to the table."""

import gc
from typing import Any

from pyscript import document, window

from pig_web import notice, prompt, view
from pig_web.dom import find, listen, on_click, set_enabled
from pig_web.storage import Storage
from pig_web.table import Table


def start() -> None:
    table = Table(Storage())
    keys = {"r": table.roll, "h": table.hold, "n": table.new_game}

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
        table.change_target(event.target.value)
        event.target.value = table.match.game.target

    notice.bind()
    on_click(".btn-roll", table.roll)
    on_click(".btn-hold", table.hold)
    on_click(".btn-new", table.new_game)
    on_click(".btn-rules", lambda: view.show_rules(table.match))
    on_click(".btn-coach", table.toggle_coach)
    on_click(".btn-review", lambda: table.review.open(table.match))
    listen(document, "keydown", on_key)
    listen(find(".final-score"), "change", on_target)
    listen(find("#prompt"), "answer", lambda _: table.answered(prompt.take_answer()))
    listen(window, "storage", lambda _: table.follow_other_tab())
    for button in ".btn-new", ".btn-rules", ".btn-coach":
        set_enabled(button, True)
    table.open()
    gc.freeze()  # the collector need not pause a move to look through all that has been loaded
    gc.enable()
    window.pig.ready()
