"""Connect the class's own fields and buttons. The workshop's controls.py has those it shares."""

from typing import Any

from pyscript import window

from pig_web.browser.browser import Browser
from pig_web.browser.dom import find, when
from pig_web.workshop.files import chosen_in
from pig_web.workshop.hand_ins.flow import ClassFlow


def connect(flow: ClassFlow, browser: Browser) -> None:
    field = find("#class-paste")

    @when("paste", field)
    def paste(event: Any) -> None:
        event.preventDefault()  # the field stays empty, so that no two pastes run together
        flow.paste(event.clipboardData.getData("text/plain"))

    @when("beforeinput", field)
    def paste_from_a_keyboard(event: Any) -> None:
        """Take a drop, or a paste from a phone's keyboard. Those come as if typed all at once."""
        if event.cancelable and event.data and len(event.data) > 1:
            event.preventDefault()
            flow.paste(event.data)

    @when("change", field)
    def take_what_was_typed(event: Any) -> None:
        text, field.value = field.value, ""
        flow.paste(text)

    @when("change", "#class-open")
    def add_files(event: Any) -> None:
        async def read_and_add() -> None:
            flow.open_files(await chosen_in("#class-open"))

        browser.clock.start(read_and_add())

    @when("click", "#workshop-ranking tbody")
    def open_or_remove(event: Any) -> None:
        row = event.target.closest("[data-key]")
        if not row:
            return
        key = flow.rows()[row.dataset.key].hand_in
        if event.target.closest(".remove"):
            flow.remove(key)
            find("#class-undo").focus()
        else:
            if key != flow.open_key:  # or else the editor would forget what it can undo
                flow.open(key)
            window.pig.editor.focus()

    @when("input", "#class-name")
    def rename(event: Any) -> None:
        flow.rename(event.target.value)

    @when("click", "#class-original")
    def put_back_the_original(event: Any) -> None:
        window.pig.editor.edit(flow.contents.hand_ins[flow.open_key].original)
        window.pig.editor.focus()

    @when("click", "#class-done, #workshop-class")
    def go_back_to_pasting(event: Any) -> None:
        flow.open("")
        if event.detail == 0 or window.matchMedia("(hover: hover)").matches:  # no keyboard pops up
            field.focus()

    @when("click", "#class-undo")
    def undo(event: Any) -> None:
        flow.undo()
        if not flow.removed:  # so this button has gone
            find("#workshop-findings").focus()

    @when("click", "#class-clear")
    def remove_all(event: Any) -> None:
        flow.remove_all()

    @when("click", "#class-print")
    def print_it(event: Any) -> None:
        window.print()
