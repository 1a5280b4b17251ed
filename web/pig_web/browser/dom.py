"""The few helpers with which the page reads and changes the DOM."""

from collections.abc import Callable, Iterable
from functools import cache
from itertools import count
from typing import Any

from pyodide.ffi import create_proxy
from pyscript import document, window

Handler = Callable[[Any], object]

_actions: dict[str, Callable[[], object]] = {}  # of the buttons that are made as the page runs
_numbers = count()


def when(kind: str, target: Any, capture: bool = False) -> Callable[[Handler], Handler]:
    """Make the function below handle an event, as in `@when("click", ".btn-roll")`.

    The target is a selector or an element, and the function is given the event. This works like
    PyScript's own `when`, which we leave alone because its imports slow down every start.
    """

    def connect(handler: Handler) -> Handler:
        elements = list(document.querySelectorAll(target)) if isinstance(target, str) else [target]
        if not elements:
            raise LookupError(f"the page has no element {target}")
        for each in elements:
            each.addEventListener(kind, create_proxy(handler), capture)
        return handler

    return connect


def exists(selector: str) -> bool:
    return bool(document.querySelector(selector))


@cache
def find(selector: str) -> Any:
    """Find an element that is never replaced. Each call into JavaScript costs, so it is cached."""
    found = document.querySelector(selector)
    if not found:
        raise LookupError(f"the page has no element {selector}")
    return found


def set_text(selector: str, text: object) -> None:
    target = find(selector)
    if target.textContent != str(text):
        target.textContent = str(text)


def set_enabled(selector: str, enabled: bool) -> None:
    """Mark a button as usable or not. HTML's `disabled` would throw the keyboard focus away."""
    find(selector).setAttribute("aria-disabled", "false" if enabled else "true")


def set_pressed(selector: str, pressed: bool) -> None:
    find(selector).setAttribute("aria-pressed", "true" if pressed else "false")


def element(tag: str, *children: Any, **attributes: object) -> Any:
    """Make an element, as in `element("p", "Hello", class_="small", aria_label="A greeting")`.

    Strings among the children become text and never markup, so a player's name is safe here.
    """
    made = document.createElement(tag)
    made.append(*children)
    for name, value in attributes.items():
        made.setAttribute(name.strip("_").replace("_", "-"), str(value))
    return made


def button(label: str, action: Callable[[], object], **attributes: object) -> Any:
    """Make a button while the page runs. `when` is only for the buttons that are always there."""
    number = str(next(_numbers))
    _actions[number] = action
    return element("button", label, type="button", data_action=number, **attributes)


@when("click", document)
def _press_a_made_button(event: Any) -> None:
    # One handler serves them all, since a Python function given to the browser is never freed.
    if action := _actions.get(getattr(event.target.dataset, "action", "")):
        action()


def fill(selector: str, children: Iterable[Any]) -> None:
    """Replace all that is inside an element."""
    for old in find(selector).querySelectorAll("[data-action]"):
        del _actions[old.dataset.action]
    find(selector).replaceChildren(*children)


def fill_table(selector: str, rows: list[list[str]]) -> None:
    """Fill a <table>. The first row is its heading."""
    fill(selector, [table_row(cells, number == 0) for number, cells in enumerate(rows)])


def table_row(cells: list[str], is_heading: bool) -> Any:
    heads = len(cells) if is_heading else 1
    made = [element("th", text, scope="col" if is_heading else "row") for text in cells[:heads]]
    return element("tr", *made, *(element("td", text) for text in cells[heads:]))


def date(seconds: float, with_seconds: bool = False) -> str:
    """Word a time, in the browser's own way if it speaks the page's language."""
    language, own = document.documentElement.lang, window.navigator.language
    locale = own if own.partition("-")[0] == language else language
    moment, time = window.Date.new(seconds * 1000), "medium" if with_seconds else "short"
    return str(moment.toLocaleString(locale, dateStyle="medium", timeStyle=time))
