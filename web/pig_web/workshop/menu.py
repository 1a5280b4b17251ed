"""Add what has been played from the workshop to the prompt's menus."""

from typing import Any

from pig_web.browser.dom import element, find
from pig_web.language import tr
from pig_web.workshop.catalogue import from_the_workshop
from pig_web.workshop.texts import MenuEntry


def draw(entries: list[MenuEntry]) -> None:
    """Offer what has come from the workshop, after what the site ships."""
    _offer(find("#prompt-variant"), [entry for entry in entries if entry.kind == "variant"])
    for_new_seats = find("#prompt-seat").content.querySelector("select")
    for select in for_new_seats, *find("#prompt-seats").querySelectorAll("select"):
        _offer(select, [entry for entry in entries if entry.kind == "strategy"])


def _offer(select: Any, entries: list[MenuEntry]) -> None:
    chosen = select.value
    for old in select.querySelectorAll(".custom"):
        old.remove()
    if entries:
        titles = [entry.title for entry in entries]
        options = []
        for at, entry in enumerate(entries):  # the newest is first, and has the highest number
            if titles.count(entry.title) > 1:
                entry = entry._replace(title=f"{entry.title} #{titles[at:].count(entry.title)}")
            options.append(_option(entry))
        select.append(element("optgroup", *options, label=tr("From the workshop"), class_="custom"))
    select.value = chosen
    select.selectedIndex = max(0, select.selectedIndex)


def _option(entry: MenuEntry) -> Any:
    if entry.kind == "variant":
        label = from_the_workshop(entry.title)
    else:
        label = tr("Workshop: {name}", name=entry.title)
    return element("option", label, value=entry.id, data_help=entry.help, data_target=entry.target)
