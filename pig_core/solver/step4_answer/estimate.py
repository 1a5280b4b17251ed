"""Approximate chances, for games too large to solve.

Between turns the game is taken for a race between two players who each play alone. Within a turn,
the rule's own graph is played as well as it can be against those chances.
"""

import contextlib
import random
from collections import Counter
from collections.abc import Callable
from functools import lru_cache, partial
from math import erfc, sqrt
from typing import Generic

from pig_core.game import Game, after, hold, init, roll_in
from pig_core.rules import BUST, WIPE, Outcome, Variant, add
from pig_core.solver.limits import Limits
from pig_core.solver.step2_draw.turns import Turn
from pig_core.solver.step3_fill.sweep import has_wipes, is_plain
from pig_core.solver.step4_answer.odds import Odds
from pig_core.solver.step4_answer.pace import Pace, find_pace
from pig_core.solver.step4_answer.spread import Plan
from pig_core.work import T, Work

# Small enough that a turn can be laid out during a click.
_LIMITS = Limits(target=0, calls=5000, branches=4000, branches_in_all=10**6, work=0)
_THROWS = 400
ENDGAME = 100  # the last points of a long game are read from a game to this target


class Estimate(Odds):
    def __init__(self, turn: Turn, pace: Pace, stand_in: Turn, endgame: Odds | None) -> None:
        super().__init__(turn, _Lazy(partial(_row, turn.target, pace, endgame)))
        self._stand_in = stand_in

    def _locate(self, game: Game) -> tuple[Plan, int]:
        with contextlib.suppress(Exception):  # whatever is wrong with the rule shows in play
            return super()._locate(game)
        self.turn = self._stand_in
        return super()._locate(game)


def estimate(
    variant: Variant,
    target: int,
    solve_shorter: Callable[[int], Work[Odds]] | None = None,
    sound: bool = True,
) -> Work[Estimate]:
    """A rule that is not `sound` has failed before, and is called as little as can be."""
    outcomes = yield from _sample(variant, target)
    gains = [min(abs(outcome.points), target) for outcome in outcomes if outcome.points] or [1]
    gain, rolls = (
        sum(gains) / len(gains),
        min(20, len(outcomes) / max(1, len(outcomes) - len(gains))),
    )
    horizon, unit = round(5 * gain * rolls) + 1, max(1, round(gain / 12))
    stand_in = Turn(
        _stand_in(outcomes, unit, target), target, _LIMITS._replace(branches=10**5), (), horizon
    )
    turns = [Turn(variant, target, _LIMITS, (), horizon // cut + 1) for cut in (1, 3)]
    early = min(10, target // 4)  # past any rule about a first score
    for turn in turns if sound and variant.sides**variant.dice <= _LIMITS.calls else ():
        with contextlib.suppress(Exception):
            plan = Plan((yield from turn.graph(early, early)), early, 10**30)
            break
    else:
        turn = stand_in
        plan = Plan((yield from turn.graph(early, early)), early, 10**30)
    endgame = None
    if solve_shorter and target > ENDGAME and turn is not stand_in and _only_needs_matter(turn):
        with contextlib.suppress(Exception):
            endgame = yield from solve_shorter(ENDGAME)
    return Estimate(turn, (yield from find_pace(plan, target, unit)), stand_in, endgame)


def _only_needs_matter(turn: Turn) -> bool:
    """Whether the end of a long game is the same as a short game."""
    graph, reads_target = turn.shared, "target" in turn.rows.rule.ever_read
    return bool(graph and is_plain(graph) and not has_wipes(graph) and not reads_target)


class _Lazy(Generic[T]):
    """A list whose entries are worked out as they are asked for."""

    def __init__(self, work_out: Callable[[int], T]) -> None:
        self._work_out = lru_cache(maxsize=256)(work_out)

    def __getitem__(self, score: int) -> T:
        return self._work_out(score)


def _row(target: int, pace: Pace, endgame: Odds | None, theirs: int) -> _Lazy[float]:
    return _Lazy(partial(_chance, target, pace, endgame, theirs))


def _chance(target: int, pace: Pace, endgame: Odds | None, theirs: int, mine: int) -> float:
    """Mine to win, with them to move: I must need fewer turns than they do."""
    me, them = pace.turns(target - mine), pace.turns(target - theirs)
    # Play that adapts to the score scatters more, and a last turn less. Both are fitted to duels.
    variance = 1.15 * pace.scatter * (me + them - 1.7)
    chance = erfc((me - them + 0.5) / sqrt(2 * variance)) / 2
    if endgame and (into := min(mine, theirs) - target + endgame.turn.target) > 0:
        shift = target - endgame.turn.target
        trust = min(1.0, 2 * into / endgame.turn.target)  # a sudden change would bend the choices
        chance += trust * (endgame.table[theirs - shift][mine - shift] - chance)
    return chance


def _sample(variant: Variant, target: int) -> Work[list[Outcome]]:
    """What the rule does over some short turns."""
    dice, game, outcomes = random.Random(0), init(variant, target), []
    with contextlib.suppress(Exception):
        for _ in range(_THROWS):
            faces = variant.throw(dice)
            outcomes.append(variant.judge(roll_in(game, faces)))
            game = after(game, faces, outcomes[-1])
            game = hold(game) if game.rolls > 3 else game
            game = game if game.winner is None else init(variant, target)
            yield 0.0
    return outcomes


def _stand_in(outcomes: list[Outcome], unit: int, target: int) -> Variant:
    """A loaded die that does much the same, for a rule that is too large or that fails."""
    gains = sorted(min(outcome.points, target) for outcome in outcomes if outcome.points > 0) or [4]
    sides = Counter(WIPE if each.wipe else BUST for each in outcomes if each.ends_turn)
    sides[BUST] += max(1, len(gains) // 50 - sides.total())
    groups = min(5, len(gains))
    for group in (
        gains[n * len(gains) // groups : (n + 1) * len(gains) // groups] for n in range(groups)
    ):
        sides[add(unit * max(1, round(sum(group) / len(group) / unit)))] += len(group)
    faces = list(sides)
    return Variant(
        lambda roll: faces[roll.faces[0] - 1],
        "Stand-in",
        1,
        len(faces),
        weights=tuple(sides.values()),
    )
