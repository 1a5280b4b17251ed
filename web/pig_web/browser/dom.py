"""The few DOM helpers that the page needs."""

from collections.abc import Callable, Iterable
from functools import cache
from itertools import count
from typing import Any

from pyodide.ffi import create_proxy
from pyscript import document, window

from pig_web.ports import Action, Rows

_actions: dict[str, Action] = {}  # of the buttons that are made as the page runs
_numbers = count()


@cache
def find(selector: str) -> Any:
    """An element that is never replaced. Each call into JavaScript costs, so it is found once."""
    return document.querySelector(selector)


def listen(target: Any, event: str, handler: Callable[[Any], object], first: bool = False) -> None:
    """Call this at start only: the proxy it makes is never freed."""
    target.addEventListener(event, create_proxy(handler), first)


def on_click(selector: str, handler: Action) -> None:
    listen(find(selector), "click", lambda _: handler())


def element(tag: str, *children: Any, **attributes: object) -> Any:
    """Strings among the children become text, never markup. Write `class_` and `aria_label`."""
    made = document.createElement(tag)
    made.append(*children)
    for name, value in attributes.items():
        made.setAttribute(name.strip("_").replace("_", "-"), str(value))
    return made


def table_row(cells: list[str], is_heading: bool) -> Any:
    heads = len(cells) if is_heading else 1
    made = [element("th", text, scope="col" if is_heading else "row") for text in cells[:heads]]
    return element("tr", *made, *(element("td", text) for text in cells[heads:]))


def button(label: str, action: Action, **attributes: object) -> Any:
    _actions[number := str(next(_numbers))] = action
    return element("button", label, type="button", data_action=number, **attributes)


def press(event: Any) -> None:
    """One listener serves every button from `button`."""
    if action := _actions.get(getattr(event.target.dataset, "action", "")):
        action()


def fill(selector: str, children: Iterable[Any]) -> None:
    for old in find(selector).querySelectorAll("[data-action]"):
        del _actions[old.dataset.action]
    find(selector).replaceChildren(*children)


def fill_table(selector: str, rows: Rows) -> None:
    """The first row is the heading."""
    fill(selector, [table_row(cells, number == 0) for number, cells in enumerate(rows)])


def set_text(selector: str, text: object) -> None:
    target = find(selector)
    if target.textContent != str(text):
        target.textContent = str(text)


def set_enabled(selector: str, enabled: bool) -> None:
    """Not `disabled`, which would throw the keyboard focus away."""
    find(selector).setAttribute("aria-disabled", "false" if enabled else "true")


def set_pressed(selector: str, pressed: bool) -> None:
    find(selector).setAttribute("aria-pressed", "true" if pressed else "false")


def date(seconds: float, with_seconds: bool = False) -> str:
    """The browser words it: in its own way if it speaks the page's language, as most do."""
    language, own = document.documentElement.lang, window.navigator.language
    locale = own if own.partition("-")[0] == language else language
    moment, time = window.Date.new(seconds * 1000), "medium" if with_seconds else "short"
    return str(moment.toLocaleString(locale, dateStyle="medium", timeStyle=time))
