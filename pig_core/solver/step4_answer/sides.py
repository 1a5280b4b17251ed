"""A player whose choices are fixed: best play, an approximation or a strategy."""

from functools import cache, partial
from typing import NamedTuple

from pig_core.asking import ask_strategy
from pig_core.game import Game
from pig_core.odds.limits import UnknownRules, require_known
from pig_core.players import Strategy
from pig_core.rules import Position, Variant
from pig_core.solver.step1_ask.holds import KNOWN, THEIR_SCORE, position_maker
from pig_core.solver.step1_ask.rolls import COSTLY
from pig_core.solver.step1_ask.rounds import (
    DIFFERS,
    in_a_later_round,
    require_no_interest_in_the_round,
)
from pig_core.solver.step1_ask.terms import Scores, State
from pig_core.solver.step2_draw.turns import Turn, Turns
from pig_core.solver.step3_fill.best import PASSES, BestPlay
from pig_core.solver.step3_fill.layout import LeadLayout, Phases
from pig_core.solver.step3_fill.puzzle import plan_of
from pig_core.solver.step3_fill.spread import Spread, spread
from pig_core.solver.step4_answer.odds import PASSING_MARGIN, Chances, Odds
from pig_core.solver.step4_answer.solution import Solution
from pig_core.watched import Watcher
from pig_core.work import Work

_TOO_RARE = 1e-10


class Start(NamedTuple):
    """Of a turn."""

    phase: int
    mine: int
    theirs: int


class Played(NamedTuple):
    """How a turn ends."""

    win: float
    loss: float
    then: dict[tuple[int, int], float]  # the chance of each pair of scores at which play goes on
    holds_at: int  # the lowest total at which it holds
    only_to_win: bool  # whether it never holds while the game would go on


class Side:
    """Its turns are kept, for use against any opponent."""

    def __init__(self, variant: Variant, turns: Turns) -> None:
        self.turns, self.phases = turns, Phases(variant.ending, turns.target)
        self.played: dict[Start, Played] = {}
        self._pairs: dict[tuple[int, int], tuple[int, int]] = {}  # shared, to save memory

    def choices(self, start: Start) -> Work[tuple[Turn, Spread]]:
        raise NotImplementedError

    def play(self, start: Start) -> Work[Played]:
        turn, (holds, ends) = yield from self.choices(start)
        phase, mine, theirs = start
        changes, result_of = turn.graph.changes, self.phases.result
        ways = [(turn.after_holding(node), chance, node) for node, chance in holds.items()]
        ways += [
            (changes[change].apply(mine, theirs), chance, -1) for change, chance in ends.items()
        ]
        win = loss = 0.0
        then: dict[tuple[int, int], float] = {}
        held = []
        for scores, chance, node in ways:
            result = result_of(phase, *scores)
            if result is None:
                scores = self._pairs.setdefault(scores, scores)
                then[scores] = then[scores] + chance if scores in then else chance
                if node >= 0:
                    held.append(turn.graph.nodes[node].state.total)
            elif result:
                win += chance
            else:
                loss += chance
        lowest = min(held or [turn.graph.totals[node] for node in holds] or [turn.graph.bound])
        self.played[start] = Played(win, loss, then, lowest, only_to_win=not held)
        return self.played[start]

    def scores(self, start: Start) -> Scores:
        return Scores(start.mine, start.theirs, self.phases.round(start.phase))


def side_of(player: Strategy | Odds, turns: Turns) -> Side:
    if isinstance(player, Solution):
        return BestSide(player)
    return _AdvisedSide(player) if isinstance(player, Odds) else _StrategySide(player, turns)


class _AdvisedSide(Side):
    """It does as some odds say."""

    def __init__(self, odds: Odds) -> None:
        super().__init__(odds.variant, odds.turns)
        self._odds = odds

    def choices(self, start: Start) -> Work[tuple[Turn, Spread]]:
        scores, seat = self.scores(start), start.phase % 2
        by_seat = (scores.theirs, scores.mine) if seat else (scores.mine, scores.theirs)
        game = Game(self._odds.variant, self._odds.target, by_seat, seat, round=scores.round)
        turn, rolling, holding = self._odds.value(
            game, (yield from self._odds.turn(scores, State()))
        )

        def rolls_at(node: int) -> bool:
            margin = 0 if turn.graph.nodes[node].state.total else PASSING_MARGIN
            return holding[node] < 1 and (
                rolling[node] > holding[node] - margin or not holding[node]
            )

        starts_rolling = Chances(rolling[0], holding[0]).says_roll(game)
        if not starts_rolling:
            return turn, PASSES
        return turn, spread(turn.graph, rolls_at, starts_rolling)


class BestSide(_AdvisedSide):
    """The same for exact odds, but quicker, as it can read whole rows of their tables."""

    def __init__(self, solution: Solution) -> None:
        super().__init__(solution)
        self._solution = solution
        self._best = BestPlay(solution.layout, solution.tables)
        self._by_lead: dict[tuple[int, int], Spread] = {}

    def choices(self, start: Start) -> Work[tuple[Turn, Spread]]:
        layout, (phase, mine, theirs) = self._solution.layout, start
        if not layout.is_reliable(phase, mine, theirs):
            return (yield from super().choices(start))
        if self.turns.is_usual:
            turn = yield from self.turns.until_won(self.scores(start))
        else:
            turn = yield from self._solution.turn(self.scores(start), State())
        if not isinstance(layout, LeadLayout):
            return turn, (yield from self._best_spread(turn, phase))
        if (phase, mine - theirs) not in self._by_lead:
            self._by_lead[phase, mine - theirs] = yield from self._best_spread(turn, phase)
        return turn, self._by_lead[phase, mine - theirs]

    def _best_spread(self, turn: Turn, phase: int) -> Work[Spread]:
        layout, (mine, theirs, _) = self._solution.layout, turn.scores
        worth, ways = self._best.choose(plan_of(turn, layout), phase, mine, theirs)
        yield from self._best.compile()
        passing = self._solution.tables[layout.place(phase, mine, theirs)]
        if self.phases.ending and (passing == 1 or passing - PASSING_MARGIN >= worth):
            return PASSES
        return ways


class _StrategySide(Side):
    """It asks a strategy, but not again at scores that the strategy did not read."""

    def __init__(self, player: Strategy, turns: Turns) -> None:
        super().__init__(turns.variant, turns)
        self._strategy = Watcher(partial(ask_strategy, player))
        self._at_any_of_theirs: dict[object, Spread] = {}

    def choices(self, start: Start) -> Work[tuple[Turn, Spread]]:
        """Draw the turn further and further, until the strategy holds within it."""
        scores, bound = self.scores(start), max(1, self.turns.target - start.mine)
        if self.phases.ending:
            bound = 64
        while True:
            turns, read = self.turns, set[str]()
            if turns.is_usual and start.mine + bound == turns.target:
                turn = yield from turns.until_won(scores)
            else:
                turn = yield from turns.at(scores, bound)
            key = (
                turn.graph,
                start.phase,
                start.mine,
                self._what_counts_of(start.theirs, start.phase),
            )
            if key in self._at_any_of_theirs:
                return turn, self._at_any_of_theirs[key]
            found, rolling_on = self._play_through(turn, start.phase, read)
            if newly_read := (read & COSTLY) - turns.kept:  # one node stood for several of these
                self.turns = Turns(
                    turns.variant, turns.target, turns.limits, turns.kept | newly_read
                )
            elif rolling_on > _TOO_RARE:
                bound *= 2
            else:
                if read.isdisjoint(THEIR_SCORE):
                    self._at_any_of_theirs[key] = found
                return turn, found

    def _what_counts_of(self, theirs: int, phase: int) -> int | None:
        """Their score, if it can decide whether a hold wins or loses at once."""
        can_lose = self.phases.result(phase, 0, max(1, theirs)) is not None
        return theirs if can_lose or self.turns.variant.on_hold else None

    def _play_through(self, turn: Turn, phase: int, read: set[str]) -> tuple[Spread, float]:
        """How the turn ends, and the chance that it would roll on where the graph is cut."""
        nodes = turn.graph.nodes
        position_at = position_maker(self.turns.variant, self.turns.target, turn.scores)

        def rolls_at(node: int) -> bool:
            result = self.phases.result(phase, *turn.after_holding(node))
            if result is not None:
                return result == 0
            rolls = self._ask(position_at(nodes[node].state), read)
            if "round" in self._strategy.read and phase >= self.phases.first_repeating:
                if not self.phases.rounds:
                    require_no_interest_in_the_round(self._strategy.read)
                later = in_a_later_round(turn.scores)
                later_at = position_maker(self.turns.variant, self.turns.target, later)
                if self._ask(later_at(nodes[node].state), read) != rolls:
                    raise UnknownRules(DIFFERS)
            return rolls

        # Only a loop comes to a node more than once.
        found = spread(turn.graph, cache(rolls_at) if turn.graph.loop_slots else rolls_at)
        leaves = [node for node in found.holds if nodes[node].is_leaf]
        return found, sum(found.holds[node] for node in leaves if rolls_at(node))

    def _ask(self, position: Position, read: set[str]) -> bool:
        try:
            (rolls,) = self._strategy.ask_each([position])
        finally:
            require_known(self._strategy.read, KNOWN, "position")
        read |= self._strategy.read
        return rolls
