"""Exact win rates of two strategies. With the choices fixed, the game is a Markov chain."""

from collections import defaultdict
from functools import partial
from typing import NamedTuple

from pig_core.game import Game
from pig_core.players import Position, Strategy, ask
from pig_core.rules import Variant
from pig_core.solver.perfect import Solution
from pig_core.solver.turn import Graph, Node, Turn
from pig_core.solver.wipes import Vector, settle
from pig_core.solver.work import NATIVE, Unsolvable, Work, finish, require_known
from pig_core.watched import Watcher

# Every turn's endings are kept, which takes more memory than solving.
LIMITS = NATIVE._replace(target=500)
_FIELDS = {"score", "opponent_score", "turn_total", "target", "previous", "variant"}

Start = tuple[int, int, int]  # of a turn: which strategy, its score, the other's score


class Ending(NamedTuple):
    """How a turn ends, as chances."""

    win: float
    stay: float  # with the same scores
    wipe: float
    holds: dict[Start, float]


def duel(
    first: Strategy | Solution, second: Strategy | Solution, variant: Variant, target: int
) -> Work[tuple[float, float]]:
    """The chance that `first` wins when it starts, and when it does not."""
    if target > LIMITS.target:
        raise Unsolvable(f"the winning score is above {LIMITS.target}")
    sides = _Side(first, variant, target), _Side(second, variant, target)
    endings: dict[Start, Ending] = {}
    waiting = [(0, 0, 0), (1, 0, 0)]
    while waiting:
        start = waiting.pop()
        if start not in endings:
            endings[start] = sides[start[0]].ending(start)
            waiting += _following(start, endings[start])
            yield 0.8 * len(endings) / (2 * target**2)
    _require_an_end(endings)

    order = sorted(endings, key=lambda start: -start[1] - start[2])
    after_wipes = sorted({_wiped(start) for start, ending in endings.items() if ending.wipe})
    wins: dict[Start, float] = {}

    def sweep(guess: Vector, _error: float) -> Work[Vector]:
        guessed = dict(zip(after_wipes, guess, strict=True))

        def leaving(start: Start) -> tuple[float, float]:
            """The chance to leave these scores, and the chance to leave them and win."""
            if start not in endings:
                return 1.0, 0.0
            win, _, wipe, holds = endings[start]
            won = win + sum(chance * (1 - wins[then]) for then, chance in holds.items())
            won += wipe and wipe * (1 - guessed[_wiped(start)])
            return win + wipe + sum(holds.values()), won

        for start in order:
            (i_leave, i_win), (they_leave, they_win) = leaving(start), leaving(_swapped(start))
            stay = endings[start].stay
            wins[start] = (i_win + stay * (they_leave - they_win)) / (i_leave + stay * they_leave)
        yield 1.0
        return [wins[start] for start in after_wipes]

    for done in settle(sweep, [0.5] * len(after_wipes)):
        yield 0.8 + 0.2 * done
    return wins[0, 0, 0], 1 - wins[1, 0, 0]


def _swapped(start: Start) -> Start:
    return 1 - start[0], start[2], start[1]


def _wiped(start: Start) -> Start:
    return 1 - start[0], start[2], 0


def _following(start: Start, ending: Ending) -> list[Start]:
    others = (ending.stay, _swapped(start)), (ending.wipe, _wiped(start))
    return [*ending.holds, *(then for chance, then in others if chance)]


def _require_an_end(endings: dict[Start, Ending]) -> None:
    leading_to = defaultdict(list)
    for start, ending in endings.items():
        for then in _following(start, ending):
            leading_to[then].append(start)
    stuck = set(endings)
    waiting = [start for start, ending in endings.items() if ending.win]
    while waiting:
        start = waiting.pop()
        if start in stuck:
            stuck.remove(start)
            waiting += leading_to[start]
    if stuck:
        _, mine, theirs = min(stuck)
        raise Unsolvable(f"from {mine} to {theirs} these two can never finish the game")


class _ReadsPrevious(Exception):
    """So one position can no longer stand for many previous rolls."""


class _Side:
    def __init__(self, player: Strategy | Solution, variant: Variant, target: int) -> None:
        self.player, self.variant, self.target = player, variant, target
        if not isinstance(player, Solution):
            self.watcher = Watcher(partial(ask, player))
        self.graph = self._graph(keep_faces=False)

    def _graph(self, keep_faces: bool) -> Graph:
        self.turn = turn = Turn(self.variant, keep_faces)
        return finish(turn.graph(finish(turn.node(None, 0)), self.target, LIMITS))

    def ending(self, start: Start) -> Ending:
        try:
            return self._play_turn(*start)
        except _ReadsPrevious:
            self.graph = self._graph(keep_faces=True)
            return self._play_turn(*start)

    def _play_turn(self, side: int, mine: int, theirs: int) -> Ending:
        win = stay = wipe = 0.0
        holds: dict[Start, float] = defaultdict(float)
        free: dict[Node, float] = defaultdict(float, {next(iter(self.graph)): 1.0})
        forced: dict[Node, float] = defaultdict(float)
        for node, branches in self.graph.items():
            rolling, choosing = forced.pop(node, 0.0), free.pop(node, 0.0)
            if choosing and self._rolls(node, mine, theirs):
                rolling += choosing
            elif choosing:
                holds[1 - side, theirs, mine + node.total] += choosing
            if rolling:
                stay += rolling * branches.bust
                wipe += rolling * branches.wipe
                for chance, child, must_roll in branches.onward:
                    if must_roll or mine + child.total < self.target:
                        (forced if must_roll else free)[child] += rolling * chance
                    else:
                        win += rolling * chance
            if not (free or forced):
                break
        stay += holds.pop((1 - side, theirs, mine), 0.0)
        return Ending(win, stay, wipe, holds) if mine else Ending(win, stay + wipe, 0.0, holds)

    def _rolls(self, node: Node, mine: int, theirs: int) -> bool:
        previous = self.turn.examples[node]
        if isinstance(self.player, Solution):
            game = Game(self.variant, self.target, (mine, theirs), 0, node.total, previous or ())
            return self.player.chances(game).says_roll(game)
        position = Position(mine, theirs, node.total, self.target, previous, self.variant)
        rolls = self.watcher.ask(position)
        require_known(self.watcher.read, _FIELDS, "position")
        if "previous" in self.watcher.read and not self.turn.keep_faces:
            raise _ReadsPrevious
        return rolls
