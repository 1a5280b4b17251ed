"""A message that stays until it is dismissed. The prompt repeats it, since it covers the page."""

from pig_web.ports import Action
from pig_web.view.dom import find, set_text

_action: Action | None = None


def notify(message: str, label: str = "", action: Action | None = None) -> None:
    global _action
    _action = action
    find("#notice").hidden = False
    find("#notice-text").textContent = message
    find("#notice-action").hidden = not action
    set_text("#notice-action", label)
    set_text("#prompt-note", message)


def clear_notice() -> None:
    find("#notice").hidden = True


def dismiss(act: bool) -> None:
    clear_notice()
    find(".btn-roll").focus()
    if act and _action:
        _action()
