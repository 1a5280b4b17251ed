"""Chances in any position, from the chances between turns."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from math import inf
from typing import NamedTuple

from pig_core.endings import rounds_of
from pig_core.game import Game
from pig_core.lookahead import last_turns
from pig_core.rules import Variant
from pig_core.solver.step1_ask.terms import Scores, State
from pig_core.solver.step2_draw.turns import Turn, Turns
from pig_core.solver.step3_fill.walk import walk
from pig_core.work import Work, finish

PASSING_MARGIN = 1e-6  # an empty box is held only if that is better by this much
_TURNS_KEPT = 4


class Chances(NamedTuple):
    """The chance that the player to move wins, after each move and with best play from then on."""

    roll: float
    hold: float | None  # None when the player must roll

    @property
    def best(self) -> float:
        return max(self.roll, self.hold or 0.0)

    def says_roll(self, game: Game) -> bool:
        """A tie goes to holding, unless there is nothing to hold or no hope in it."""
        if not self.hold or not (game.turn_total or game.previous or may_pass(game)):
            return True
        if game.turn_total or self.hold == 1:
            return self.roll > self.hold
        return self.roll > self.hold - PASSING_MARGIN


def may_pass(game: Game) -> bool:
    """Passing a whole turn can only gain where it brings the end nearer."""
    return bool(rounds_of(game.variant.ending) or last_turns(game))


class Valued(NamedTuple):
    """A turn, with my chance at each of its nodes."""

    turn: Turn
    rolling: list[float]
    holding: list[float]


class Odds:
    """With more than two seats, the leading opponent stands for all the others within a turn."""

    exact = False

    def __init__(self, variant: Variant, turns: Turns) -> None:
        self.variant, self.target, self.turns = variant, turns.target, turns
        self._recent: dict[object, Valued] = {}

    def after(self, game: Game, mine: int, theirs: int) -> float:
        """My chance if this turn ends with these scores."""
        raise NotImplementedError

    def turn(self, scores: Scores, state: State) -> Work[Turn]:
        """From this state, and as far as is worth looking."""
        raise NotImplementedError

    def is_exact_at(self, game: Game) -> bool:
        return False

    def chances(self, game: Game) -> Chances:
        if len(game.scores) != 2:
            raise ValueError(f"The chances are known for two players, not {len(game.scores)}.")
        return self.against_the_leader(game)

    def against_the_leader(self, game: Game) -> Chances:
        """With more than two seats these are no chances to win, and serve only to compare moves."""
        valued, node = self._locate(game)
        holding = None if game.must_roll else valued.holding[node]
        return Chances(min(valued.rolling[node], 1.0), holding)

    def threshold(self, game: Game) -> float | None:
        """The total at which best play holds in this turn, whatever the dice do.

        It is infinite if best play rolls until it can win, and None if no one number will do.
        """
        turn, rolling, holding = self._from_the_start(game)
        rolled, held = set[int](), set[int]()
        for number, node in enumerate(turn.graph.nodes):
            may_hold = 2 * number in turn.graph.slots_reached and node.state.total
            if may_hold and not node.is_leaf and holding[number] < 1:
                rolls = rolling[number] > holding[number] or not holding[number]
                (rolled if rolls else held).add(node.state.total)
        if not held:
            return None if self.variant.ending else inf
        return min(held) if max(rolled, default=0) < min(held) else None

    def rolling_scores_more(self, game: Game) -> bool:
        """On average, if the rest of the turn is played for points alone."""
        valued, node = self._locate(game)
        # All totals that win are worth the same in a game, but not in points.
        graph = valued.turn.graph
        apart = replace(graph, nodes=[each._replace(hold=n) for n, each in enumerate(graph.nodes)])
        turn = valued.turn._replace(graph=apart)
        _, rolling, holding = self._value(turn, lambda mine, theirs: mine - theirs)
        return rolling[node] > holding[node]

    def value(self, game: Game, turn: Turn) -> Valued:
        return self._value(turn, partial(self.after, game))

    def _value(self, turn: Turn, worth: Callable[[int, int], float]) -> Valued:
        """`worth` is that of ending the turn with two scores."""
        mine, theirs, _ = turn.scores
        graph = turn.graph
        holding = [worth(*turn.after_holding(n)) for n in range(len(graph.nodes))]
        holds = {node.hold: chance for node, chance in zip(graph.nodes, holding, strict=True)}
        ends = [worth(*change.apply(mine, theirs)) for change in graph.changes]
        return Valued(turn, walk(graph, holds, ends)[1::2], holding)

    def _locate(self, game: Game) -> tuple[Valued, int]:
        """One walk serves a whole turn, unless play goes where its graph does not."""
        valued = self._from_the_start(game)
        node = finish(self.turns.node_of(state_of(game), valued.turn))
        if node is not None:
            return valued, node
        return self.value(game, finish(self.turn(scores_of(game), state_of(game)))), 0

    def _from_the_start(self, game: Game) -> Valued:
        key = game.scores, game.player, game.first, game.round
        if key not in self._recent:
            if len(self._recent) >= _TURNS_KEPT:
                self._recent.clear()
            start = Game(self.variant, self.target, *key[:2], first=game.first, round=game.round)
            self._recent[key] = self.value(start, finish(self.turn(scores_of(start), State())))
        return self._recent[key]


def scores_of(game: Game) -> Scores:
    return Scores(game.scores[game.player], game.scores[game.opponent], game.round)


def state_of(game: Game) -> State:
    return State(game.previous, game.turn_total, game.rolls, game.memory)
