"""The prompt. js/prompt.js runs its fields, since it is answered while Python loads."""

import json

from pyscript import window

from pig_core.match import Seat
from pig_web.play.answer import Answer
from pig_web.view.dom import find, set_text


def ask(note: str, like: Answer | None) -> None:
    """An open prompt keeps what has been typed into it."""
    set_text("#prompt-note", note)
    if like:
        window.pig.ask(window.JSON.parse(json.dumps(like._asdict())))


def is_asking() -> bool:
    return bool(find("#prompt").open)


def read_answer() -> Answer:
    form = window.pig.readPrompt().to_py()
    seats = tuple(Seat(*seat) for seat in form["seats"])
    return Answer(form["button"], form["target"], form["variant"], seats)
