"""Chances in any position, from a table of the chances between turns."""

from functools import lru_cache
from typing import NamedTuple

from pig_core.game import Game
from pig_core.solver.step2_draw.turns import Turn
from pig_core.solver.step4_answer.spread import Plan, Table, plan_for, shifted
from pig_core.work import finish


class Chances(NamedTuple):
    """The chance that the player to move wins, after each move and with best play from then on."""

    roll: float
    hold: float | None  # None when the player must roll

    @property
    def best(self) -> float:
        return max(self.roll, self.hold or 0.0)

    def says_roll(self, game: Game) -> bool:
        """A tie goes to holding, unless there is nothing to hold."""
        if self.hold is None or not (game.turn_total or game.previous):
            return True
        return self.roll > self.hold - 1e-6 * (not game.turn_total)


class Stakes(NamedTuple):
    """What the next roll can do, as chances."""

    bust: float  # it ends the turn, and banks nothing
    setback: float  # it also costs banked points, or gives the opponent some
    banks: float  # it ends the turn with a better score
    gain: float  # the average change of the turn's points, if the turn goes on


class Odds:
    exact = False

    def __init__(self, turn: Turn, table: Table) -> None:
        self.turn, self.table = turn, table
        self._walk = lru_cache(maxsize=4)(lambda plan, theirs: plan.chances(self.table, theirs))

    def chances(self, game: Game) -> Chances:
        """With more than two seats, as if against the leader alone."""
        plan, place = self._locate(game)
        rolling, holding = self._walk(plan, game.scores[game.opponent])
        return Chances(min(rolling[place], 1.0), None if game.must_roll else holding[place])

    def hold_point(self, game: Game) -> int | None:
        """The total at which best play holds in this turn. None if it rolls until it can win."""
        plan, _ = self._locate(game)
        rolling, holding = self._walk(plan, game.scores[game.opponent])
        rolled = {plan.totals[place] for place in plan.choices if rolling[place] > holding[place]}
        held = {plan.totals[place] for place in plan.choices} - rolled - {0}
        if self.chances(game).says_roll(game):
            return min((total for total in held if total > game.turn_total), default=None)
        return min(held | {game.turn_total})

    def stakes(self, game: Game) -> Stakes:
        plan, place = self._locate(game)
        bust, wipe, ends, onward = plan.graph.nodes[plan.nodes[place]]
        mine, theirs = game.scores[game.player], game.scores[game.opponent]
        leads = [(wipe, -mine)]
        for chance, shift in ends:
            me, them = shifted(mine, theirs, shift)
            leads.append((chance, me - mine - (them - theirs)))
        signs = ([p for p, lead in leads if (lead > 0) - (lead < 0) == sign] for sign in (0, -1, 1))
        level, setback, banks = map(sum, signs)
        gained = sum(chance * (child.total - game.turn_total) for chance, child, _ in onward)
        return Stakes(bust + level, setback, banks, gained / (sum(way[0] for way in onward) or 1))

    def _locate(self, game: Game) -> tuple[Plan, int]:
        turn, scores = self.turn, (game.scores[game.player], game.scores[game.opponent])
        state = game.previous, game.turn_total, game.rolls, game.memory
        graph = finish(turn.graph(*scores))
        node, plan = finish(turn.node(state, *scores)), plan_for(graph, scores[0], turn.target)
        if node in plan.places and node not in graph.faint:
            return plan, plan.places[node]
        return Plan(finish(turn.graph_from(state, *scores)), scores[0], turn.target), 0
