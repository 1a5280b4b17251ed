"""Solve a game, or play a duel, on a grid that is large enough."""

import random
from collections.abc import Callable
from contextlib import suppress
from functools import cache, cached_property
from typing import NamedTuple, TypeVar

import numpy as np

from pig_core.endings import rounds_of
from pig_core.game import hold, init, roll
from pig_core.lookahead import has_target
from pig_core.odds.limits import NATIVE, Limits, NeverEnds, TooLarge
from pig_core.odds.solution import Solution
from pig_core.odds.table import ENDLESS, OFF_THE_EDGE, STEPS, SURE, Layout, Table, repeated
from pig_core.odds.turns import Turns, up_to_date
from pig_core.players import Strategy
from pig_core.rules import Variant
from pig_core.solver.grid import PLAYS_ON, Grid, Progress, Side, TurnAt
from pig_core.solver.many import Array, Asker, Misread
from pig_core.solver.turn import Turn

T = TypeVar("T")

_GROWTH = 1.25  # of the top, from one grid to the next
_AGREEMENT = 2e-6  # of the answers on two grids. The larger one's is then far closer than this.
_CLOSE = 2e-4  # of one cell on two grids, for it to be shown
_NEVER = 1e-6  # a chance that is as good as none
_MOST_ROUNDS = 200


class _Outlasted(Exception):
    """A function tells every round apart, and play goes on past those that have a table."""


def solve(variant: str | Variant, target: int | None = None) -> Solution:
    """Solve a rule set. Ask the result for `first_player_wins`, or for `chances(game)`."""
    game = init(variant, target)
    return Solver(game.variant, game.target).solution()


class Holds(NamedTuple):
    """When a player holds: by my score, and then by theirs."""

    size: int
    totals: list[int]  # the lowest
    only_to_win: list[bool]
    is_over: list[bool]  # so that nobody has that turn


class Solver:
    """It keeps what it works out, so later questions cost less. None stands for perfect play."""

    def __init__(self, variant: Variant, target: int, limits: Limits = NATIVE) -> None:
        if target > limits.target:
            raise TooLarge(f"the winning score is above {limits.target}: lower it")
        self.progress: Progress = lambda done: None
        self._start, self._limits = init(variant, target), limits
        self._asker, self._turns = Asker(is_plain=False), Turns(variant, target, limits)
        self._games: list[_OnAGrid] = []  # larger and larger
        self._rounds = 12  # that are told apart, for a function that tells them all apart

    def solution(self) -> Solution:
        return Solution(self._start.variant, self._start.target, self._carefully(self._table))

    def _table(self) -> Table:
        """People reach scores that perfect play avoids, so those below the target settle too."""
        _, smaller, game = self._on_large_enough(lambda game: [game.first_player_wins()])
        with suppress(TooLarge):
            for _ in range(3):
                if not (smaller and game.differs_below_the_target(smaller)):
                    break
                larger = self._game(self._games.index(game) + 1)
                larger.progress = lambda part: self.progress(0.9 + part / 10)
                larger.first_player_wins()
                smaller, game = game, larger
        return game.table(smaller)

    def duel(self, first: Strategy | None, second: Strategy | None) -> tuple[float, float]:
        """The chance that `first` wins when it starts, and when it does not."""
        (starting, following), *_ = self._on_large_enough(lambda game: game.duel(first, second))
        return starting, following

    def length(self) -> float:
        """The average number of turns in a game of perfect play."""
        return self._carefully(lambda: self._largest().length())

    def holds(self, player: Strategy | None, round: int) -> Holds:
        """For whoever starts, at the scores below the target."""
        return self._carefully(lambda: self._largest().holds(player, round))

    def _largest(self) -> "_OnAGrid":
        return self._on_large_enough(lambda game: [game.first_player_wins()])[2]

    def _on_large_enough(
        self, question: "Callable[[_OnAGrid], list[float]]"
    ) -> "tuple[list[float], _OnAGrid | None, _OnAGrid]":
        """With an ending, scores have no limit. So raise the top until that changes nothing."""

        def search() -> "tuple[list[float], _OnAGrid | None, _OnAGrid]":
            smaller, last = None, None
            for number in range(12):
                game = self._game(number)
                done, share = 1 - 0.6**number, 1 if game.grid.is_whole else 0.4 * 0.6**number
                game.progress = lambda part: self.progress(done + share * part)  # noqa: B023
                answer = question(game)
                if game.grid.is_whole:
                    return answer, None, game
                if last and np.allclose(answer, last, rtol=0, atol=_AGREEMENT):
                    return answer, smaller, game
                smaller, last = game, answer
            raise NeverEnds("its scores keep rising, as a game can go on for ever, or nearly")

        return self._carefully(search)

    def _carefully(self, work: Callable[[], T]) -> T:
        while True:
            try:
                return work()
            except Misread:
                self._asker = Asker(is_plain=True)
            except _Outlasted:
                self._rounds += self._rounds // 2
                if self._rounds > _MOST_ROUNDS:
                    raise NeverEnds("a game can go on for ever, or nearly") from None
            self._games = []

    def _game(self, number: int) -> "_OnAGrid":
        if number == len(self._games):
            if self._games:
                layout = self._games[-1].grid.layout
                layout = layout._replace(top=max(layout.top + 8, int(layout.top * _GROWTH)))
            else:
                layout = self._first_layout()
            grid = Grid(self._start, layout, self._rounds, self._limits, self._asker)
            self._games.append(_OnAGrid(grid, self._turns))
        return self._games[number]

    def _first_layout(self) -> Layout:
        """A guess, from some games of careless play. It saves tries, and decides nothing."""
        start = self._start
        if not start.variant.ending:
            return Layout(start.target + 1)
        dice, top, lead = random.Random(0), 24, 8
        game = start
        for _ in range(2000):
            rolls = game.must_roll or dice.random() < 0.8
            game = roll(game, *start.variant.throw(dice)) if rolls else hold(game)
            top, lead = max(top, *game.scores), max(lead, abs(game.scores[0] - game.scores[1]))
            game = start if game.winner is not None else game
        if rounds_of(start.variant.ending) and self._turns.only_adds():
            return Layout(2 * lead, by_lead=True)
        return Layout(top)


class _OnAGrid:
    def __init__(self, grid: Grid, turns: Turns) -> None:
        self.grid = grid
        self.progress: Progress = lambda done: None
        turns.round.most = grid.round.most
        self._best = Side(grid, turns)

    @cached_property
    def after(self) -> Array:
        """Under perfect play."""
        return up_to_date(lambda: self._chances(self._best.turn_at, self._best.stages))

    @cached_property
    def ends(self) -> Array | None:
        return self._chance_to_end(self.after, self._perfect)

    @cached_property
    def outlasts(self) -> Array | None:
        return self._chance_to_outlast(self.after, self._perfect, [self._best])

    def first_player_wins(self) -> float:
        self._require_enough_rounds(self.outlasts, self._perfect)
        self._require_an_end(self.ends, self._perfect)
        return self._at_the_start(self.after, self._perfect)

    def duel(self, first: Strategy | None, second: Strategy | None) -> list[float]:
        sides = [player and self._side(player) for player in (first, second)]
        everyone = [side for side in [self._best, *sides] if side]

        def when_it_starts(seat: int) -> tuple[float, Array]:
            players = sides[::-1] if seat else sides
            stages = max(2, *(side.stages if side else len(self.after) for side in sides))

            def turn_at(stage: int, band: int) -> Turn:
                side = players[stage % 2]
                return side.turn_at(stage, band) if side else self._perfect(stage, band)

            after = self._chances(turn_at, stages)
            self._require_enough_rounds(self._chance_to_outlast(after, turn_at, everyone), turn_at)
            self._require_an_end(self._chance_to_end(after, turn_at), turn_at)
            return self._at_the_start(after, turn_at), after

        def both() -> list[float]:
            starting, after = when_it_starts(0)
            if all(side.stages == 1 for side in everyone):
                start = self.grid.layout.cell(*self.grid.start.scores[::-1])
                return [starting, float(after[0, start])]  # as if it had passed
            return [starting, 1 - when_it_starts(1)[0]]

        return up_to_date(both)

    def length(self) -> float:
        ones = [np.ones(self.grid.layout.size)] * len(self.after)
        turns = self.grid.fill(ones, self._perfect, lambda turns: turns + 1, 1, self.progress)
        return self._at_the_start(turns, self._perfect)

    def holds(self, player: Strategy | None, round: int) -> Holds:
        grid, stage = self.grid, 2 * (round - 1)
        side = player and self._side(player)
        totals, wins = np.zeros(grid.layout.size, int), np.ones(grid.layout.size, bool)
        results = np.append(grid.results(stage), PLAYS_ON)
        for band, cells in enumerate(grid.bands):
            turn = up_to_date(lambda: (side.turn_at if side else self._perfect)(stage, band))  # noqa: B023
            for node in sorted(turn.nodes, key=lambda node: -node.total):
                if node.hold is not None:
                    places = np.flatnonzero(node.holds)
                    totals[cells[places]] = node.total
                    wins[cells[places]] = results[node.hold[places]] == 1
        shown = grid.layout.cell(*np.indices((grid.start.target,) * 2)).ravel()
        is_over = ~np.isin(shown, np.concatenate(grid.bands))
        return Holds(
            grid.start.target, totals[shown].tolist(), wins[shown].tolist(), is_over.tolist()
        )

    def table(self, smaller: "_OnAGrid | None") -> Table:
        """A cell is sure if the game is over there, or the smaller grid has much the same."""
        grid, stages = self.grid, []
        for stage, after in enumerate(self.after[:, :-1]):
            sureness = np.full(grid.layout.size, SURE, np.uint8)
            if smaller:
                is_inside = np.maximum(grid.mine, grid.theirs) < grid.layout.top
                sureness[self._differs(smaller, stage) | ~is_inside] = OFF_THE_EDGE
                sureness[(grid.results(stage) != PLAYS_ON) & is_inside] = SURE
            if self.outlasts is not None:
                sureness[self.outlasts[stage, :-1] > _CLOSE] = OFF_THE_EDGE
            if self.ends is not None:
                sureness[self.ends[stage, :-1] < 1 - _NEVER] = ENDLESS
            steps = np.round(after.clip(0, 1) * STEPS).astype(np.int64)
            changes = np.diff(steps, 2, prepend=[0, 0]).astype("<i4")
            stages.append((changes.tobytes(), sureness.tobytes()))
        return Table.of(grid.layout, stages)

    def differs_below_the_target(self, smaller: "_OnAGrid") -> bool:
        start, stages = self.grid.start, range(len(self.after))
        is_below = np.maximum(self.grid.mine, self.grid.theirs) < start.target
        differs = (self._differs(smaller, stage)[is_below].any() for stage in stages)
        return has_target(start.variant) and any(differs)

    def _differs(self, smaller: "_OnAGrid", stage: int) -> Array:
        cells = smaller.grid.layout.cell(self.grid.mine, self.grid.theirs)
        theirs = smaller.after[repeated(stage, len(smaller.after))][cells]
        differs: Array = abs(self.after[stage, :-1] - theirs) > _CLOSE
        return differs

    def _side(self, strategy: Strategy) -> Side:
        grid = self.grid
        turns = Turns(grid.start.variant, grid.start.target, grid.limits, grid.round.most)
        return Side(grid, turns, strategy)

    @cached_property
    def _perfect(self) -> TurnAt:
        """Its turns, with the choices made."""
        stages = len(self.after)

        @cache
        def chosen(stage: int, band: int) -> Turn:
            most = self.grid.most_for_a_pass(stage, stages, self.grid.bands[band])
            return self._best.turn_at(stage, band).chosen(self.after[stage], most)

        return lambda stage, band: chosen(repeated(stage, stages), band)

    def _chances(self, turn_at: TurnAt, stages: int) -> Array:
        finals = [self.grid.results(stage) for stage in range(stages)]
        return self.grid.fill(finals, turn_at, lambda chance: 1 - chance, 0.5, self.progress)

    def _chance_to_end(self, after: Array, turn_at: TurnAt) -> Array | None:
        """None if every game ends. Where one can't, the chances stay a half, as they began."""
        stages = range(len(after))
        plays_on = [self.grid.results(stage) == PLAYS_ON for stage in stages]
        if not (abs(after[-2:, :-1] - 0.5) < 1e-7)[np.array(plays_on[-2:])].any():
            return None
        ones = [np.ones(self.grid.layout.size) for _ in stages]
        return self.grid.fill(ones, turn_at, lambda chance: chance, 0, lambda done: None)

    def _chance_to_outlast(self, after: Array, turn_at: TurnAt, sides: list[Side]) -> Array | None:
        """To reach the last round that has a table. None if later ones are really the same."""
        if not (self.grid.round.is_cut or any(side.turns.round.is_cut for side in sides)):
            return None
        finals = np.zeros_like(after[:, :-1])
        finals[-2:] = 1
        return self.grid.fill(list(finals), turn_at, lambda chance: chance, 1, lambda done: None)

    def _require_enough_rounds(self, outlasts: Array | None, turn_at: TurnAt) -> None:
        if outlasts is not None and self._at_the_start(outlasts, turn_at) > _NEVER:
            raise _Outlasted

    def _require_an_end(self, ends: Array | None, turn_at: TurnAt) -> None:
        if ends is not None and self._at_the_start(ends, turn_at) < 1 - _NEVER:
            cell = int(ends[-1, :-1].round(6).argmin())
            scores = f"{self.grid.theirs[cell]} to {self.grid.mine[cell]}"
            raise NeverEnds(f"from {scores} the players never finish the game, so nobody can win")

    def _at_the_start(self, after: Array, turn_at: TurnAt) -> float:
        grid = self.grid
        start = grid.layout.cell(*grid.start.scores)
        band = next(number for number, cells in enumerate(grid.bands) if start in cells)
        worth = turn_at(0, band).worth(after[0])
        return float(worth[grid.bands[band].searchsorted(start)])
