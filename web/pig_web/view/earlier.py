"""The list of earlier games, at the foot of the prompt."""

from collections.abc import Callable
from typing import Any

from pyscript import window

from pig_web.language import tr
from pig_web.ports import EarlierRow
from pig_web.view.dom import button, date, element, fill, find


def draw_earlier(rows: list[EarlierRow]) -> None:
    if find("#shelf").matches(":focus-within"):  # as after Delete
        find("#shelf summary" if rows else "#prompt-cancel").focus()
    fill("#shelf ul", [_item(row) for row in rows])
    find("#shelf").hidden = not rows


def _item(row: EarlierRow) -> Any:
    about = element("div", element("p", row.heading), element("small", row.details))
    if row.played:
        about.append(element("small", date(row.played)))
    menu, buttons = _menu(row) if row.rule_sets else None, element("span")
    if menu:
        about.append(menu)
    if row.restore:
        restore = _restorer(row.restore, menu)
        buttons.append(button(tr("Restore"), restore, aria_description=row.heading))
    if row.delete:
        buttons.append(
            button(tr("Delete"), row.delete, class_="quiet", aria_description=row.heading)
        )
    return element("li", about, buttons)


def _menu(row: EarlierRow) -> Any:
    options = [element("option", title, value=id) for id, title in row.rule_sets.items()]
    label = tr("Choose the rules to go on with")
    nothing = element("option", label, value="")
    return element("select", nothing, *options, required="", aria_label=label)


def _restorer(restore: Callable[[str], object], menu: Any) -> Callable[[], None]:
    def press() -> None:
        if menu and not menu.reportValidity():  # which asks for a choice
            return
        window.pig.closePrompt()
        restore(menu.value if menu else "")

    return press
