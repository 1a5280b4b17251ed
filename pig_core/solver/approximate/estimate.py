"""Within a turn, the rule's own graph is played as well as it can be. Only the chances between
turns are guessed: by race.py for the plain ending, and by outlook.py for any other."""

import contextlib
import random
from collections import Counter
from collections.abc import Callable

from pig_core.asking import ask_rule
from pig_core.game import Game, after, hold, init, roll_in
from pig_core.lookahead import has_target
from pig_core.odds.limits import Limits
from pig_core.rules import BUST, WIPE, Add, EndTurn, Outcome, Variant, add
from pig_core.solver.approximate.outlook import Outlook
from pig_core.solver.approximate.pace import find_pace
from pig_core.solver.approximate.race import ENDGAME, Race
from pig_core.solver.step1_ask.terms import Scores, State
from pig_core.solver.step2_draw.turns import Turn, Turns
from pig_core.solver.step4_answer.odds import Odds, Valued
from pig_core.work import Work

# Small enough that a turn can be drawn during a click.
_LIMITS = Limits(target=0, calls=5000, branches=4000, branches_in_all=10**6, work=0)
_THROWS = 400

After = Callable[[Game, int, int], float]


class Estimate(Odds):
    def __init__(
        self, variant: Variant, turns: Turns, stand_in: Turns, horizon: int, guess: After
    ) -> None:
        """`horizon` is how many points ahead a turn is drawn."""
        super().__init__(variant, turns)
        self._stand_in, self._horizon, self._guess = stand_in, horizon, guess

    def after(self, game: Game, mine: int, theirs: int) -> float:
        return self._guess(game, mine, theirs)

    def turn(self, scores: Scores, state: State) -> Work[Turn]:
        bound = state.total + self._horizon
        if not (self.variant.ending or self.variant.on_hold):
            bound = min(bound, self.turns.target - scores.mine)
        return self.turns.at(scores, max(1, bound), state)

    def _locate(self, game: Game) -> tuple[Valued, int]:
        with contextlib.suppress(Exception):  # whatever is wrong with the rule shows in play
            return super()._locate(game)
        self.turns = self._stand_in
        self._recent.clear()
        return super()._locate(game)


def estimate(
    variant: Variant,
    target: int,
    solve_shorter: Callable[[int], Work[Odds]] | None = None,
    rule_works: bool = True,
) -> Work[Estimate]:
    """A rule that has failed before is called as little as can be."""
    outcomes = yield from _sample(variant, target)
    gains = [min(abs(points), target) for points in _points(outcomes) if points] or [1]
    rolls = min(20, len(outcomes) / max(1, len(outcomes) - len(gains)))  # in an average turn
    horizon, unit = round(5 * _mean(gains) * rolls) + 1, max(1, round(_mean(gains) / 12))
    stand_in = Turns(_stand_in(outcomes, unit, target), target, _LIMITS._replace(branches=10**5))
    choices = [(stand_in, horizon)]
    if rule_works and variant.sides**variant.dice <= _LIMITS.calls:
        choices[:0] = [(Turns(variant, target, _LIMITS), horizon // cut + 1) for cut in (1, 3)]
    early = min(10, target // 4)  # past any rule about a first score
    for turns, horizon in choices:
        with contextlib.suppress(Exception):
            turn = yield from turns.at(Scores(early, early), horizon)
            break
    if variant.ending:
        race = Race(target, (yield from find_pace(turn, target, unit)), None)
        outlook = Outlook(variant, target, turn, race if has_target(variant) else None)
        return Estimate(variant, turns, stand_in, horizon, outlook.after)
    endgame = None
    if solve_shorter and target > ENDGAME and turns is not stand_in and _only_needs_matter(turns):
        with contextlib.suppress(Exception):
            endgame = yield from solve_shorter(ENDGAME)
    race = Race(target, (yield from find_pace(turn, target, unit)), endgame)
    return Estimate(variant, turns, stand_in, horizon, race.after)


def _only_needs_matter(turns: Turns) -> bool:
    """Whether the end of a long game is the same as a short game."""
    reads_target = "target" in turns.rolls.rule.ever_read
    return bool(turns.shared and turns.shared.only_busts and not reads_target)


def _sample(variant: Variant, target: int) -> Work[list[Outcome]]:
    """What the rule does over some short turns."""
    dice, game, outcomes = random.Random(0), init(variant, target), []
    with contextlib.suppress(Exception):
        for _ in range(_THROWS):
            faces = variant.throw(dice)
            outcomes.append(ask_rule(variant, roll_in(game, faces)))
            game = after(game, faces, outcomes[-1])
            if game.rolls > 3:
                game = hold(game)
            if game.winner is not None:
                game = init(variant, target)
            yield 0.0
    return outcomes


def _stand_in(outcomes: list[Outcome], unit: int, target: int) -> Variant:
    """A loaded die that does much the same, for a rule that is too large or that fails."""
    gains = sorted(min(points, target) for points in _points(outcomes) if points > 0) or [4]
    ends = [each for each in outcomes if isinstance(each, EndTurn)]
    sides = Counter[Outcome](WIPE if each.score == 0 else BUST for each in ends)
    sides[BUST] += max(1, len(gains) // 50 - sides.total())
    count = min(5, len(gains))
    for number in range(count):
        group = gains[number * len(gains) // count : (number + 1) * len(gains) // count]
        sides[add(unit * max(1, round(_mean(group) / unit)))] += len(group)
    faces, weights = list(sides), tuple(sides.values())
    return Variant(
        lambda roll: faces[roll.faces[0] - 1], "Stand-in", 1, len(faces), weights=weights
    )


def _points(outcomes: list[Outcome]) -> list[int]:
    return [each.points for each in outcomes if isinstance(each, Add)]


def _mean(numbers: list[int]) -> float:
    """Not from `statistics`, which the page would then have to download."""
    return sum(numbers) / len(numbers)
