"""A message that stays until it is dismissed. The prompt repeats it, since it covers the page."""

import traceback
from collections.abc import Callable

from pig_web.dom import find, on_click, set_text

_action: Callable[[], object] | None = None


def bind() -> None:
    on_click("#notice-close", _dismiss)
    on_click("#notice-action", _act)


def show(message: str, label: str = "", action: Callable[[], object] | None = None) -> None:
    global _action
    _action = action
    find("#notice").hidden = False
    find("#notice-text").textContent = message
    find("#notice-action").hidden = not action
    set_text("#notice-action", label)
    set_text("#prompt-note", message)


def show_error(what: str, error: BaseException) -> None:
    """Point at the last line of a fork's own code that the error passed through."""
    traceback.print_exception(error)
    frames = traceback.extract_tb(error.__traceback__)
    engine = ("/rules.py", "/game.py", "/watched.py", "/players.py")
    theirs = [f for f in frames if "pig_core/" in f.filename and not f.filename.endswith(engine)]
    where = ""
    if theirs:
        where = f"\n{theirs[-1].filename.partition('.zip/')[2]}, line {theirs[-1].lineno}"
        where += f": {theirs[-1].line}"
    show(f"{what}\n{type(error).__name__}: {error}{where}")


def clear() -> None:
    find("#notice").hidden = True


def _dismiss() -> None:
    clear()
    find(".btn-roll").focus()


def _act() -> None:
    _dismiss()
    if _action:
        _action()
