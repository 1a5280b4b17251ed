"""The dialogs that open over the table. Back closes one before it leaves the site."""

from typing import Any

from pyscript import document, window

from pig_web.view.dom import find


def show(selector: str) -> None:
    announce()
    for other in document.querySelectorAll(".sheet[open]"):
        other.close()
    find(selector).showModal()


def announce() -> None:
    """Whoever keeps the history hears that a dialog is opening."""
    window.dispatchEvent(window.Event.new("sheet"))


def close_any() -> bool:
    """Whether there was one to close."""
    dialog = document.querySelector("dialog[open]")
    if dialog:
        dialog.close()
    return bool(dialog)


def close_on_a_tap_outside(event: Any) -> None:
    sheet = event.currentTarget
    box = sheet.getBoundingClientRect()
    inside = box.left <= event.clientX <= box.right and box.top <= event.clientY <= box.bottom
    if event.target == sheet and not inside:
        sheet.close()
