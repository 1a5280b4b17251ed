"""Exact chances, from filled tables."""

from array import array
from functools import cached_property

from pig_core.game import Game, init
from pig_core.solver.step1_ask.terms import Scores, State
from pig_core.solver.step2_draw.turns import Turn, Turns
from pig_core.solver.step3_fill.layout import Layout
from pig_core.solver.step3_fill.puzzle import whole_turn
from pig_core.solver.step4_answer.odds import Chances, Odds
from pig_core.work import Work


class Solution(Odds):
    exact = True

    def __init__(self, turns: Turns, layout: Layout, key: str, values: "array[float]") -> None:
        """`values` are those of every table, one after another."""
        super().__init__(turns.variant, turns)
        self.layout, self.key, self.tables = layout, key, values

    @cached_property
    def first_player_wins(self) -> float:
        return self.chances(init(self.variant, self.target)).best

    def against_the_leader(self, game: Game) -> Chances:
        variant, target = self.variant, self.target
        if game.variant != variant or game.target != target or game.winner is not None:
            raise ValueError(f"This solves unfinished games of {variant.id} to {target}.")
        if variant.ending and len(game.scores) != 2:
            raise ValueError(f"This solves {variant.id} for two players.")
        return super().against_the_leader(game)

    def is_exact_at(self, game: Game) -> bool:
        mine, theirs = game.scores[game.player], game.scores[game.opponent]
        phase = self.layout.phases.of(game)
        reliable = self.layout.is_reliable(phase, mine + game.turn_total, theirs)
        return len(game.scores) == 2 and reliable

    def after(self, game: Game, mine: int, theirs: int) -> float:
        phase = self.layout.phases.of(game)
        result = self.layout.phases.result(phase, mine, theirs)
        return self.tables[self.layout.place(phase, mine, theirs)] if result is None else result

    def turn(self, scores: Scores, state: State) -> Work[Turn]:
        least = 0
        if self.layout.phases.ending:  # play may have gone past the table's edge
            least = max(scores.theirs - scores.mine, state.total) + 1
        return whole_turn(self.turns, self.layout, scores, state, least)
