"""Draw the list of earlier games, at the foot of the prompt."""

from collections.abc import Callable, Iterator
from itertools import chain, islice
from typing import Any

from pyscript import window

from pig_web.browser.dom import button, date, element, fill, find
from pig_web.earlier.rows import Row
from pig_web.language import tr

_AT_FIRST, _MORE = 12, 100  # rows


def draw_earlier(rows: Iterator[Row]) -> None:
    """Draw the first few rows. A prompt that is already open keeps as many as it shows."""
    had_focus = find("#earlier").matches(":focus-within")  # as after Delete
    shown = len(find("#earlier ul").querySelectorAll("li > div")) if find("#prompt").open else 0
    fill("#earlier ul", [])
    _add(rows, max(_AT_FIRST, shown))
    find("#earlier").hidden = not find("#earlier ul").childElementCount
    if had_focus:
        find("#prompt-cancel" if find("#earlier").hidden else "#earlier summary").focus()


def _add(rows: Iterator[Row], count: int) -> None:
    """Add this many rows to the list, and a button for the rest if there are any."""
    find("#earlier ul").append(*map(_item, islice(rows, count)))
    following = next(rows, None)
    if not following:
        return

    def show_more() -> None:
        _add(chain([following], rows), _MORE)
        more.nextElementSibling.tabIndex = -1  # so that the keyboard goes on from there
        more.nextElementSibling.focus()
        more.remove()

    more = element("li", button(tr("Show more"), show_more))
    find("#earlier ul").append(more)


def _item(row: Row) -> Any:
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


def _menu(row: Row) -> Any:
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
