"""Draw the dice on the table, and the trail of this turn's rolls."""

from functools import lru_cache
from math import ceil
from typing import Any

from pig_core.match import Match, Step
from pig_web.browser.dom import element, find
from pig_web.game.words import labels, moves
from pig_web.language import tr

_TRAIL_LENGTH = 24  # dice


def draw_dice(match: Match, step: Step | None) -> None:
    """Draw the dice as new elements, so that the same face twice still tumbles."""
    game = match.game
    last = match.turn[-1] if match.turn and game.dice else None
    if last:
        lost, thrower = last.is_losing_roll, last.before.player
    else:  # the moves were dropped, so only the state is left to go by
        lost, thrower = bool(game.dice) and game.previous is None, game.player
    side = 1 if 2 * thrower >= len(game.scores) else -1
    dice = [_die(match, number, side, lost) for number in range(len(game.dice))]
    find(".tray").classList.toggle("lost", lost)
    find(".tray").replaceChildren(*dice)
    are_many = labels.has_many_dice(game.variant, game.dice)
    _lay_out(len(dice), are_many, moves.number_set_aside(game), max(game.dice_counts))
    _draw_trail(match, step)


@lru_cache(maxsize=1)  # so that this is done only when a number changes
def _lay_out(thrown: int, are_many: bool, set_aside: int, left: int) -> None:
    """Tell dice.css how many dice to make room for, and how many to show as set aside."""
    find(".middle").classList.toggle("many", are_many)
    find(".middle").classList.toggle("sets-aside", set_aside > 0)
    in_a_row = f"--in-1-row:{thrown};--in-2-rows:{ceil(thrown / 2)};--in-3-rows:{ceil(thrown / 3)}"
    find(".middle").setAttribute("style", f"{in_a_row};--set-aside:{set_aside};--left:{left}")


def _die(match: Match, number: int, side: int, lost: bool) -> Any:
    """Make one die. It is thrown from the first seat's side if `side` is -1, or else the last's."""
    variant, face = match.game.variant, match.game.dice[number]
    label, has_pips = tr(variant.label(face)), variant.sides <= 6 and not variant.labels
    tilt = (match.throws * 7 + number * 11) % 19 - 9
    return element(
        "div",
        "" if has_pips else label,
        class_="dice pips" if has_pips else "dice",
        data_value=face,
        role="img",
        aria_label=labels.die(label, lost),
        style=f"--from:{side};--tilt:{tilt}deg;--letters:{_width(label)}",
    )


def _draw_trail(match: Match, step: Step | None) -> None:
    variant, trail = match.game.variant, find("#trail")
    if not step or step.before.previous is None:
        trail.replaceChildren()
        trail.dataset.player = match.turn[0].before.player if match.turn else 0
    if not step:
        rolls = list(match.turn)
    else:
        rolls = [step] if step.after.dice else []
    room = max(1, _TRAIL_LENGTH // variant.dice // max(map(_width, variant.labels or "1")))
    for roll in rolls:
        if labels.has_many_dice(variant, roll.after.dice):
            continue
        classes = ["new"] if step else []
        if roll.is_losing_roll:
            classes.append("lost")
        faces = labels.dice_in_short(variant, roll.after.dice)
        trail.append(element("b", f"{faces} ", class_=" ".join(classes)))
        if trail.childElementCount > room:
            trail.firstChild.remove()
            trail.firstChild.textContent = "… "


def _width(label: str) -> int:
    """Estimate a label's width in letters. An emoji made of several characters is one picture."""
    letters = sum(letter.isalnum() or letter.isascii() for letter in label)
    return letters or 1
