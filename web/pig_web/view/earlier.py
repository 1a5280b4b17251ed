"""The list of earlier games, at the foot of the prompt."""

from collections.abc import Callable
from typing import Any

from pyscript import document, window

from pig_web.ports import EarlierRow
from pig_web.view.dom import button, element, fill, find
from pig_web.words import prompt as words


def draw_earlier(rows: list[EarlierRow]) -> None:
    fill("#shelf ul", [_item(row) for row in rows])
    find("#shelf").hidden = not rows


def _item(row: EarlierRow) -> Any:
    about = element("div", element("p", row.heading), element("small", row.details))
    about.append(element("small", _date(row.played)))
    if not row.restore:
        return element("li", about)
    menu = _menu(row) if row.rule_sets else None
    if menu:
        about.append(menu)
    action = _restorer(row.restore, menu)
    return element("li", about, button(words.RESTORE, action, aria_description=row.heading))


def _menu(row: EarlierRow) -> Any:
    options = [element("option", title, value=id) for id, title in row.rule_sets.items()]
    nothing = element("option", words.CHOOSE_RULES, value="")
    return element("select", nothing, *options, required="", aria_label=words.CHOOSE_RULES)


def _restorer(restore: Callable[[str], object], menu: Any) -> Callable[[], None]:
    def press() -> None:
        if menu and not menu.reportValidity():  # which asks for a choice
            return
        window.pig.closePrompt()
        restore(menu.value if menu else "")

    return press


def _date(seconds: float) -> str:
    """The browser words it: in its own way if it speaks the page's language, as most do."""
    language, own = document.documentElement.lang, window.navigator.language
    locale = own if own.partition("-")[0] == language else language
    date = window.Date.new(seconds * 1000)
    return str(date.toLocaleString(locale, dateStyle="medium", timeStyle="short"))
