"""The short texts on the panels, the dice and the buttons, and the card of a game of rounds."""

from pig_core.dice import MOST_UNSORTED, Faces
from pig_core.lookahead import after_holding
from pig_core.match import Hold, Match, Step, Throw
from pig_core.rules import Variant
from pig_web.game.words import alone
from pig_web.game.words.common import name
from pig_web.language import said, tr


def what_holding_does(match: Match) -> str:
    """Word the small line on the Hold button, such as "bank 12"."""
    game = match.game
    if game.winner is not None:
        return ""
    if game.must_roll:
        return tr("must roll")
    held = after_holding(game)
    if not held:
        return ""
    if held.winner is not None and match.is_alone:
        return tr("and finish!")
    if held.winner is not None:
        return tr("and win!") if held.winner == game.player else tr("and lose")
    gain = held.scores[game.player] - game.scores[game.player]
    if (lost := -gain) > 0:
        return tr("lose {lost}", lost=lost)
    if gain or game.turn_total:
        return tr("bank {gain}", gain=gain)
    return tr("pass")


def last_turn(step: Step, seat: int) -> str:
    """Word the line under a seat's score, which says how its last turn went."""
    if step.before.player != seat:
        gain, lost = step.gain(seat), -step.gain(seat)
        return tr("Given {gain}", gain=gain) if gain > 0 else tr("Knocked back {lost}", lost=lost)
    if isinstance(step.move, Throw) and not has_many_dice(step.before.variant, step.move.faces):
        faces = dice_in_short(step.before.variant, step.move.faces)
        return tr("{result} (rolled {dice})", result=how_it_ended(step), dice=faces)
    return how_it_ended(step)


def has_many_dice(variant: Variant, faces: Faces) -> bool:
    """Tell whether this rule set's rolls, or this roll, are too long to write out in short."""
    return max(*variant.dice_counts, len(faces)) > MOST_UNSORTED


def dice_in_short(variant: Variant, faces: Faces) -> str:
    return "+".join(tr(variant.label(face)) for face in faces)


def how_it_ended(step: Step) -> str:
    player = step.before.player
    gain = step.gain(player)
    lost = step.before.turn_total - gain
    if gain > 0:
        return tr("Banked {gain}", gain=gain)
    if gain < 0 and step.after.scores[player] == 0:
        return tr("Wiped out: lost {lost}", lost=lost)
    if lost and lost == step.gain(step.before.opponent):
        return tr("Gave away {lost}", lost=lost)
    if lost:
        return tr("Lost {lost}", lost=lost)
    if isinstance(step.move, Hold):
        return tr("Passed")
    return tr("Lost the turn") if step.is_losing_roll else tr("Banked nothing")


def banner(match: Match) -> str:
    if match.is_alone:
        return alone.turn(match)
    return said(name(match.seats, match.game.player), "Your turn", "{who}’s turn")


def die(label: str, is_losing: bool) -> str:
    """Describe a die for a screen reader."""
    if is_losing:
        return tr("Die showing {label}, a losing roll", label=label)
    return tr("Die showing {label}", label=label)


def card(match: Match) -> list[list[str]]:
    """Make the rows of the card, which shows what each round scored. The first is its heading."""
    seats = range(len(match.seats))
    rounds: dict[int, dict[int, str]] = {}
    for step, _ in match.ended_turns:
        player = step.before.player
        rounds.setdefault(step.before.round, {})[player] = _points(step.gain(player))
    rows = [[str(number), *(own.get(n, "") for n in seats)] for number, own in rounds.items()]
    return [[tr("Round"), *(name(match.seats, seat) for seat in seats)], *rows]


def _points(gain: int) -> str:
    return str(gain) if gain >= 0 else f"−{-gain}"
