"""Solve each game once: look for its table first, and keep one that had to be worked out."""

from typing import Protocol

from pig_core.rules import Variant
from pig_core.solver.perfect import Solution, fits, pose, tabulate
from pig_core.solver.work import Limits, Work


class TableStore(Protocol):
    @property
    def version(self) -> str:
        """Of the solver's source, so that an edited solver meets no table from before the edit."""

    def load(self, path: str) -> Work[bytes]:
        """Empty if there is none."""

    def keep(self, path: str, table: bytes) -> None: ...


def load_or_solve(
    variant: Variant, target: int, limits: Limits, store: TableStore
) -> Work[Solution]:
    puzzle = yield from pose(variant, target, limits)
    path = f"tables/{store.version}-{puzzle.key}.bin"
    table = yield from store.load(path)
    if not fits(puzzle, table):
        table = yield from tabulate(puzzle)
        store.keep(path, table)
    return Solution(puzzle, table)
