"""Try one text in the worker: find its mistakes first, and then its figures, one after another."""

import asyncio
from collections.abc import Callable, Coroutine
from contextlib import suppress
from typing import Any

from pig_core.check.mistakes import Mistake
from pig_core.odds.ranking import Standing
from pig_core.players import PERFECT, STRATEGIES
from pig_web.game.page import Page
from pig_web.worker.failure import JobFailed
from pig_web.workshop.findings import (
    Findings,
    GameToTry,
    Picture,
    Ranking,
    is_own,
    meeting_in_words,
    name_of,
    no_meeting,
    own_key,
)

_NO_RANKING = "there is no figure, as this rule set can't be solved here"
_STOPPED = (
    "The work on this text stopped: it froze, or ran out of memory, or the second Python that"
    " tries it could not start. Edit the text to try again."
)
_WITHOUT_NUMPY = "findings", "first_roll_ends", "mistakes_in_a_fork"


class Trial:
    """All that is known of a text so far. `on_change` is called whenever there is more."""

    def __init__(
        self, text: str, game_to_try: GameToTry, page: Page, on_change: Callable[[], object]
    ) -> None:
        self.findings: Findings | None = None
        self.mistakes: list[Mistake] = []
        self.in_a_fork: list[Mistake] | None = None  # its mistakes there, once they are known
        self.trouble = ""  # a mistake that only solving met, or else why the work stopped
        self.figures: list[str] = []
        self.solution = b""  # packed, as it came from the worker
        self.standings: list[Standing] = []
        self.is_ranked = False
        self.picture: Picture | None = None
        self.meeting = ""
        self.longer_target, self.longer_text = 0, ""  # at which holding would matter
        self.doing, self.done = "", 0.0
        self._text, self._game_to_try, self._browser, self._on_change = (
            text,
            game_to_try,
            page.browser,
            on_change,
        )
        self._tasks: list[asyncio.Task[None]] = []
        self._one_question_at_a_time = asyncio.Lock()
        self._typing_has_paused = asyncio.Event()
        self._start(self._try_it())

    def stop(self) -> None:
        for task in self._tasks:
            task.cancel()

    def work_out(self) -> None:
        """Go on from the check to the figures. Call this once the typing has paused."""
        self._typing_has_paused.set()

    def ranking(self) -> Ranking:
        standings = {
            f"unranked {number}" if each.trouble else own_key(each.name): each
            for number, each in enumerate(self.standings)
        }
        found = self.findings
        keys = *(found.strategies if found else ()), PERFECT, *STRATEGIES
        players = {key: name_of(key) for key in keys}
        heading = found.heading if found else ""
        return Ranking(heading, standings, self.is_ranked, players, self.meeting)

    def draw(self, key: str) -> None:
        """Ask for the picture of a strategy, or of perfect play."""

        async def ask() -> None:
            if picture := await self._ask("Drawing", "picture", key):
                self.picture = Picture(*picture)

        if self.solution:
            self._start(ask())

    def meet(self, first: str, second: str) -> None:
        """Ask how often one strategy beats another."""

        async def ask() -> None:
            try:
                rates = await self._ask_or_raise("Playing", "meeting", first, second)
            except JobFailed as failure:
                self.meeting = no_meeting(failure.why)
            else:
                self.meeting = meeting_in_words(name_of(first), name_of(second), rates)

        if self.solution:
            self.meeting = "Working it out…"
            self._start(ask())

    def check_for_a_fork(self, then: Callable[[], object]) -> None:
        """Look for the mistakes that would stop a fork's build, ahead of any other figures."""

        async def ask() -> None:
            await self._check_for_a_fork()
            if self.in_a_fork is not None:
                then()

        self._start(ask())

    async def _try_it(self) -> None:
        answer = await self._ask("Checking", "findings")
        if not answer:
            return
        found = self.findings = Findings(*answer)
        self.mistakes = [Mistake(*each) for each in found.mistakes]
        self.standings = [Standing(*each) for each in found.unranked]
        self.in_a_fork = None if found.strategies else []
        self._on_change()

        await self._typing_has_paused.wait()
        if is_own(found.chosen) or found.strategies:
            await self._work_out_the_figures(found)
        else:
            self.is_ranked = True

    async def _work_out_the_figures(self, found: Findings) -> None:
        self.figures.append(found.heading)
        if (chance := await self._ask("Working it out", "first_roll_ends")) is not None:
            self.figures.append(f"A first roll ends the turn {chance:.1%} of the time.")

        if not (solved := await self._ask("Solving", "solution")):
            self.standings += [Standing(name_of(k), trouble=_NO_RANKING) for k in found.strategies]
            self.is_ranked = True
            return
        chance, self.solution = solved
        self.figures.append(f"With perfect play, the first player wins {chance:.2%}.")

        for number, key in enumerate(found.strategies, 1):
            doing = f"Ranking {number} of {len(found.strategies)}"
            if answer := await self._ask(doing, "standing", key):
                self.standings.append(Standing(*answer[0]))
                self.mistakes += [Mistake(*each) for each in answer[1]]
        self.is_ranked = True

        picture = await self._ask("Drawing", "picture", PERFECT)
        if picture and not self.picture:  # unless another has been asked for
            self.picture = Picture(*picture)
        if (turns := await self._ask("Finding the length of a game", "length")) is not None:
            self.figures.append(f"A game takes {turns:.1f} turns on average.")
        await self._check_for_a_fork()

        if picture and not Picture(*picture).size:  # perfect play never holds
            with suppress(JobFailed):
                answer = await self._ask_or_raise("Solving", "longer_game")
                self.longer_target, self.longer_text = answer
        if self.longer_target:
            self.figures.append(f"Holding would matter with target={self.longer_target}.")

    async def _check_for_a_fork(self) -> None:
        if self.in_a_fork is not None:
            return
        mistakes = await self._ask("Trying other rules", "mistakes_in_a_fork")
        if mistakes is not None and self.in_a_fork is None:  # it may have been asked for twice
            self.in_a_fork = [Mistake(*each) for each in mistakes]
            self.mistakes += self.in_a_fork

    def _start(self, work: Coroutine[Any, Any, None]) -> None:
        task = self._browser.clock.start(work)
        task.add_done_callback(lambda _: task.cancelled() or self._on_change())
        self._tasks.append(task)

    async def _ask(self, doing: str, question: str, *given: object) -> Any:
        """Ask the worker a question. If it fails, note why for the reader, and return None."""
        try:
            return await self._ask_or_raise(doing, question, *given)
        except JobFailed as failure:
            if failure.kind == "refused":
                self.figures.append(f"It can be played, but not solved here, as {failure.why}.")
            elif failure.kind == "mistake":
                self.trouble = failure.why
            return None

    async def _ask_or_raise(self, doing: str, question: str, *given: object) -> Any:
        """Call the method of in_worker/text.py that `question` names, and show `doing`."""
        async with self._one_question_at_a_time:
            if self.trouble == _STOPPED:  # this question would only meet the same end
                raise JobFailed("stopped")
            self.doing, self.done = doing, 0.0
            self._on_change()
            job = "about_a_text", self._text, tuple(self._game_to_try), question, *given
            try:
                needs_numpy = question not in _WITHOUT_NUMPY
                return await self._browser.worker.run(job, self._note_progress, needs_numpy)
            except JobFailed as failure:
                if failure.kind == "stopped":
                    self.trouble = _STOPPED
                raise
            finally:
                self.doing, self.done = "", 0.0

    def _note_progress(self, done: float) -> None:
        self.done = done
        self._on_change()
