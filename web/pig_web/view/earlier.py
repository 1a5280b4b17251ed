"""The list of earlier games, at the foot of the prompt."""

from collections.abc import Callable
from typing import Any

from pyscript import window

from pig_web.ports import EarlierRow
from pig_web.view.dom import button, date, element, fill, find
from pig_web.words import prompt as words


def draw_earlier(rows: list[EarlierRow]) -> None:
    if find("#shelf").matches(":focus-within"):  # as after Delete
        find("#shelf summary" if rows else "#prompt-cancel").focus()
    fill("#shelf ul", [_item(row) for row in rows])
    find("#shelf").hidden = not rows


def _item(row: EarlierRow) -> Any:
    about = element("div", element("p", row.heading), element("small", row.details))
    if row.played:
        about.append(element("small", date(row.played)))
    delete = button(words.DELETE, row.delete, class_="quiet", aria_description=row.heading)
    if not row.restore:
        return element("li", about, delete)
    menu = _menu(row) if row.rule_sets else None
    if menu:
        about.append(menu)
    restore = button(words.RESTORE, _restorer(row.restore, menu), aria_description=row.heading)
    return element("li", about, element("span", restore, delete))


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
