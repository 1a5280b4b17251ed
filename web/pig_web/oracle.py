"""The source of chances for the computer, the coach and the review. One game at a time."""

import asyncio
from collections.abc import Callable

from pig_core import Game
from pig_core.rules import Variant
from pig_core.solver.estimate import Estimate
from pig_core.solver.perfect import Solution, fits, pose, tabulate
from pig_core.solver.work import IN_PAGE, Unsolvable
from pig_web import notice, slices, tables

Advisor = Solution | Estimate


class Oracle:
    def __init__(self, on_change: Callable[[], object]) -> None:
        self.percent = 0
        self._on_change = on_change
        self._question: tuple[Variant, int] | None = None
        self._task: asyncio.Task[Advisor] | None = None

    def advisor(self, game: Game) -> Advisor | None:
        """The advisor if it is ready. If not, it is on its way."""
        if not self._task or self._question != (game.variant, game.target):
            self.rest()
            self._question, self.percent = (game.variant, game.target), 0
            self._task = asyncio.create_task(self._prepare(*self._question))
            self._task.add_done_callback(lambda task: task.cancelled() or self._on_change())
        return self._task.result() if self._task.done() else None

    def rest(self) -> None:
        if self._task and self._task.cancel():
            self._task = None

    async def _prepare(self, variant: Variant, target: int) -> Advisor:
        try:
            puzzle = await slices.run(pose(variant, target, IN_PAGE), self._progress)
            table = await tables.load(puzzle.key)
            if not fits(puzzle, table):
                table = await slices.run(tabulate(puzzle), self._progress)
                if not await tables.keep(puzzle.key, table):
                    notice.show(
                        "The solved game can’t be kept here, so it will be solved each visit."
                    )
            return Solution(puzzle, table)
        except Unsolvable as why:
            what = f"{variant.title} to {target} can’t be solved here: {why}."
            notice.show(f"{what} The computer and the coach use an approximation.")
        except Exception as error:
            notice.show_error(f"{variant.id} can’t be solved, so play is an approximation.", error)
        return Estimate(variant)

    def _progress(self, done: float) -> None:
        if int(done * 100) > self.percent:
            self.percent = int(done * 100)
            self._on_change()
