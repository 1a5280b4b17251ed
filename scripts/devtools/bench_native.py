"""Benchmarks that need no browser. Each yields rows of measure, result and target."""

import re
import shutil
import subprocess
import sys
import tempfile
import time
import tracemalloc
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import median
from urllib.request import urlopen

from pig_core.solver import solve
from pig_game.project import ROOT

Rows = Iterator[tuple[str, str, str]]

_LARGEST_DICE = """

@variant("Largest", dice=4, sides=20)
def largest(roll):
    return BUST if 1 in roll.faces or roll.faces == roll.previous else add(sum(roll.faces))
"""


def solver() -> Rows:
    wins = [[[0.0] * (100 - mine) for _ in range(100)] for mine in range(100)]
    jobs = lambda: _textbook_sweep(wins), lambda: solve("classic"), lambda: solve("two_sixes")
    rounds = [[_seconds(job) for job in jobs] for _ in range(5)]
    sweep, classic, two_sixes = map(median, zip(*rounds, strict=True))
    result = f"{classic / sweep:.2f}× ({classic:.2f} s against {sweep:.2f} s)"
    yield "solving Classic to 100, against one textbook sweep", result, "0.75×"
    result = f"{two_sixes / classic:.1f}× ({two_sixes:.2f} s)"
    yield "solving Pig 2.0 to 100, against Classic", result, "15×"
    small, large = _peak_memory(100), _peak_memory(200)
    result = f"{large / small:.1f}× ({large / 1e6:.1f} MB against {small / 1e6:.1f} MB)"
    yield "solver's peak memory, Classic to 200 against 100", result, "4×, where a cube is 8×"


def editing() -> Rows:
    with tempfile.TemporaryDirectory() as folder:
        for part in "pig_core", "scripts", "web":
            shutil.copytree(ROOT / part, Path(folder, part))
        shutil.copy(ROOT / "LICENSE", folder)
        rules = Path(folder, "pig_core/variants.py")
        command = [sys.executable, "scripts/play.py", "--port", "0", "--no-browser"]
        with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as server:
            try:
                assert server.stdout
                (url,) = re.findall(r"http\S+", server.stdout.readline())

                def save_and_wait() -> None:
                    before = urlopen(f"{url}build-number").read()
                    rules.write_bytes(rules.read_bytes() + b"\n")
                    while urlopen(f"{url}build-number").read() == before:
                        time.sleep(0.02)

                for label, extra in (
                    ("", ""),
                    (", with a rule of four 20-sided dice", _LARGEST_DICE),
                ):
                    rules.write_bytes(rules.read_bytes() + extra.encode())
                    time.sleep(2)
                    took = median(_seconds(save_and_wait) for _ in range(5))
                    yield f"from saving a rule to the new site{label}", f"{took:.2f} s", "1 s"
            finally:
                server.terminate()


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


def _seconds(job: Callable[[], object]) -> float:
    started = time.perf_counter()
    job()
    return time.perf_counter() - started


def _peak_memory(target: int) -> int:
    tracemalloc.start()
    solve("classic", target)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak
