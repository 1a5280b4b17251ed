"""Run the solver on this machine: for a published site, and for the `solve` and `duel` commands."""

import contextlib
import json
import os
import sys
import time
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from pig_core import VARIANTS, Game, init, read_target
from pig_core.lookahead import has_target
from pig_core.odds.limits import IN_PAGE, NATIVE, Limits, Unsolvable
from pig_core.odds.ranking import Standing, as_csv, as_rows, ranked
from pig_core.odds.solution import Solution
from pig_core.odds.stored import StoredChances, solution_name
from pig_core.players import PERFECT, STRATEGIES
from pig_game.menu import Menu
from pig_game.pip import require
from pig_game.project import Files, Problem, cache_folder, core_version, explained
from pig_game.watchdog import watchdog

if TYPE_CHECKING:
    from pig_core.solver.solver import Solver


def published_solutions(ids: list[str]) -> Files:
    """Solve each of these rule sets at its own target, and return the packed results by name."""
    solutions: Files = {}
    for variant in (VARIANTS[id] for id in ids):
        try:
            solution = _solution(init(variant), IN_PAGE, use_cache=True)
            solutions[solution_name(variant.id, variant.target)] = solution.stored.packed
        except Unsolvable as why:
            print(f"The computer will play {variant.id} for points alone, as {why}.")
    return solutions


def print_solution(name: str, target: str | None, as_json: bool, use_cache: bool) -> None:
    game = _game(name, target)
    try:
        with contextlib.redirect_stdout(None):  # a rule may print
            chance = _solution(game, NATIVE, use_cache).first_player_wins
    except Unsolvable as why:
        raise Problem(f"{name} can't be solved exactly: {why}.") from None
    if as_json:
        result = {"variant": name, "target": game.target, "first_player_wins": round(chance, 7)}
        print(json.dumps(result))
    else:
        print(f"{_title(game)}: the first player wins {chance:.4%}")


def print_duel(a: str, b: str, name: str, target: str | None, as_json: bool) -> None:
    game = _game(name, target)
    _require_strategies([a, b])
    try:
        with _solving(game, NATIVE) as solver:
            first, second = solver.duel(STRATEGIES.get(a), STRATEGIES.get(b))
    except Unsolvable as why:
        raise Problem(f"No result for {a} against {b}: {why}.") from None
    if as_json:
        rates = {"a_wins_going_first": round(first, 7), "a_wins_going_second": round(second, 7)}
        print(json.dumps({"variant": name, "target": game.target, "a": a, "b": b, **rates}))
    else:
        print(_title(game))
        print(f"{a} starts: {a} wins {first:.4%}, {b} wins {1 - first:.4%}")
        print(f"{b} starts: {a} wins {second:.4%}, {b} wins {1 - second:.4%}")


def print_ranking(names: list[str], menu: Menu, name: str, target: str | None, form: str) -> None:
    game = _game(name, target)
    _require_strategies(names)
    try:
        with _solving(game, NATIVE) as solver:
            solver.solution()
            standings = [_standing(each, solver, menu) for each in dict.fromkeys(names)]
    except Unsolvable as why:
        raise Problem(f"{name} can't be solved exactly: {why}.") from None
    if form == "csv":
        # Excel needs the mark that utf-8-sig puts first. Plain ASCII goes without, for scripts.
        shown_target = game.target if has_target(game.variant) else None
        text = as_csv(standings, game.variant.title, shown_target)
        sys.stdout.buffer.write(text.encode("ascii" if text.isascii() else "utf-8-sig"))
    elif form == "json":
        rows = [{"rank": rank, **each._asdict()} for rank, each in ranked(standings)]
        print(json.dumps({"variant": name, "target": game.target, "ranking": rows}))
    else:
        print(f"{_title(game)}, against perfect play")
        width = max(len(each) for each in [*names, "Strategy"])
        for rank, who, *rest in as_rows(standings):
            print(f"{rank:>4}  {who:{width}}", *(f"{cell:>9}" for cell in rest))


def _standing(name: str, solver: "Solver", menu: Menu) -> Standing:
    trouble = menu["faulty_strategies"].get(name, "")
    try:
        if not trouble:
            rates = solver.duel(STRATEGIES.get(name), None)
            return Standing(name, *rates, hint=menu["hints"].get(name, ""))
    except Unsolvable as why:
        trouble = str(why)
    except Exception as error:
        trouble = str(explained(error, STRATEGIES.get(name)))
    return Standing(name, trouble=trouble.partition("\n")[0])


def _require_strategies(names: list[str]) -> None:
    for player in names:
        if player not in (known := [*STRATEGIES, PERFECT]):
            raise Problem(f"There is no strategy {player!r}. Choose from {', '.join(known)}.")


def _game(name: str, target: str | None) -> Game:
    number, why = read_target(target or "", 0)
    if target is not None and not number:
        raise Problem(f"target must be a whole number from 1 to 1,000,000: {why or 'it is empty'}.")
    try:
        return init(name, number or None)
    except ValueError as error:
        raise Problem(str(error)) from None


def _solution(game: Game, limits: Limits, use_cache: bool) -> Solution:
    """Solve a game, or read its solution from the cache. A broken cache only costs time."""
    where = "page" if limits is IN_PAGE else "native"
    name = f"{core_version()}-{where}-{solution_name(game.variant.id, game.target)}"
    file = cache_folder() / "solutions" / name
    if use_cache:
        with contextlib.suppress(OSError, ValueError):
            return Solution(game.variant, game.target, StoredChances(file.read_bytes()))
    with _solving(game, limits) as solver:
        solution = solver.solution()
    if use_cache:
        with contextlib.suppress(OSError):
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(solution.stored.packed)
    return solution


def _title(game: Game) -> str:
    return game.variant.title + (f" to {game.target}" if has_target(game.variant) else "")


@contextlib.contextmanager
def _solving(game: Game, limits: Limits) -> Iterator["Solver"]:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # on arrays this small, more only wait
    require("numpy")
    from pig_core.solver.solver import Solver

    try:
        with watchdog(), contextlib.redirect_stdout(None):  # a rule may print
            solver = Solver(game.variant, game.target, limits)
            solver.progress = _progress(_title(game))
            yield solver
    except (Unsolvable, Problem):
        raise
    except Exception as error:
        raise explained(error, game.variant.rule) from None


def _progress(label: str) -> Callable[[float], None]:
    """Make a function that prints the progress every two seconds, so short runs print none."""
    due = time.monotonic() + 2

    def report(done: float) -> None:
        nonlocal due
        if time.monotonic() > due:
            due = time.monotonic() + 2
            print(f"Working on {label}: {min(done, 0.99):.0%}", file=sys.stderr)

    return report
