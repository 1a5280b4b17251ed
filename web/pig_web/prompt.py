"""Read the prompt and the address. js/prompt.js opens the dialog; its meaning is decided here."""

from pyscript import window

from pig_core import VARIANTS, init, read_target
from pig_web.dom import find, set_text
from pig_web.match import MAX_NAME, SEEDS, Match


def ask(note: str | None = None) -> None:
    if note is not None:
        set_text("#prompt-note", note)
    window.pig.ask()


def is_open() -> bool:
    return bool(find("#prompt").open)


def take_answer() -> str:
    """Either "ok" or "cancel", or empty while there is no answer."""
    answer: str = window.pig.answer
    window.pig.answer = ""
    return answer


def read(use_target: bool) -> tuple[Match, str]:
    """The match that the prompt describes, and why its target is not simply what was typed."""
    variant = VARIANTS[find("#prompt-variant").value]
    target, why = read_target(find("#prompt-target").value if use_target else "", variant.target)
    first, second = (" ".join(find(f"#prompt-name-{n}").value.split())[:MAX_NAME] for n in (0, 1))
    match = Match(init(variant, target), (first, second), opponent=find("#prompt-opponent").value)
    if (seed := _seed()) is not None:
        match.seed = seed
    return match, why


def linked_variant() -> str | None:
    return _parameter("variant")


def address_problems() -> str:
    problems = ""
    if linked_variant() not in (None, *VARIANTS):
        problems += f"Ignored ?variant={linked_variant()!s:.20}: there is no such rule set. "
    if _parameter("seed") is not None and _seed() is None:
        problems += f"Ignored ?seed={_parameter('seed')!s:.20}: it must be a whole number. "
    return problems


def _seed() -> int | None:
    try:
        return int(_parameter("seed") or "") % SEEDS
    except ValueError:
        return None


def _parameter(name: str) -> str | None:
    value = window.URLSearchParams.new(window.location.search).get(name)
    return value if isinstance(value, str) else None
