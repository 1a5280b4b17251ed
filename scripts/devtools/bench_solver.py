"""Benchmarks of the solver, natively. Each yields rows of measure, result and target."""

import ast
import re
import shutil
import subprocess
import sys
import tempfile
import tracemalloc
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import mean, median
from typing import Any
from unittest.mock import patch

import pig_core
from devtools.bench_native import Rows, seconds
from pig_core import VARIANTS
from pig_core.check.checker import check
from pig_core.lookahead import has_target
from pig_core.players import STRATEGIES
from pig_core.rules import Variant
from pig_core.solver import solve
from pig_core.solver.approximate.estimate import estimate
from pig_core.solver.step4_answer.duel import duel
from pig_core.work import finish
from pig_game.project import ROOT, Problem

# The rule set, its target, and the most units that solving it may take.
_OTHERS = [
    ("two_sixes", 100, 15),
    ("highway_pig", 50, 15),
    *((name, 100, 25) for name in ("penalty", "empties", "near_the_end", "two_safe_rolls")),
    *((name, 100, 25) for name in ("second_chance", "catch_up", "on_the_board", "gift")),
    *((name, 100, 25) for name in ("three_sixes", "halving", "last_word", "fair_pig")),
    ("five_rounds", 100, 25),
    ("bumper", 50, 25),
    ("skunk", 100, 200),
]
_YARDSTICK = "d4e48b1"  # the release whose time for Classic is one unit
_TIME_CLASSIC = """
from timeit import timeit
from pig_core.solver import solve
print(timeit(lambda: solve("classic"), "import gc; gc.enable()", number=3) / 3)
"""


def cookbook() -> list[str]:
    return re.findall(r"(?s)```python\n(.*?)```", (ROOT / "docs/cookbook.md").read_text("utf-8"))


def defined_by(text: str) -> tuple[dict[str, Variant], dict[str, Any]]:
    with patch.dict(VARIANTS, clear=True), patch.dict(STRATEGIES, clear=True):
        exec(text, dict(vars(pig_core)))
        return dict(VARIANTS), dict(STRATEGIES)


def checked(text: str) -> None:
    finish(check({"": ast.parse(text)}, defined_by(text)[0].values(), ()))


def solver() -> Rows:
    wins = [[[0.0] * (100 - mine) for _ in range(100)] for mine in range(100)]
    sweep = partial(_textbook_sweep, wins)
    rounds = [[seconds(sweep), seconds(partial(solve, "classic"))] for _ in range(9)]
    textbook, classic = map(median, zip(*rounds, strict=True))
    result = f"{classic / textbook:.2f}× ({classic:.2f} s against {textbook:.2f} s)"
    yield "solving Classic to 100, against one textbook sweep", result, "0.5×"
    variants = VARIANTS | defined_by("\n".join(cookbook()))[0]
    with tempfile.TemporaryDirectory() as folder:
        _unpack_the_yardstick(folder)
        for name, to, most in _OTHERS:
            units, took = _in_units(partial(solve, variants[name], to), folder)
            game = f"`{name}` to {to}" if has_target(variants[name]) else f"`{name}`"
            yield f"solving {game}", f"{units:.0f} units ({took:.1f} s)", f"{most} units"
    yield "peak memory of a process that solves `skunk`", _process_memory("skunk"), "300 MB"
    for name, target in ("classic", "2×"), ("hot_doubles", "3.5×"):
        solving = median(seconds(partial(solve, name)) for _ in range(3))
        work = duel(solve(name), STRATEGIES["steady"], VARIANTS[name], 100)
        took = seconds(partial(finish, work))
        result = f"{took / solving:.1f}× ({took:.2f} s)"
        yield f"perfect against `steady` in `{name}`, against solving it", result, target
    small, large = _peak_memory(100), _peak_memory(200)
    result = f"{large / small:.1f}× ({large / 1e6:.1f} MB against {small / 1e6:.1f} MB)"
    yield "solver's peak memory, Classic to 200 against 100", result, "4×, where a cube is 8×"


def approximation() -> Rows:
    variants = VARIANTS | defined_by("\n".join(cookbook()))[0]
    names = "classic", "two_sixes", "two_dice", "snake_eyes", "big_pig", "hot_doubles"
    for name in *names, "last_word", "fair_pig", "skunk":
        variant, perfect = variants[name], solve(variants[name], 100)
        players = finish(estimate(variant, 100)), STRATEGIES["steady"]
        ours, steady = (sum(finish(duel(each, perfect, variant, 100))) / 2 for each in players)
        result = f"{ours:.1%}, where `steady` wins {steady:.1%}"
        least = "47%" if variant.ending else "48.5%"
        yield f"the approximation against perfect play, `{name}`", result, least


def _unpack_the_yardstick(folder: str) -> None:
    archive = Path(folder, "release.zip")
    if subprocess.call(["git", "archive", "-o", archive, _YARDSTICK, "pig_core"], cwd=ROOT):
        raise Problem(f"This benchmark needs a clone whose history has commit {_YARDSTICK}.")
    shutil.unpack_archive(archive, folder)


def _in_units(job: Callable[[], object], yardstick: str) -> tuple[float, float]:
    """And in seconds. A unit is timed before and after each run, as a machine's speed drifts."""

    def unit() -> float:
        return float(subprocess.check_output([sys.executable, "-c", _TIME_CLASSIC], cwd=yardstick))

    units, times = [unit()], []
    for _ in range(3):
        times.append(seconds(job))
        units.append(unit())
    return mean(times) / mean(units), mean(times)


def _textbook_sweep(wins: list[list[list[float]]]) -> float:
    """One pass of value iteration over Classic's 505,000 states, with no calls to slow it down."""
    change = 0.0
    for mine in range(100):
        for theirs in range(100):
            turn, opponent, need = wins[mine][theirs], wins[theirs], 100 - mine
            for total in range(need):
                rolling = 1 - opponent[mine][0]
                for face in range(2, 7):
                    rolling += turn[total + face] if total + face < need else 1.0
                value = max(rolling / 6, 1 - opponent[mine + total][0])
                change = max(change, abs(value - turn[total]))
                turn[total] = value
    return change


def _process_memory(name: str) -> str:
    """As Linux counts it."""
    script = f"from pig_core.solver import solve; solve({name!r})"
    script += "; print(open('/proc/self/status').read())"
    done = subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True, text=True)
    found = re.search(r"VmHWM:\s*(\d+) kB", done.stdout)
    return f"{int(found[1]) / 1000:.0f} MB" if found else "not measured"


def _peak_memory(target: int) -> int:
    tracemalloc.start()
    solve("classic", target)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak
