"""Word why a move is the better one, for the coach and the review alike."""

from pig_core.game import Game, hold
from pig_core.moves import may_hold
from pig_core.odds.reasons import EVEN, Because, Reason, obvious_reason, to_go
from pig_core.odds.stakes import Effect, Stake, Stakes, stakes_of, swing
from pig_core.rules import Move
from pig_web.game.words import moves
from pig_web.language import decimal, joined, listed, percent, tr


def why(game: Game, reason: Reason) -> str:
    """Put a reason into words. Where none is known, this says only what a roll can do."""
    if reason.because is Because.MUST_ROLL:
        return tr("There is no choice: the rules say to roll again.")
    if reason.because is Because.HOLD_WINS:
        return tr("Holding wins the game.")
    if reason.because is Because.HOLD_LOSES:
        return tr("Holding loses the game.")
    risk = what_a_roll_does(game, reason.stakes)
    if reason.because is Because.HOLD_IS_SPECIAL:
        return joined(risk, _special_hold(game))
    if reason.because is Because.UNKNOWN or not reason.stakes:
        return risk
    return joined(risk, _balance(reason.stakes), _beyond_the_points(game, reason))


def without_chances(game: Game, roll: Move) -> str:
    """Say what is known of this roll without solving the game. It may be nothing."""
    if obvious := obvious_reason(game):
        return why(game, obvious)
    stakes = stakes_of(game, roll)
    # The balance compares a roll with banking, so it is no guide if a hold does something else.
    return joined(what_a_roll_does(game, stakes), _special_hold(game) or _balance(stakes))


def _special_hold(game: Game) -> str:
    """Say what a hold is worth, unless it simply banks."""
    extra = swing(game, hold(game)) if may_hold(game) else 0
    if not extra:
        return ""
    return tr(
        "By these rules, holding {total} now is a swing of {worth}.",
        total=game.turn_total,
        worth=game.turn_total + extra,
    )


def _balance(stakes: Stakes | None) -> str:
    if not stakes:
        return ""
    if abs(stakes.balance) < EVEN:
        return tr("On balance it breaks even.")
    if stakes.balance > 0:
        return tr("On balance it gains {points} points.", points=decimal(stakes.balance))
    return tr("On balance it loses {points} points.", points=decimal(-stakes.balance))


def what_a_roll_does(game: Game, stakes: Stakes | None) -> str:
    if not stakes:
        return ""
    can_go_on = any(stake.effect is Effect.ADDS for stake in stakes.each)
    parts = [
        f"{_effect(stake, can_go_on)} ({_ways(stake.ways, stakes.ways)})" for stake in stakes.each
    ]
    if move := moves.name(game, stakes.move):
        return tr("A roll of {move} {effects}.", move=move, effects=listed(parts, "or"))
    return tr("A roll {effects}.", effects=listed(parts, "or"))


def _effect(stake: Stake, can_go_on: bool) -> str:
    """Word one thing that a roll can do, with the one figure that counts toward the balance."""
    points, others = _points(stake.swing), _points(stake.others)
    if stake.effect is Effect.ADDS:
        return (
            tr("adds {points} on average", points=points)
            if stake.swing >= 0
            else tr("costs {points} on average", points=points)
        )
    if stake.effect is Effect.BUSTS and stake.swing:
        return tr("loses {points}", points=points)
    if stake.effect is Effect.BUSTS:
        return tr("ends the turn") if can_go_on else tr("scores nothing")
    if stake.effect is Effect.WIPES:
        return tr("wipes the score, losing {points} in all", points=points)
    if stake.effect is Effect.COSTS:
        return tr("costs banked points, losing {points} in all", points=points)
    if stake.effect is Effect.BANKS and not stake.swing:
        return tr("banks at once")
    if stake.effect is Effect.BANKS and stake.swing > 0 and stake.varies:
        return tr("banks {points} more on average", points=points)
    if stake.effect is Effect.BANKS:
        return (
            tr("banks {points} more", points=points)
            if stake.swing > 0
            else tr("banks a part, losing {points}", points=points)
        )
    swing = f"+{points}" if stake.swing >= 0 else f"−{points}"
    if stake.effect is Effect.TAKES:
        return tr("takes {others} from a rival, a swing of {swing}", others=others, swing=swing)
    return tr("gives {others} to a rival, a swing of {swing}", others=others, swing=swing)


def _beyond_the_points(game: Game, reason: Reason) -> str:
    because, gap = reason.because, abs(game.scores[game.player] - game.opponent_score)
    left = to_go(game)
    if because is Because.POINTS:
        return _close_to_winning(game) if reason.rolls and not game.variant.ending else ""
    if because is Because.LATER_ROLLS and reason.rolls:
        return tr("But later rolls make up for that.")
    if because is Because.LATER_ROLLS:
        return tr("But the rolls that it may force lose more.")
    if because is Because.BEHIND:
        return tr("But being {gap} behind calls for the risk.", gap=gap)
    if because is Because.AHEAD:
        return tr("But being {gap} ahead calls for care.", gap=gap)
    if because is Because.LAST_TURNS:
        return tr("But a higher score is harder to beat in a last turn.")
    if reason.rolls:
        return tr("But the winning score is only {left} away.", left=left)
    return tr("But holding leaves only {left} to go.", left=left)


def _close_to_winning(game: Game) -> str:
    """Say that someone is within a tenth of the winning score, which outweighs the points."""
    close, rival_needs = game.target // 10, game.target - game.opponent_score
    if 0 < (left := to_go(game)) <= close and not game.variant.on_hold:
        return tr("Only {left} more would be enough.", left=left)
    return (
        tr("A rival needs only {rival_needs} more to win.", rival_needs=rival_needs)
        if rival_needs <= close
        else ""
    )


def _points(number: float) -> str:
    return decimal(abs(number), 0 if number == round(number) else 1)


def _ways(ways: int, in_all: int) -> str:
    return (
        tr("{ways} in {in_all}", ways=ways, in_all=in_all)
        if in_all <= 216
        else percent(ways / in_all, 1)
    )
