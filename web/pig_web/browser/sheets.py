"""Open and close the dialogs that lie over the table, such as Rules. We call those sheets."""

from collections.abc import Callable
from typing import Any

from pyscript import document, window

from pig_web.browser.dom import button, element, fill, find, when
from pig_web.language import tr


def show(selector: str) -> None:
    """Open a sheet, in place of any other."""
    let_back_close_it()
    for other in document.querySelectorAll(".sheet[open]"):
        other.close()
    find(selector).showModal()


def confirm(question: str, label: str, action: Callable[[], object]) -> None:
    """Ask before doing something that can't be undone. The question opens over any other dialog."""
    dialog = find("#confirm")

    def go_ahead() -> None:
        dialog.close()
        action()

    document.body.append(dialog)  # last, so that Back closes it first
    buttons = button(tr("Cancel"), dialog.close), button(label, go_ahead, class_="primary")
    fill("#confirm", [element("p", question, id="confirm-question"), element("div", *buttons)])
    let_back_close_it()
    dialog.showModal()


def let_back_close_it() -> None:
    """Tell address.py, which looks after the Back button, that a dialog is opening."""
    window.dispatchEvent(window.Event.new("sheet"))


def close_the_top_one() -> bool:
    """Close the dialog that is in front, and return whether there was any."""
    dialogs = list(document.querySelectorAll("dialog[open]"))
    if dialogs:
        dialogs[-1].close()
    if len(dialogs) > 1:
        let_back_close_it()
    return bool(dialogs)


@when("click", ".sheet:not([role=alertdialog])")
def _close_on_a_tap_outside(event: Any) -> None:
    sheet = event.currentTarget
    box = sheet.getBoundingClientRect()
    inside = box.left <= event.clientX <= box.right and box.top <= event.clientY <= box.bottom
    if event.target == sheet and not inside:
        sheet.close()
