"""Solve natively: the tables that a site is published with, and the `solve` and `duel` commands."""

import contextlib
import json
import sys
import time
from collections.abc import Callable

from pig_core import VARIANTS, Game, init
from pig_core.players import PERFECT, STRATEGIES, Position, Strategy, ask
from pig_core.solver.duel import LIMITS, duel
from pig_core.solver.perfect import Solution
from pig_core.solver.tables import load_or_solve
from pig_core.solver.work import IN_PAGE, NATIVE, Limits, T, Unsolvable, Work, finish
from pig_game.project import Files, Problem, cache_folder, explained, solver_version


class _Disk:
    """Tables in the cache folder. Without one, solving is only slower."""

    def __init__(self, enabled: bool = True) -> None:
        self.version, self.enabled = solver_version(), enabled
        self.used: Files = {}

    def load(self, path: str) -> Work[bytes]:
        yield 0.0
        with contextlib.suppress(OSError):
            self.used[path] = (cache_folder() / path).read_bytes() if self.enabled else b""
        return self.used.get(path, b"")

    def keep(self, path: str, table: bytes) -> None:
        self.used[path], file = table, cache_folder() / path
        if self.enabled:
            with contextlib.suppress(OSError):
                file.parent.mkdir(parents=True, exist_ok=True)
                file.write_bytes(table)


def published_tables() -> Files:
    tables: Files = {}
    for variant in VARIANTS.values():
        try:
            _solve(init(variant), IN_PAGE, disk := _Disk())
            tables |= disk.used
        except Unsolvable as why:
            print(f"The computer will play {variant.id} approximately, as {why}.")
    return tables


def print_solution(name: str, target: int | None, as_json: bool, use_cache: bool) -> None:
    game = _game(name, target)
    try:
        chance = _solve(game, NATIVE, _Disk(use_cache)).first_player_wins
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
            player: _solve(game, LIMITS, _Disk()) if player == PERFECT else _blamable(player)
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


def _solve(game: Game, limits: Limits, disk: _Disk) -> Solution:
    return _run(load_or_solve(game.variant, game.target, limits, disk), game)


def _blamable(name: str) -> Strategy:
    """So that its errors are not taken for the rule's, or the other strategy's."""

    def player(position: Position) -> bool:
        try:
            return ask(STRATEGIES[name], position)
        except Exception as error:
            raise explained(error, STRATEGIES[name]) from None

    return player


def _run(work: Work[T], game: Game) -> T:
    try:
        with contextlib.redirect_stdout(None):  # a rule may print
            return finish(work, _progress(f"{game.variant.title} to {game.target}"))
    except (Unsolvable, Problem):
        raise
    except Exception as error:
        raise explained(error, game.variant.rule) from None


def _progress(label: str) -> Callable[[float], None]:
    """A line on stderr every two seconds, so that short runs print none."""
    due = time.monotonic() + 2

    def report(done: float) -> None:
        nonlocal due
        if time.monotonic() > due:
            due = time.monotonic() + 2
            print(f"Working on {label}: {done:.0%}", file=sys.stderr)

    return report
