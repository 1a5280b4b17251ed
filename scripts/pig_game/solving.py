"""Solve natively: the tables that a site is published with, and the `solve` and `duel` commands."""

import contextlib
import json
import sys
import time
from collections.abc import Callable

from pig_core import VARIANTS, Game, init
from pig_core.players import PERFECT, STRATEGIES, Position, Strategy, ask
from pig_core.solver.duel import LIMITS, duel
from pig_core.solver.perfect import Puzzle, Solution, fits, pose, tabulate
from pig_core.solver.work import IN_PAGE, NATIVE, Limits, T, Unsolvable, Work, finish
from pig_game.common import Files, Problem, cache_folder, solver_version
from pig_game.mistakes import explain


def published_tables() -> Files:
    tables = {}
    for variant in VARIANTS.values():
        try:
            puzzle, table = _solve(init(variant), IN_PAGE)
            tables[_path(puzzle)] = table
        except Unsolvable as why:
            print(f"The computer will play {variant.id} approximately, as {why}.")
    return tables


def print_solution(name: str, target: int | None, as_json: bool, use_cache: bool) -> None:
    game = _game(name, target)
    try:
        chance = Solution(*_solve(game, NATIVE, use_cache)).first_player_wins
    except Unsolvable as why:
        raise Problem(f"{name} can't be solved exactly: {why}.") from None
    if as_json:
        print(
            json.dumps(
                {"variant": name, "target": game.target, "first_player_wins": round(chance, 7)}
            )
        )
    else:
        print(f"{game.variant.title} to {game.target}: the first player wins {chance:.4%}")


def print_duel(a: str, b: str, name: str, target: int | None, as_json: bool) -> None:
    game = _game(name, target)
    for player in a, b:
        if player not in (known := [*STRATEGIES, PERFECT]):
            raise Problem(f"There is no strategy {player!r}. Choose from {', '.join(known)}.")
    try:
        players: dict[str, Strategy | Solution] = {
            player: Solution(*_solve(game, LIMITS)) if player == PERFECT else _blamable(player)
            for player in {a, b}
        }
        first, second = _run(duel(players[a], players[b], game.variant, game.target), game)
    except Unsolvable as why:
        raise Problem(f"No result for {a} against {b}: {why}.") from None
    if as_json:
        rates = {"a_wins_going_first": round(first, 7), "a_wins_going_second": round(second, 7)}
        print(json.dumps({"variant": name, "target": game.target, "a": a, "b": b, **rates}))
    else:
        print(f"{game.variant.title} to {game.target}")
        print(f"{a} starts: {a} wins {first:.4%}, {b} wins {1 - first:.4%}")
        print(f"{b} starts: {a} wins {second:.4%}, {b} wins {1 - second:.4%}")


def _game(name: str, target: int | None) -> Game:
    try:
        return init(name, target)
    except ValueError as error:
        raise Problem(str(error)) from None


def _path(puzzle: Puzzle) -> str:
    return f"tables/{solver_version()}-{puzzle.key}.bin"


def _solve(game: Game, limits: Limits, use_cache: bool = True) -> tuple[Puzzle, bytes]:
    puzzle = _run(pose(game.variant, game.target, limits), game)
    file = cache_folder() / _path(puzzle)
    with contextlib.suppress(OSError):
        if use_cache and fits(puzzle, table := file.read_bytes()):
            return puzzle, table
    table = _run(tabulate(puzzle), game)
    if use_cache:
        with contextlib.suppress(OSError):  # without a cache it is only slower
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(table)
    return puzzle, table


def _blamable(name: str) -> Strategy:
    """So that its errors are not taken for the rule's, or the other strategy's."""

    def player(position: Position) -> bool:
        try:
            return ask(STRATEGIES[name], position)
        except Exception as error:
            raise explain(error, STRATEGIES[name]) from None

    return player


def _run(work: Work[T], game: Game) -> T:
    try:
        with contextlib.redirect_stdout(None):  # a rule may print
            return finish(work, _progress(f"{game.variant.title} to {game.target}"))
    except (Unsolvable, Problem):
        raise
    except Exception as error:
        raise explain(error, game.variant.rule) from None


def _progress(label: str) -> Callable[[float], None]:
    """A line on stderr every two seconds, so that short runs print none."""
    due = time.monotonic() + 2

    def report(done: float) -> None:
        nonlocal due
        if time.monotonic() > due:
            due = time.monotonic() + 2
            print(f"Working on {label}: {done:.0%}", file=sys.stderr)

    return report
