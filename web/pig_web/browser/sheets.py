"""The dialogs that open over the table. Back closes one before it leaves the site."""

from typing import Any

from pyscript import document, window

from pig_web.browser.dom import button, element, fill, find
from pig_web.language import tr
from pig_web.ports import Action


def show(selector: str) -> None:
    announce()
    for other in document.querySelectorAll(".sheet[open]"):
        other.close()
    find(selector).showModal()


def confirm(question: str, label: str, action: Action) -> None:
    """Ask before something that can't be undone. It opens over any other dialog."""
    dialog = document.querySelector("#confirm") or element(
        "dialog", id="confirm", role="alertdialog", aria_labelledby="confirm-question"
    )

    def go_ahead() -> None:
        dialog.close()
        action()

    document.body.append(dialog)  # last, so that Back closes it first
    buttons = button(tr("Cancel"), dialog.close), button(label, go_ahead, class_="primary")
    fill("#confirm", [element("p", question, id="confirm-question"), element("div", *buttons)])
    announce()
    dialog.showModal()


def announce() -> None:
    """Whoever keeps the history hears that a dialog is opening."""
    window.dispatchEvent(window.Event.new("sheet"))


def close_any() -> bool:
    """Close the top one, and return whether there was any."""
    dialogs = list(document.querySelectorAll("dialog[open]"))
    if dialogs:
        dialogs[-1].close()
    if len(dialogs) > 1:
        announce()
    return bool(dialogs)


def close_on_a_tap_outside(event: Any) -> None:
    sheet = event.currentTarget
    box = sheet.getBoundingClientRect()
    inside = box.left <= event.clientX <= box.right and box.top <= event.clientY <= box.bottom
    if event.target == sheet and not inside:
        sheet.close()
