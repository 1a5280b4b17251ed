"""What a single turn scores, for someone who holds at a fixed number.

It is the first turn of a game for two, and reaching the target is nothing special.
"""

from collections import defaultdict
from random import Random

from pig_core.game import hold, init, roll
from pig_core.odds.limits import Limits, NeverEnds, Unsolvable
from pig_core.odds.transitions import (
    NEGLIGIBLE,
    SCORES,
    START,
    Outdated,
    State,
    Transitions,
    follow,
)
from pig_core.rules import Variant

_MOST_ROLLS = 20_000  # in one real turn


class OneTurn:
    def __init__(self, variant: Variant, target: int, limits: Limits) -> None:
        self._start, self._turns = init(variant, target), Transitions(variant, target, limits)

    @property
    def depends_on_the_scores(self) -> bool:
        """Judged by the turns that have been followed so far."""
        return not self._turns.recorder.read.isdisjoint({"target", "round", *SCORES})

    def chances(self, number: int) -> dict[int, float]:
        """Of each score, the lowest first, for holding as soon as the turn has this number."""
        found = defaultdict[int, float](float)

        def onward(state: State, reach: float) -> list[tuple[State, float]]:
            if state.total >= number and not state.must_roll:
                found[self._turns.hold_at(state, self._start)[0]] += reach
                return []
            shares = []
            for then, chance in self._turns.rolls_at(state, self._start):
                if not isinstance(then, State):
                    found[then[0]] += reach * chance
                elif reach > NEGLIGIBLE:
                    shares.append((then, reach * chance))
            return shares

        try:
            follow(START, 1.0, onward)
        except Outdated:
            return self.chances(number)
        return dict(sorted(found.items()))

    def play(self, number: int, dice: Random) -> int:
        """One real turn, through the engine. Returns its score."""
        game = self._start
        for _ in range(_MOST_ROLLS):
            if game.turn_total >= number and not game.must_roll:
                return hold(game).scores[0]
            game = roll(game, *game.variant.throw(dice))
            if not game.previous:
                return game.scores[0]
        raise NeverEnds("a turn can go on for ever, or nearly")


def mean(chances: dict[int, float]) -> float:
    return sum(score * chance for score, chance in chances.items())


def peaks(means: dict[int, float]) -> list[int]:
    """The numbers to hold at that share the highest mean, the lowest first."""
    highest = max(means.values())
    return sorted(number for number, each in means.items() if each > highest - 1e-7)


def means(turn: OneTurn) -> dict[int, float]:
    """For each number to hold at, as far out as is worth showing."""
    found: dict[int, float] = {}
    for highest in 50, 100, 200, 400, 1000:  # the first that has the peak well inside it
        step = max(1, highest // 100)
        try:
            wider = {n: mean(turn.chances(n)) for n in range(step, highest + 1, step)}
        except Unsolvable:
            if not found:
                raise
            break
        best = peaks(found | wider)
        if found and best[-1] == highest and best[0] <= max(found):  # it has levelled off
            break
        found = wider
        if peaks(found)[-1] <= 0.7 * highest:
            break
    return found
