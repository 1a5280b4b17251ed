"""Solve a rule set exactly, by running the steps. docs/computer.md works through an example."""

from array import array
from math import ceil

from pig_core.game import init
from pig_core.odds.limits import NATIVE, Limits, TooLarge
from pig_core.rules import Variant
from pig_core.solver.step1_ask.terms import Scores
from pig_core.solver.step2_draw.turns import Turns
from pig_core.solver.step3_fill.assumptions import require_usual_engine
from pig_core.solver.step3_fill.fill import fill_tables
from pig_core.solver.step3_fill.layout import Layout, LeadLayout, Phases
from pig_core.solver.step3_fill.puzzle import Puzzle
from pig_core.solver.step4_answer.solution import Solution
from pig_core.solver.stored import TableStore, pack, path_of, unpack
from pig_core.work import Work, finish, part

_GROWTH = 1.2  # of the top score, from one try to the next
_AGREEMENT = 2e-7  # between two tries
_LONG_SHOT = 0.05  # the chance of a lucky turn
_SHARE_OF_PREPARING = 0.25  # in the time taken, where each pair of scores has a turn of its own


def solve(variant: str | Variant, target: int | None = None) -> Solution:
    """Solve a rule set. Ask the result for `first_player_wins`, or for `chances(game)`."""
    game = init(variant, target)
    return finish(load_or_solve(game.variant, game.target))


def load_or_solve(
    variant: Variant, target: int, limits: Limits = NATIVE, store: TableStore | None = None
) -> Work[Solution]:
    turns = Turns(variant, target, limits)
    if store and (loaded := (yield from _load_by_known_key(turns, store))):
        return loaded
    if not variant.ending:
        return (yield from _solve(prepare(turns), store))
    # With an ending, scores have no limit. So cut them higher and higher, until it stops mattering.
    done = 0.35
    solution = yield from part(_solve(prepare(turns), store), 0, done)
    while True:
        last, then = solution, done + (1 - done) * 0.8
        higher = _puzzle(turns, ceil(last.layout.top * _GROWTH))
        solution = yield from part(_solve(higher, store), done, then)
        if abs(solution.first_player_wins - last.first_player_wins) < _AGREEMENT:
            return solution
        done = then


def prepare(turns: Turns) -> Work[Puzzle]:
    """Steps 1 and 2. Only a game with an ending can still prove too large after this."""
    if turns.target > turns.limits.target:
        raise TooLarge(f"the winning score is above {turns.limits.target}")
    growth = _GROWTH if turns.variant.ending else 1
    puzzle = yield from _puzzle(turns, (yield from _first_top(turns)), growth)
    yield from require_usual_engine(turns.variant, turns.target)
    return puzzle


def _load_by_known_key(turns: Turns, store: TableStore) -> Work[Solution | None]:
    """Working a key out takes steps 1 and 2, which can be most of the time."""
    key = store.keys.get((turns.variant, turns.target))
    if not key:
        return None
    layout = yield from _layout(turns, top=int(key.rpartition("-")[2]))
    values = unpack(key, (yield from store.load(path_of(store, key))))
    return Solution(turns, layout, key, values) if values else None


def _first_top(turns: Turns) -> Work[int]:
    """A guess at the highest score that matters, from what one lucky turn can bring."""
    phases = Phases(turns.variant.ending, turns.target)
    if not phases.ending:
        return turns.target
    lucky, chance = 8, 1.0
    while chance > _LONG_SHOT:
        lucky = ceil(lucky * _GROWTH)
        if lucky > turns.limits.target:
            raise TooLarge("a single turn can score too much, or go on for ever")
        graph = (yield from turns.at(Scores(0, 0), lucky)).graph
        reached = zip(graph.nodes, graph.chance_to_reach, strict=True)
        chance = sum(reach for node, reach in reached if node.is_leaf)
    # These shares only save tries, and were found by trial. The result does not depend on them.
    if phases.rounds:
        return ceil(lucky * (1 + 0.35 * phases.rounds))
    return turns.target + ceil(0.7 * lucky)


def _layout(turns: Turns, top: int) -> Work[Layout]:
    phases = Phases(turns.variant.ending, turns.target)
    if top > 2 * turns.limits.target:
        raise TooLarge("its scores can run too high")
    if phases.rounds and not turns.variant.on_hold:
        yield from turns.at(Scores(0, 0), 2 * top)
        if turns.shared and turns.shared.bound >= 2 * top and turns.shared.only_busts:
            return LeadLayout(phases, top)
    yield from turns.at(Scores(0, 0), top)
    return Layout(phases, top)


def _puzzle(turns: Turns, top: int, growth: float = 1) -> Work[Puzzle]:
    puzzle = Puzzle(turns, (yield from _layout(turns, top)), growth)
    yield from puzzle.prepare()
    return puzzle


def _solve(preparing: Work[Puzzle], store: TableStore | None) -> Work[Solution]:
    """Steps 1 to 3, unless the result of the last is stored."""
    puzzle = yield from part(preparing, 0, _SHARE_OF_PREPARING)
    key, done = puzzle.key, 0 if puzzle.turns.shared else _SHARE_OF_PREPARING
    if store and (values := unpack(key, (yield from store.load(path_of(store, key))))):
        return Solution(puzzle.turns, puzzle.layout, key, values)
    values = array("f", (yield from part(fill_tables(puzzle), done, 1)))
    yield 1.0
    if store:
        store.keep(path_of(store, key), pack(key, values))
    return Solution(puzzle.turns, puzzle.layout, key, values)
