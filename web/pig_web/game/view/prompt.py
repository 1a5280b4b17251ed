"""The prompt. js/prompt.js runs its fields, since it is answered while Python loads."""

import json
from typing import Any

from pyscript import window

from pig_core.match import Seat
from pig_web.browser import sheets
from pig_web.browser.dom import element, find, set_text
from pig_web.game.words import common
from pig_web.language import tr
from pig_web.ports import Answer, MenuEntry


def ask(like: Answer, over_a_game: bool) -> None:
    """A prompt that is already open keeps what has been typed into it."""
    if over_a_game and not is_asking():
        sheets.announce()
    window.pig.ask(window.JSON.parse(json.dumps(like._asdict())))


def is_asking() -> bool:
    return bool(find("#prompt").open)


def close_prompt() -> None:
    """Close it without an answer, if it is open."""
    if is_asking():
        window.pig.closePrompt()


def warn_in_prompt(warning: str) -> None:
    set_text("#prompt-note", warning)


def label_the_daily(label: str) -> None:
    set_text("#prompt-daily small", label)


def read_answer() -> Answer:
    form = window.pig.readPrompt().to_py()
    seats = tuple(Seat(*seat) for seat in form["seats"])
    return Answer(
        form["button"], form["target"], form["variant"], seats, form["for_a_class"], form["card"]
    )


def draw_menu(entries: list[MenuEntry]) -> None:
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
        label = common.from_the_workshop(entry.title)
    else:
        label = tr("Workshop: {name}", name=entry.title)
    return element("option", label, value=entry.id, data_help=entry.help, data_target=entry.target)
