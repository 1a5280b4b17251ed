"""The panels, the dice, the buttons and the result."""

from pig_core.lookahead import after_holding
from pig_core.match import Hold, Match, Step, Throw
from pig_core.rules import Faces, Variant
from pig_web.words import alone
from pig_web.words.common import name

WINNER = "Winner!"

# Under ROLL and HOLD:
TAP_TO_HURRY = "tap to hurry"


def what_holding_does(match: Match) -> str:
    game = match.game
    if game.winner is not None:
        return ""
    if game.must_roll:
        return "must roll"
    if match.is_for_a_class:
        return alone.ALL_SAT_DOWN
    held = after_holding(game)
    if not held:
        return ""
    if held.winner is not None and match.is_alone:
        return alone.FINISH
    if held.winner is not None:
        return "and win!" if held.winner == game.player else "and lose"
    gain = held.scores[game.player] - game.scores[game.player]
    if gain < 0:
        return f"lose {-gain}"
    if gain or game.turn_total:
        return f"bank {gain}"
    return "pass"


def last_turn(step: Step, seat: int) -> str:
    """A few words under this seat's score, which outlast the status line."""
    if step.before.player != seat:
        gain = step.gain(seat)
        return f"Given {gain}" if gain > 0 else f"Knocked back {-gain}"
    if isinstance(step.move, Throw):
        faces = dice_in_short(step.before.variant, step.move.faces)
        return f"{how_it_ended(step)} (rolled {faces})"
    return how_it_ended(step)


def dice_in_short(variant: Variant, faces: Faces) -> str:
    return "+".join(map(variant.label, faces))


def how_it_ended(step: Step) -> str:
    player = step.before.player
    gain = step.gain(player)
    lost = step.before.turn_total - gain
    if gain > 0:
        return f"Banked {gain}"
    if gain < 0 and step.after.scores[player] == 0:
        return f"Wiped out: lost {lost}"
    if lost and lost == step.gain(step.before.opponent):
        return f"Gave away {lost}"
    if lost:
        return f"Lost {lost}"
    if isinstance(step.move, Hold):
        return "Passed"
    return "Lost the turn" if step.is_losing_roll else "Banked nothing"


def banner(match: Match) -> str:
    if match.is_alone:
        return alone.turn(match)
    return f"{name(match.seats, match.game.player)}’s turn"


def headline(match: Match, winner: int) -> str:
    if match.is_alone:
        return alone.result(match)
    return f"{name(match.seats, winner)} wins!"


def die(label: str, is_losing: bool) -> str:
    """For a screen reader."""
    if is_losing:
        return f"Die showing {label}, a losing roll"
    return f"Die showing {label}"


def record(computer: str, won: int, lost: int) -> str:
    return f"Against {computer}: won {won}, lost {lost}"


def play_against(computer: str) -> str:
    return f"Play {computer}"
