"""Get the solution of a game, which has the chance to win from every position.

The site comes with the solution of each rule set at its own target. Any other is worked out in the
worker. One game is solved at a time, and only while a feature needs it.
"""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from typing import TYPE_CHECKING

from pig_core.game import Game
from pig_core.match import Match, Step
from pig_core.odds.limits import IN_PAGE
from pig_core.rules import Variant
from pig_web.language import joined, tr
from pig_web.worker.failure import JobFailed

if TYPE_CHECKING:
    from pig_core.odds.solution import Solution
    from pig_web.game.page import Page


class Solutions:
    def __init__(self, page: Page) -> None:
        self.progress = 0.0  # from 0 to 1
        self._page = page
        self._needed_by: set[str] = set()
        self._question: tuple[Variant, int] | None = None  # a rule set and a target
        self._solution: Solution | None = None
        self._is_quiet = False
        self._task: asyncio.Task[None] | None = None
        self._finished = asyncio.Event()
        self._match_id = 0
        page.listeners.changed.append(self._forget_an_earlier_failure)

    def need(self, feature: str, game: Game, quietly: bool = False) -> None:
        """Start to solve this game, unless that has been done. The page is redrawn when it ends.

        `quietly` is for what the player has not asked for, so that a failure needs no notice.
        """
        self._needed_by.add(feature)
        self._is_quiet = quietly
        if self._question != (game.variant, game.target):
            self._question, self._solution = (game.variant, game.target), None
            self._start()

    def release(self, feature: str) -> None:
        """Note that a feature needs no solution now. The work stops once none does."""
        self._needed_by.discard(feature)
        if not self._needed_by and not self._solution:
            self._forget()

    @property
    def is_waiting(self) -> bool:
        return self._question is not None and not self._finished.is_set()

    def of(self, game: Game) -> Solution | None:
        """Return this game's solution, or None if it is not known yet or can't be had."""
        return self._solution if self._question == (game.variant, game.target) else None

    async def wait(self) -> None:
        """Wait until the game that was last asked for has been solved, or that has failed."""
        await self._finished.wait()

    def pause(self) -> None:
        """Leave the worker free for something else, until `try_again`."""
        if self._task:
            self._task.cancel()
        self._task = None

    def try_again(self) -> None:
        """Start again on a game whose solving has failed or has been paused."""
        if self._question and not self._solution and not self._task:
            self._start()
            self._page.redraw()

    def _forget_an_earlier_failure(self, match: Match, step: Step | None) -> None:
        if match.id != self._match_id and not (self._solution or self.is_waiting):
            self._forget()
        self._match_id = match.id

    def _forget(self) -> None:
        self.pause()
        self._question = None
        self._page.notices.clear("unsolved")

    def _start(self) -> None:
        assert self._question
        self.pause()
        self._page.notices.clear("unsolved")
        self.progress = 0.0
        if self._question[1] <= IN_PAGE.target:
            self._finished.clear()
            self._task = self._page.browser.clock.start(self._solve(*self._question))
        else:
            self._finished.set()
            self._explain(
                tr(
                    "Perfect play is known only for a winning score of {target} or less.",
                    target=IN_PAGE.target,
                )
            )

    async def _solve(self, variant: Variant, target: int) -> None:
        # Imported here, so that a game with no use for them starts sooner.
        from pig_core.odds.solution import Solution
        from pig_core.odds.stored import StoredChances, solution_name

        browser, catalogue = self._page.browser, self._page.catalogue
        name = solution_name(catalogue.id_of(variant), target)
        try:
            self._solution = Solution(
                variant, target, StoredChances(await browser.solved.load(name))
            )
        except ValueError:  # there is none, or it is damaged
            job = "solve", catalogue.text_of(variant.rule), variant.id, target
            try:
                packed = await browser.worker.run(job, self._note_progress, needs_numpy=True)
            except JobFailed as failure:
                self._failed(failure, tr(variant.title))
            else:
                browser.solved.keep(name, packed)
                self._solution = Solution(variant, target, StoredChances(packed))
        self._task = None
        self._finished.set()
        self._page.redraw()

    def _note_progress(self, done: float) -> None:
        done = min(int(done * 100), 99) / 100  # it is shown, and 100% would mean finished
        if done > self.progress:
            self.progress = done
            self._page.redraw()

    def _failed(self, failure: JobFailed, title: str) -> None:
        if failure.kind == "stopped":
            self._explain(tr("The solver stopped, or could not start."), "", self.try_again)
        elif failure.kind == "refused":
            what = tr("This game of {title} can’t be solved here.", title=title)
            self._explain(what, failure.why)
        else:
            what = tr("{title} can’t be solved, as its rule failed.", title=title)
            self._explain(what, failure.why)

    def _explain(
        self, what: str, detail: str = "", try_again: Callable[[], object] | None = None
    ) -> None:
        """Say why there is no solution. The detail is for the rule's author, and is in English."""
        if not self._is_quiet:
            text = joined(what, tr("The computer and the coach go by points alone."))
            text = f"{text}\n{detail}".strip()
            self._page.notices.show("unsolved", text, tr("Try again"), try_again)
