"""Work out what a single turn scores, for someone who always holds at the same total.

The turn is the first of a game for two, and reaching the target is nothing special. Where there is
a choice of dice, it throws the middle number, and it presses none of a rule set's own buttons.
"""

from collections import defaultdict
from dataclasses import replace
from random import Random

from pig_core.game import hold, init, roll
from pig_core.moves import usual_roll
from pig_core.odds.limits import Limits, NeverEnds, Unsolvable
from pig_core.odds.states import NEGLIGIBLE, START, State, follow_turn
from pig_core.odds.transitions import SCORES, Outdated, Transitions
from pig_core.rules import Variant

_MOST_ROLLS = 20_000  # in one real turn


class OneTurn:
    """Answers questions about the first turn under one rule set."""

    def __init__(self, variant: Variant, target: int, limits: Limits) -> None:
        self._start = init(variant, target)
        self._transitions = Transitions(replace(variant, buttons=()), target, limits)

    @property
    def depends_on_the_scores(self) -> bool:
        """Whether a later turn might differ, judging by what the rule has read so far."""
        return not self._transitions.recorder.read.isdisjoint({"target", "round", *SCORES})

    def chances(self, hold_at: int) -> dict[int, float]:
        """Return the chance of each score, the lowest first, when holding at this total."""
        found = defaultdict[int, float](float)

        def visit(state: State, reach: float) -> list[tuple[State, float]]:
            if state.total >= hold_at and not state.must_roll:
                found[self._transitions.hold_at(state, self._start)[0]] += reach
                return []
            shares = []
            move = usual_roll(replace(self._start, next_dice=state.next_dice))
            for _, to, chance in self._transitions.rolls_at(state, self._start, [move]):
                if not isinstance(to, State):
                    found[to[0]] += reach * chance
                elif reach > NEGLIGIBLE:
                    shares.append((to, reach * chance))
            return shares

        try:
            follow_turn(START, 1.0, visit)
        except Outdated:
            return self.chances(hold_at)
        return dict(sorted(found.items()))

    def play(self, hold_at: int, rng: Random) -> int:
        """Play one turn through the engine with random dice, and return what it scored."""
        game = self._start
        for _ in range(_MOST_ROLLS):
            if game.turn_total >= hold_at and not game.must_roll:
                return hold(game).scores[0]
            game = roll(game, *game.variant.die.throw(usual_roll(game).dice, rng))
            if not game.previous:
                return game.scores[0]
        raise NeverEnds("a turn can go on for ever, or nearly")


def mean(chances: dict[int, float]) -> float:
    """Return the average score, given the chance of each."""
    return sum(score * chance for score, chance in chances.items())


def peaks(means: dict[int, float]) -> list[int]:
    """Return the totals to hold at that share the highest mean, the lowest first."""
    highest = max(means.values())
    return sorted(hold_at for hold_at, each in means.items() if each > highest - 1e-7)


def means(turn: OneTurn) -> dict[int, float]:
    """Return the mean score for each total to hold at, as far out as is worth showing."""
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
