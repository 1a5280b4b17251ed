"""Have the worker rank each hand-in, one after another, and remember what it says."""

import asyncio
from collections.abc import Callable
from typing import Any, NamedTuple

from pig_core.odds.ranking import Standing
from pig_web.game.page import Page
from pig_web.worker.failure import JobFailed
from pig_web.workshop.findings import meeting_in_words, no_meeting

_STOPPED = "the work on it stopped: it froze, or the second Python that tries it could not start"


class Definition(NamedTuple):
    """Tells the worker where to find a rule set or a strategy."""

    text: str  # empty for one that comes with the site
    name: str


class Marking:
    """The results under one rule set. `on_change` is called whenever there are more."""

    def __init__(self, rules: Definition, page: Page, on_change: Callable[[], object]) -> None:
        self.rules = rules
        self.results: dict[str, list[Standing]] = {}  # by text, with one for each of its strategies
        self.meeting = ""
        self._browser, self._on_change = page.browser, on_change
        self._wanted: list[str] = []
        self._ranking: asyncio.Task[None] | None = None
        self._playing: asyncio.Task[None] | None = None

    def rank(self, texts: list[str]) -> None:
        """Rank those of these texts that have no result yet, in this order."""
        self._wanted = texts
        if not self._ranking or self._ranking.done():
            self._ranking = self._browser.clock.start(self._rank())

    def meet(self, names: tuple[str, str], players: tuple[Definition, Definition]) -> None:
        """Ask how often one strategy beats another."""

        async def ask() -> None:
            try:
                self.meeting = meeting_in_words(
                    *names, await self._ask("meeting", *map(tuple, players))
                )
            except JobFailed as failure:
                self.meeting = no_meeting(failure.why)
            self._on_change()

        self.forget_the_meeting()
        self.meeting = "Working it out…"
        self._playing = self._browser.clock.start(ask())

    def forget_the_meeting(self) -> None:
        self.meeting = ""
        if self._playing:
            self._playing.cancel()

    def stop(self) -> None:
        """Stop work. A text on which the worker stopped will get another try, next time."""
        self.forget_the_meeting()
        if self._ranking:
            self._ranking.cancel()
        self._ranking = None
        self.results = {
            text: rows for text, rows in self.results.items() if rows[0].trouble != _STOPPED
        }

    async def _rank(self) -> None:
        while waiting := [text for text in self._wanted if text not in self.results]:
            try:
                rows = [Standing(*each) for each in await self._ask("standings", waiting[0])]
            except JobFailed as failure:
                rows = [Standing("", trouble=failure.why or _STOPPED)]
            self.results[waiting[0]] = rows
            self._on_change()

    async def _ask(self, question: str, *given: object) -> Any:
        """Call the method of in_worker/marker.py that `question` names."""
        job = "about_a_class", *self.rules, question, *given
        return await self._browser.worker.run(job, needs_numpy=True)
