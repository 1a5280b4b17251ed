"""Why a move is the better one, for the coach and the review alike."""

from pig_core.game import Game, hold
from pig_core.odds.reasons import EVEN, Because, Reason, to_go
from pig_core.odds.stakes import Effect, Stake, Stakes, swing
from pig_web.words.common import decimal, either, joined, percent


def why(game: Game, reason: Reason) -> str:
    if reason.stakes:
        return joined(points_alone(reason.stakes), _beyond_the_points(game, reason))
    if reason.because is Because.MUST_ROLL:
        return "There is no choice: the rules say to roll again."
    if reason.because is Because.HOLD_WINS:
        return "Holding wins the game."
    if reason.because is Because.HOLD_LOSES:
        return "Holding loses the game."
    if reason.because is Because.HOLD_IS_SPECIAL:
        worth = game.turn_total + swing(game, hold(game))
        return f"By these rules, holding {game.turn_total} now is a swing of {worth}."
    if reason.rolls:
        return "At these scores, rolling is the better way to win."
    return "At these scores, holding is the better way to win."


def points_alone(stakes: Stakes) -> str:
    return joined(what_a_roll_does(stakes), _balance(stakes))


def _balance(stakes: Stakes) -> str:
    if abs(stakes.balance) < EVEN:
        return "On balance it breaks even."
    if stakes.balance > 0:
        return f"On balance it gains {decimal(stakes.balance)}."
    return f"On balance it loses {decimal(-stakes.balance)}."


def what_a_roll_does(stakes: Stakes) -> str:
    parts = [f"{_effect(stake)} ({_ways(stake.ways, stakes.ways)})" for stake in stakes.each]
    return f"A roll {either(parts)}."


def _effect(stake: Stake) -> str:
    """Each has one figure that counts toward the balance."""
    size, others = _points(stake.swing), _points(stake.others)
    if stake.effect is Effect.ADDS:
        return f"adds {size} on average" if stake.swing >= 0 else f"costs {size} on average"
    if stake.effect is Effect.BUSTS:
        return f"loses {size}" if stake.swing else "ends the turn"
    if stake.effect is Effect.WIPES:
        return f"wipes the score, losing {size} in all"
    if stake.effect is Effect.COSTS:
        return f"costs banked points, losing {size} in all"
    if stake.effect is Effect.BANKS and not stake.swing:
        return "banks at once"
    if stake.effect is Effect.BANKS:
        return f"banks {size} more" if stake.swing > 0 else f"banks a part, losing {size}"
    signed = f"+{size}" if stake.swing >= 0 else f"−{size}"
    if stake.effect is Effect.TAKES:
        return f"takes {others} from a rival, a swing of {signed}"
    return f"gives {others} to a rival, a swing of {signed}"


def _beyond_the_points(game: Game, reason: Reason) -> str:
    because, gap = reason.because, abs(game.scores[game.player] - game.opponent_score)
    if because is Because.POINTS:
        return _close_to_winning(game) if reason.rolls and not game.variant.ending else ""
    if because is Because.LATER_ROLLS and reason.rolls:
        return "But later rolls make up for that."
    if because is Because.LATER_ROLLS:
        return "But the rolls that it may force lose more."
    if because is Because.BEHIND:
        return f"But being {gap} behind calls for the risk."
    if because is Because.AHEAD:
        return f"But being {gap} ahead calls for care."
    if because is Because.LAST_TURNS:
        return "But a higher score is harder to beat in a last turn."
    if reason.rolls:
        return f"But the end is near, with only {to_go(game)} to go."
    return f"But the end is near: holding leaves {to_go(game)} to go."


def _close_to_winning(game: Game) -> str:
    """Within a tenth of the winning score, that says more for a roll than its points do."""
    close, rival_needs = game.target // 10, game.target - game.opponent_score
    if 0 < to_go(game) <= close and not game.variant.on_hold:
        return f"Only {to_go(game)} more would be enough."
    return f"A rival needs only {rival_needs} more to win." if rival_needs <= close else ""


def _points(number: float) -> str:
    return decimal(abs(number), 0 if number == round(number) else 1)


def _ways(ways: int, in_all: int) -> str:
    return f"{ways} in {in_all}" if in_all <= 216 else percent(ways / in_all, 1)
