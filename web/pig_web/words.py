"""Say what happened, from the states before and after. No rule set is known here."""

from pig_web.match import HOLD, Match, Step


def narrate(match: Match, step: Step) -> str:
    before, after = step.before, step.after
    name = match.name(before.player)
    score = after.scores[before.player]
    if after.winner is not None:
        return f"{name} wins, {score} to {after.scores[1 - after.player]}!"
    if step.move == HOLD:
        banked = f"banked {before.turn_total} for {score}" if before.turn_total else "passed"
        return f"{name} {banked}. {whose_turn(match)}"
    if not step.is_roll:
        return f"The winning score is now {after.target}."
    rolled = f"{name} rolled {_faces(after.dice)}"
    if step.ends_turn:
        return f"{rolled} and lost {_loss(step)}. {whose_turn(match)}"
    added = after.turn_total - before.turn_total
    if added != sum(after.dice):
        rolled += f", worth {added}"
    return f"{rolled}. Current: {after.turn_total}." + " Must roll again!" * after.must_roll


def whose_turn(match: Match) -> str:
    return f"{match.name(match.game.player)}’s turn."


def position(match: Match) -> str:
    game = match.game
    if game.winner is not None:
        return f"{match.name(game.winner)} has won."
    at_stake = f" Current: {game.turn_total}." if game.turn_total else ""
    return f"{game.scores[0]} to {game.scores[1]}. {whose_turn(match)}{at_stake}"


def last_turn(step: Step) -> str:
    """A few words under the score, which outlast the status line."""
    total = step.before.turn_total
    if step.move == HOLD:
        return f"Banked {total}" if total else "Passed"
    if _wiped(step):
        return f"Wiped out: lost {total + _wiped(step)}"
    return f"Lost {total}" if total else "Lost the turn"


def percent(chance: float, exact: bool) -> str:
    return f"{chance:.1%}" if exact else f"about {chance:.0%}"


def _faces(dice: tuple[int, ...]) -> str:
    if len(dice) == 1:
        return f"{'an' if dice[0] in (8, 11, 18) else 'a'} {dice[0]}"
    return f"{', '.join(map(str, dice[:-1]))} and {dice[-1]}"


def _wiped(step: Step) -> int:
    return step.before.scores[step.before.player] - step.after.scores[step.before.player]


def _loss(step: Step) -> str:
    total, banked = step.before.turn_total, _wiped(step)
    if banked:
        return f"{total}, and all {banked} banked" if total else f"all {banked} banked"
    return str(total or "the turn")
