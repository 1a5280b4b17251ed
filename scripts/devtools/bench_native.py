"""Measure how long an edit takes to reach the site.

Like every benchmark, this yields rows of three texts: the measure, the result and the target.
"""

import re
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import median
from urllib.request import urlopen

from pig_game.project import ROOT

Rows = Iterator[tuple[str, str, str]]

_LARGEST_DICE = """

@variant("Largest", dice=4, sides=20)
def largest(roll):
    "A 1 or a repeat loses the turn."
    return BUST if 1 in roll.faces or roll.faces == roll.previous else add(sum(roll.faces))
"""


def editing() -> Rows:
    """Serve a copy of the project, and time how long the new site takes after a rule is saved."""
    with tempfile.TemporaryDirectory() as folder:
        for part in "pig_core", "scripts", "web":
            shutil.copytree(ROOT / part, Path(folder, part))
        for file in "LICENSE", "pyproject.toml":
            shutil.copy(ROOT / file, folder)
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
                    took = median(seconds(save_and_wait) for _ in range(5))
                    yield f"from saving a rule to the new site{label}", f"{took:.2f} s", "1 s"
            finally:
                server.terminate()


def seconds(job: Callable[[], object]) -> float:
    """Do the job, and return how long it took."""
    started = time.perf_counter()
    job()
    return time.perf_counter() - started
