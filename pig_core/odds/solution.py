"""The chances in any position, found by following one turn to the cells where it can end."""

import operator
from collections.abc import Callable
from functools import cached_property, lru_cache
from math import inf
from typing import Any, NamedTuple

from pig_core.game import Game, at_start_of_turn, init
from pig_core.odds.limits import NATIVE
from pig_core.odds.stored import ENDLESS, STEPS, SURE, StoredChances, repeated
from pig_core.odds.transitions import NEGLIGIBLE, Outdated, State, Transitions, follow, seat_of
from pig_core.rules import Variant

_PASSING_MARGIN = 1e-6  # an empty box is held only if that is better by this much
_SETTLED = 1e-10

Worth = Callable[[int, int], float]  # of ending the turn with my score and theirs


class Chances(NamedTuple):
    """The chance that the player to move wins, after each move and with best play from then on."""

    roll: float
    hold: float | None  # None when the player must roll

    @property
    def best(self) -> float:
        return max(self.roll, self.hold or 0.0)

    def says_roll(self, game: Game) -> bool:
        """Return whether perfect play rolls in this game, which has these chances."""
        return self.hold is None or not should_hold(self.hold, self.roll, game.turn_total)


def should_hold(holding: Any, rolling: Any, turn_total: int) -> Any:
    """Choose between holding and rolling, given the chance to win after each.

    A tie goes to holding, unless there are no points to hold or holding is sure to lose. The solver
    passes arrays of chances, which is why this has & and | in place of `and` and `or`.
    """
    margin = 0 if turn_total else _PASSING_MARGIN
    return (holding == 1) | ((holding > 0) & (holding >= rolling + margin))


class Solution:
    def __init__(self, variant: Variant, target: int, stored: StoredChances) -> None:
        self.variant, self.target, self.stored = variant, target, stored
        self._turns = Transitions(variant, target, NATIVE)
        self._from = lru_cache(maxsize=4)(self._chances_from)

    @cached_property
    def first_player_wins(self) -> float:
        return self.chances(init(self.variant, self.target)).best

    def chances(self, game: Game) -> Chances:
        """Raises ValueError where there is no exact figure."""
        if len(game.scores) != 2:
            raise ValueError(f"The chances are known for two players, not {len(game.scores)}.")
        chances = self.against_the_leader(game)
        if self.is_endless_at(game):
            raise ValueError("From here the game may never end.")
        if not self.is_exact_at(game):
            raise ValueError("These scores are higher than any that were solved.")
        return chances

    def against_the_leader(self, game: Game) -> Chances:
        """Good enough to choose a move by, at any table and any scores, but not to be shown."""
        if game.variant != self.variant or game.target != self.target or game.winner is not None:
            raise ValueError(f"This solves unfinished games of {self.variant.id} to {self.target}.")
        return self._from(game)[self._turns.state_of(game)]

    def is_exact_at(self, game: Game) -> bool:
        return len(game.scores) == 2 and self._sureness(game) == {SURE}

    def is_endless_at(self, game: Game) -> bool:
        return ENDLESS in self._sureness(game)

    def after(self, game: Game, mine: int, theirs: int) -> float:
        """My chance if this turn ends with these scores."""
        cell: int = self.stored.layout.cell(mine, theirs)
        return self.stored.chances(self._stage(game))[cell] / STEPS

    def threshold(self, game: Game) -> float | None:
        """The total at which best play holds in this turn, whatever the dice do.

        It is infinite if best play rolls until it can win, and None if it passes, or if no one
        number will do.
        """
        start = at_start_of_turn(game)
        if not self.against_the_leader(start).says_roll(start):
            return None
        rolled, held = set[int](), set[int]()
        for state, (rolling, holding) in self._from(start).items():
            if state.total and holding is not None and holding < 1:
                (held if should_hold(holding, rolling, state.total) else rolled).add(state.total)
        if not held:
            return None if self.variant.ending else inf
        return min(held) if max(rolled, default=0) < min(held) else None

    def rolling_scores_more(self, game: Game) -> bool:
        """On average, if the rest of the turn is played for points alone."""
        far = game.scores[game.player] + game.turn_total + self.stored.layout.top
        turn = self._best_play(game, operator.sub, lambda scores: scores[0] > far)
        rolling, holding = turn[self._turns.state_of(game)]
        return holding is None or rolling > holding

    def _stage(self, game: Game) -> int:
        return repeated(2 * (game.round - 1) + seat_of(game), self.stored.stages)

    def _sureness(self, game: Game) -> set[int]:
        """Of the cells to which a bust and a hold lead."""
        mine, theirs = game.scores[game.player], game.opponent_score
        cells = (self.stored.layout.cell(mine + more, theirs) for more in (0, game.turn_total))
        return {self.stored.sureness(self._stage(game))[cell] for cell in cells}

    def _chances_from(self, game: Game) -> dict[State, Chances]:
        chances, layout = self.stored.chances(self._stage(game)), self.stored.layout

        def worth(mine: int, theirs: int) -> float:
            return chances[layout.cell(mine, theirs)] / STEPS  # type: ignore[no-any-return]

        def is_enough(scores: Any) -> bool:
            return worth(*scores) == 1 or layout.is_at_the_top(layout.cell(*scores))

        return self._best_play(game, worth, is_enough)

    def _best_play(
        self, game: Game, worth: Worth, is_enough: Callable[[Any], bool]
    ) -> dict[State, Chances]:
        """For each state that the rest of this turn can reach. It holds once that is enough."""
        turns = self._turns
        holds: dict[State, float | None] = {}
        ends: dict[State, float] = {}  # what the rolls that end the turn add to a state's worth
        ways: dict[State, list[tuple[State, float]]] = {}

        def onward(state: State, reach: float) -> list[tuple[State, float]]:
            if state not in holds:
                held = None if state.must_roll else turns.hold_at(state, game)
                holds[state], ends[state], ways[state] = held and worth(*held), 0.0, []
                if state != here and held and is_enough(held):
                    return []
                for then, chance in turns.rolls_at(state, game):
                    if isinstance(then, State):
                        ways[state].append((then, chance))
                    else:
                        ends[state] += chance * worth(*then)
            return [(then, reach * chance) for then, chance in ways[state] if reach > NEGLIGIBLE]

        try:
            follow(here := turns.state_of(game), 1.0, onward)
        except Outdated:
            self._from.cache_clear()
            return self._best_play(game, worth, is_enough)
        has_loops = any(then <= state for state in ways for then, _ in ways[state])
        best, found, change = dict[State, float](), {}, inf
        while change > _SETTLED:
            change = 0.0
            for state in sorted(ways, reverse=True):
                rolling, holding = ends[state], holds[state]
                for then, chance in ways[state]:
                    rolling += chance * best.get(then, 0.0)
                found[state] = Chances(rolling, holding)
                value = rolling if holding is None else max(rolling, holding)
                if has_loops:
                    change = max(change, abs(value - best.get(state, 0.0)))
                best[state] = value
        return found
