"""The prompt. js/prompt.js opens it, since it is answered while Python loads."""

from pyscript import window

from pig_web.answer import Answer
from pig_web.view.dom import find, set_text


def ask(note: str) -> None:
    set_text("#prompt-note", note)
    window.pig.ask()


def is_asking() -> bool:
    return bool(find("#prompt").open)


def read_answer() -> Answer:
    fields = "target", "variant", "name-0", "name-1", "opponent"
    target, variant, first, second, opponent = (find(f"#prompt-{name}").value for name in fields)
    return Answer(window.pig.answer, target, variant, (first, second), opponent)
