"""Solve natively: the tables that a site is published with, and the `solve` and `duel` commands."""

import contextlib
import json
import sys
import time
from collections.abc import Callable

from pig_core import VARIANTS, Game, init, read_target
from pig_core.lookahead import has_target
from pig_core.odds.limits import IN_PAGE, NATIVE, Limits, Unsolvable
from pig_core.odds.ranking import Standing, against_perfect, as_csv, as_rows, ranked
from pig_core.players import PERFECT, STRATEGIES, Strategy
from pig_core.progress import Progress
from pig_core.rules import Variant
from pig_core.solver.perfect import load_or_solve
from pig_core.solver.step4_answer.duel import LIMITS, duel
from pig_core.solver.step4_answer.sides import BestSide
from pig_core.solver.step4_answer.solution import Solution
from pig_core.solver.stored import path_of
from pig_core.work import T, Work, finish
from pig_game.menu import Menu
from pig_game.project import Files, Problem, cache_folder, explained, solver_version
from pig_game.watchdog import watchdog


class _Disk:
    """Tables in the cache folder. Without one, solving is only slower."""

    def __init__(self, enabled: bool = True) -> None:
        self.version, self.enabled = solver_version(), enabled
        self.keys: dict[tuple[Variant, int], str] = {}
        self.used: Files = {}

    def load(self, path: str) -> Work[bytes]:
        yield 0.0
        with contextlib.suppress(OSError):
            self.used[path] = (cache_folder() / path).read_bytes() if self.enabled else b""
        return self.used.get(path, b"")

    def keep(self, path: str, tables: bytes) -> None:
        self.used[path], file = tables, cache_folder() / path
        if self.enabled:
            with contextlib.suppress(OSError):
                file.parent.mkdir(parents=True, exist_ok=True)
                file.write_bytes(tables)


def published_tables() -> tuple[Files, dict[str, str]]:
    """The files, and the key of each rule set's table by its id."""
    tables: Files = {}
    keys = {}
    for variant in VARIANTS.values():
        try:
            solution = _solve(init(variant), IN_PAGE, disk := _Disk())
            keys[variant.id] = solution.key
            tables[path_of(disk, solution.key)] = disk.used[path_of(disk, solution.key)]
        except Unsolvable as why:
            print(f"The computer will play {variant.id} approximately, as {why}.")
    return tables, keys


def print_solution(name: str, target: str | None, as_json: bool, use_cache: bool) -> None:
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
        print(f"{_title(game)}: the first player wins {chance:.4%}")


def print_duel(a: str, b: str, name: str, target: str | None, as_json: bool) -> None:
    game = _game(name, target)
    _require_strategies([a, b])
    try:
        players: dict[str, Strategy | Solution] = {
            player: _solve(game, LIMITS, _Disk()) if player == PERFECT else STRATEGIES[player]
            for player in {a, b}
        }
        first, second = _run(duel(players[a], players[b], game.variant, game.target), game)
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
        solution = _solve(game, LIMITS, _Disk())
    except Unsolvable as why:
        raise Problem(f"{name} can't be solved exactly: {why}.") from None
    best, standings, faulty = BestSide(solution), [], menu["faulty_strategies"]

    def word(error: Exception, player: Strategy) -> str:
        return str(explained(error, player)).partition("\n")[0]

    for each in dict.fromkeys(names):
        if each == PERFECT:
            standings.append(
                Standing(each, solution.first_player_wins, 1 - solution.first_player_wins)
            )
        elif each in faulty:
            standings.append(Standing(each, trouble=faulty[each].partition("\n")[0]))
        else:
            standing = _run(against_perfect(STRATEGIES[each], best, solution.turns, word), game)
            standings.append(standing._replace(hint=menu["hints"].get(each, "")))
    if form == "csv":
        # Excel needs the mark that utf-8-sig puts first. Plain ASCII goes without, for scripts.
        text = as_csv(standings)
        sys.stdout.buffer.write(text.encode("ascii" if text.isascii() else "utf-8-sig"))
    elif form == "json":
        rows = [{"rank": rank, **each._asdict()} for rank, each in ranked(standings)]
        print(json.dumps({"variant": name, "target": game.target, "ranking": rows}))
    else:
        print(f"{_title(game)}, against perfect play")
        width = max(len(each) for each in [*names, "Strategy"])
        for rank, who, *rest in as_rows(standings):
            print(f"{rank:>4}  {who:{width}}", *(f"{cell:>9}" for cell in rest))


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


def _solve(game: Game, limits: Limits, disk: _Disk) -> Solution:
    return _run(load_or_solve(game.variant, game.target, limits, disk), game)


def _title(game: Game) -> str:
    if has_target(game.variant):
        return f"{game.variant.title} to {game.target}"
    return game.variant.title


def _run(work: Work[T], game: Game) -> T:
    try:
        with watchdog(), contextlib.redirect_stdout(None):  # a rule may print
            return finish(work, _progress(_title(game)))
    except (Unsolvable, Problem):
        raise
    except Exception as error:
        raise explained(error, game.variant.rule) from None


def _progress(label: str) -> Callable[[float], None]:
    """A line on stderr every two seconds, so that short runs print none."""
    progress, due = Progress(time.monotonic), 2.0

    def report(done: float) -> None:
        nonlocal due
        progress.note(done)
        if progress.seconds > due:
            due = progress.seconds + 2
            print(f"Working on {label}: {progress}", file=sys.stderr)

    return report
