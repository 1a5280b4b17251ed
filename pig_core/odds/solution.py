"""Read the chances in any position of a solved game.

The solver stores only the chance at the end of a turn. For a position within a turn, `Solution`
follows the rest of that one turn to each way that it can end, and works backwards from there.
"""

import operator
from collections import defaultdict
from collections.abc import Callable
from functools import cached_property, lru_cache
from math import inf
from typing import Any, NamedTuple

from pig_core.game import Game, at_start_of_turn, init
from pig_core.moves import has_holds
from pig_core.odds.limits import NATIVE
from pig_core.odds.states import NEGLIGIBLE, State, follow_turn
from pig_core.odds.stored import ENDLESS, EXACT, UNITS, StoredChances, solved_stage
from pig_core.odds.transitions import Outdated, Transitions, seat_of
from pig_core.rules import HOLD, Move, Variant

_PASSING_MARGIN = 1e-6  # an empty box is held only if that is better by this much
_TOLERANCE = 1e-10

Values = dict[Move, float]  # what each legal move is worth
EndValue = Callable[[int, int], float]  # the value of ending the turn with my score and theirs


class Chances(NamedTuple):
    """The chance that the player to move wins, after each move and with best play from then on."""

    roll: float  # after the best of the ways to roll
    hold: float | None  # None when the player can't hold

    @classmethod
    def of(cls, values: Values) -> "Chances":
        """Sum up the chances after each move."""
        return cls(values[best_roll(values)], values.get(HOLD))

    @property
    def best(self) -> float:
        return max(self.roll, self.hold or 0.0)

    def says_roll(self, game: Game) -> bool:
        """Return whether perfect play rolls in this game, which has these chances."""
        return self.hold is None or not should_hold(self.hold, self.roll, game.turn_total)


def best_roll(values: Values) -> Move:
    """Return the way to roll that is worth most. Among equals, it is the first that is listed."""
    return max((move for move in values if move != HOLD), key=values.__getitem__)


def should_hold(holding: Any, rolling: Any, turn_total: int) -> Any:
    """Choose between holding and rolling, given the chance to win after each.

    A tie goes to holding, unless there are no points to hold or holding is sure to lose. The solver
    passes arrays of chances, which is why this has & and | in place of `and` and `or`.
    """
    margin = 0 if turn_total else _PASSING_MARGIN
    return (holding == 1) | ((holding > 0) & (holding >= rolling + margin))


class Solution:
    """Gives the chances of perfect play, for one rule set at one target."""

    def __init__(self, variant: Variant, target: int, stored: StoredChances) -> None:
        self.variant, self.target, self.stored = variant, target, stored
        self._transitions = Transitions(variant, target, NATIVE)
        self._turn_chances = lru_cache(maxsize=4)(self._work_out_turn)

    @cached_property
    def first_player_wins(self) -> float:
        return self.chances(init(self.variant, self.target)).best

    def chances(self, game: Game) -> Chances:
        """Return the chances of the player to move. Raises ValueError if they are not exact."""
        return Chances.of(self.chances_by_move(game))

    def chances_by_move(self, game: Game) -> Values:
        """Return the mover's chance after each legal move. Raises ValueError if it is not exact."""
        if len(game.scores) != 2:
            raise ValueError(f"The chances are known for two players, not {len(game.scores)}.")
        chances = self.against_the_leader(game)
        if self.is_endless_at(game):
            raise ValueError("From here the game may never end.")
        if not self.is_exact_at(game):
            raise ValueError("These scores are higher than any that were solved.")
        return chances

    def best_move(self, game: Game) -> Move:
        """Return the move of perfect play, as if the leading opponent were the only one."""
        values = self.against_the_leader(game)
        return best_roll(values) if Chances.of(values).says_roll(game) else HOLD

    def against_the_leader(self, game: Game) -> Values:
        """Return each move's chance as if the leading opponent were the only one.

        This works for any number of players and any scores. It is good enough to choose a move by,
        but it may not be exact, so it must not be shown.
        """
        if game.variant != self.variant or game.target != self.target or game.winner is not None:
            raise ValueError(f"This solves unfinished games of {self.variant.id} to {self.target}.")
        return self._turn_chances(game)[self._transitions.state_of(game)]

    def is_exact_at(self, game: Game) -> bool:
        """Return whether `chances` has an exact figure for this position."""
        return len(game.scores) == 2 and self._exactness(game) == {EXACT}

    def is_endless_at(self, game: Game) -> bool:
        """Return whether perfect play from this position might never finish the game."""
        return ENDLESS in self._exactness(game)

    def after(self, game: Game, mine: int, theirs: int) -> float:
        """Return the mover's chance to win if this turn ends with these scores."""
        cell: int = self.stored.layout.cell(mine, theirs)
        return self.stored.chances(self._stage(game))[cell] / UNITS

    def threshold(self, game: Game) -> float | None:
        """Return the total at which perfect play holds in this turn, whatever the dice do.

        It is infinite if perfect play rolls until it can win. It is None if perfect play passes, or
        if no one number describes its play.
        """
        start = at_start_of_turn(game)
        if self.best_move(start) == HOLD or game.variant.buttons or not has_holds(game.variant):
            return None
        rolled, held = set[int](), set[int]()
        for state, values in self._turn_chances(start).items():
            rolling, holding = Chances.of(values)
            if state.total and holding is not None and holding < 1:
                (held if should_hold(holding, rolling, state.total) else rolled).add(state.total)
        if not held:
            return None if self.variant.ending else inf
        return min(held) if max(rolled, default=0) < min(held) else None

    def rolling_scores_more(self, game: Game, move: Move) -> bool:
        """Return whether this roll scores more than a hold, in a turn played only for points."""
        far = game.scores[game.player] + game.turn_total + self.stored.layout.top
        turn = self._best_play(game, operator.sub, lambda scores: scores[0] > far)
        values = turn[self._transitions.state_of(game)]
        return values[move] > values.get(HOLD, -inf)

    def _stage(self, game: Game) -> int:
        """Return which of the stored stages this game's turn belongs to."""
        return solved_stage(2 * (game.round - 1) + seat_of(game), self.stored.stages)

    def _exactness(self, game: Game) -> set[int]:
        """Return how exact the chances are at the two cells to which a bust and a hold lead."""
        mine, theirs = game.scores[game.player], game.opponent_score
        cells = (self.stored.layout.cell(mine + more, theirs) for more in (0, game.turn_total))
        return {self.stored.exactness(self._stage(game))[cell] for cell in cells}

    def _work_out_turn(self, game: Game) -> dict[State, Values]:
        """Return the chances to win in each state that the rest of this turn can reach."""
        chances, layout = self.stored.chances(self._stage(game)), self.stored.layout

        def end_value(mine: int, theirs: int) -> float:
            return chances[layout.cell(mine, theirs)] / UNITS  # type: ignore[no-any-return]

        def is_enough(scores: Any) -> bool:
            return end_value(*scores) == 1 or layout.is_at_the_top(layout.cell(*scores))

        return self._best_play(game, end_value, is_enough)

    def _best_play(
        self, game: Game, end_value: EndValue, is_enough: Callable[[Any], bool]
    ) -> dict[State, Values]:
        """Return the value of each move, in each state that this turn can reach.

        It first lists those states, but does not roll on from one where the scores after a hold are
        enough. It then does value iteration on them, as textbook.py does on the whole game.
        """
        transitions, start = self._transitions, self._transitions.state_of(game)
        ends: dict[State, Values] = {}  # what each move gets from ending the turn
        edges: dict[State, list[tuple[Move, State, float]]] = {}  # the throws that go on
        passed_on = defaultdict[State, float](float)

        def learn(state: State) -> None:
            exits = transitions.exits(state, game.round)
            ends[state], edges[state] = dict.fromkeys(exits.rolls, 0.0), []
            if exits.may_hold:
                held = transitions.hold_at(state, game)
                ends[state][HOLD] = end_value(*held)
                if state != start and is_enough(held):
                    return
            for move, to, chance in transitions.rolls_at(state, game, exits.rolls):
                if isinstance(to, State):
                    edges[state].append((move, to, chance))
                else:
                    ends[state][move] += chance * end_value(*to)

        def visit(state: State, reach: float) -> list[tuple[State, float]]:
            if state not in ends:
                learn(state)
            if len(transitions.exits(state, game.round).rolls) > 1:  # `follow_turn` says why
                reach = min(reach, 1 - passed_on[state])
                passed_on[state] += reach
            return [(to, reach * chance) for _, to, chance in edges[state] if reach > NEGLIGIBLE]

        try:
            follow_turn(start, 1.0, visit)
        except Outdated:
            self._turn_chances.cache_clear()
            return self._best_play(game, end_value, is_enough)
        has_loops = any(to <= state for state in edges for _, to, _ in edges[state])
        best, found, change = dict[State, float](), {}, inf
        while change > _TOLERANCE:
            change = 0.0
            for state in sorted(edges, reverse=True):
                found[state] = values = dict(ends[state])
                for move, to, chance in edges[state]:
                    values[move] += chance * best.get(to, 0.0)
                value = max(values.values())
                if has_loops:
                    change = max(change, abs(value - best.get(state, 0.0)))
                best[state] = value
        return found
