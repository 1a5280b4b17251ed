"""The dice on the table, and the trail of this turn's rolls."""

from pig_core.match import Match, Step
from pig_web.view.dom import element, find
from pig_web.words import status as words

_TRAIL_LENGTH = 24  # dice


def draw_dice(match: Match, step: Step | None) -> None:
    """New elements, so that the same face twice still tumbles."""
    game = match.game
    last = match.turn[-1] if match.turn and game.dice else None
    lost = words.is_loss(last) if last else bool(game.dice) and game.previous is None
    thrower = last.before.player if last else game.player
    variant = game.variant
    pips = variant.sides <= 6 and not variant.labels
    dice = [
        element(
            "div",
            "" if pips else variant.label(face),
            class_="dice pips" if pips else "dice",
            data_value=face,
            role="img",
            aria_label=f"Die showing {variant.label(face)}{', a losing roll' * lost}",
            style=f"--from:{1 if 2 * thrower >= len(game.scores) else -1};"
            f"--tilt:{(match.throws * 7 + die * 11) % 19 - 9}deg;"
            f"--letters:{_width(variant.label(face))}",
        )
        for die, face in enumerate(game.dice)
    ]
    find(".tray").classList.toggle("lost", lost)
    find(".tray").replaceChildren(*dice)
    _draw_trail(match, step)


def _draw_trail(match: Match, step: Step | None) -> None:
    variant, trail = match.game.variant, find("#trail")
    if not step or step.before.previous is None:
        trail.replaceChildren()
        trail.dataset.player = match.turn[0].before.player if match.turn else 0
    room = max(1, _TRAIL_LENGTH // variant.dice // max(map(_width, variant.labels or "1")))
    for roll in match.turn if not step else [step] * bool(step.after.dice):
        kind = "new " * bool(step) + "lost" * words.is_loss(roll)
        trail.append(element("b", " ".join(map(variant.label, roll.after.dice)) + " ", class_=kind))
        if trail.childElementCount > room:
            trail.firstChild.remove()
            trail.firstChild.textContent = "… "


def _width(label: str) -> int:
    """Roughly, in letters. An emoji made of several characters is one picture."""
    letters = sum(letter.isalnum() or letter.isascii() for letter in label)
    return letters or 1
