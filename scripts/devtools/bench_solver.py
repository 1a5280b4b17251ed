"""Benchmarks of the solver, natively. Each yields rows of measure, result and target."""

import ast
import re
import tracemalloc
from functools import partial
from statistics import median
from typing import Any
from unittest.mock import patch

import pig_core
from devtools.bench_native import Rows, seconds
from pig_core import VARIANTS
from pig_core.check.checker import check
from pig_core.players import STRATEGIES
from pig_core.rules import Variant
from pig_core.solver import solve
from pig_core.solver.approximate.estimate import estimate
from pig_core.solver.step4_answer.duel import duel
from pig_core.work import finish
from pig_game.project import ROOT

_WIDER = {
    **dict.fromkeys(["catch_up", "on_the_board", "three_rolls", "three_sixes"], "20×"),
    **dict.fromkeys(["gift", "highway_pig", "halving"], "200×"),
}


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
    jobs = lambda: _textbook_sweep(wins), lambda: solve("classic"), lambda: solve("two_sixes")
    rounds = [[seconds(job) for job in jobs] for _ in range(9)]
    sweep, classic, two_sixes = map(median, zip(*rounds, strict=True))
    result = f"{classic / sweep:.2f}× ({classic:.2f} s against {sweep:.2f} s)"
    yield "solving Classic to 100, against one textbook sweep", result, "0.75×"
    result = f"{two_sixes / classic:.1f}× ({two_sixes:.2f} s)"
    yield "solving Pig 2.0 to 100, against Classic", result, "15×"
    variants = VARIANTS | defined_by("\n".join(cookbook()))[0]
    for name, target in _WIDER.items():
        # Classic is timed on both sides of it, as a machine's speed drifts.
        around = [partial(solve, "classic")] * 4
        times = list(map(seconds, [*around, partial(solve, variants[name], 100), *around]))
        took, classic = times.pop(4), median(times)
        yield (
            f"solving `{name}` to 100, against Classic",
            f"{took / classic:.0f}× ({took:.1f} s)",
            target,
        )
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
    for name in "classic", "two_sixes", "two_dice", "snake_eyes", "big_pig", "hot_doubles":
        variant, perfect = VARIANTS[name], solve(name, 100)
        players = finish(estimate(variant, 100)), STRATEGIES["steady"]
        ours, steady = (sum(finish(duel(each, perfect, variant, 100))) / 2 for each in players)
        result = f"{ours:.1%}, where `steady` wins {steady:.1%}"
        yield f"the approximation against perfect play, `{name}` to 100", result, "48.5%"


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


def _peak_memory(target: int) -> int:
    tracemalloc.start()
    solve("classic", target)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak
