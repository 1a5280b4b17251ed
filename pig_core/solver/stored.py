"""Solve each game once: look for its table first, and keep one that had to be worked out."""

from collections.abc import Mapping
from typing import Protocol

from pig_core.rules import Variant
from pig_core.solver.limits import Limits
from pig_core.solver.perfect import Puzzle, Solution, fits, pose, tabulate
from pig_core.solver.step2_draw.turns import Turn
from pig_core.work import Work, part


class TableStore(Protocol):
    @property
    def version(self) -> str:
        """Of the solver's source, so that an edited solver meets no table from before the edit."""

    @property
    def published(self) -> Mapping[Variant, str]:
        """The key of each shipped rule set's table, at its own target.

        A rule set is equal only to one with the very same function, so an edited copy that has
        the same name is not found here.
        """

    def load(self, path: str) -> Work[bytes]:
        """Empty if there is none."""

    def keep(self, path: str, table: bytes) -> None: ...


def load_or_solve(
    variant: Variant, target: int, limits: Limits, store: TableStore
) -> Work[Solution]:
    def path(puzzle: Puzzle) -> str:
        return f"tables/{store.version}-{puzzle.key}.bin"

    key = store.published.get(variant)  # working out a key can take seconds
    if key and target == variant.target:
        puzzle = Puzzle(Turn(variant, target, limits), target, key)
        yield from puzzle.turn.graph(0, 0)
        if fits(puzzle, table := (yield from store.load(path(puzzle)))):
            return Solution(puzzle, table)
    puzzle = yield from part(pose(variant, target, limits), 0, 0.5)
    table = yield from store.load(path(puzzle))
    if not fits(puzzle, table):
        slow_to_pose = not puzzle.turn.shared or puzzle.turn.rows.expected_calls > 10**5
        table = yield from part(tabulate(puzzle), 0.5 * slow_to_pose, 1)
        store.keep(path(puzzle), table)
    return Solution(puzzle, table)
