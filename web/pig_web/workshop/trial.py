"""One text, tried in the worker: its mistakes first, and then its figures as each comes."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from pig_core.check.mistakes import Mistake
from pig_core.odds.ranking import Standing
from pig_core.players import PERFECT
from pig_web.ports import Action, Failure, Job, Timer, Worker
from pig_web.workshop.findings import Findings, Picture, Wish, in_short, is_own, name_of

_NO_RANKING = "there is no figure, as this rule set can't be solved here"
_NEVER_WINS = "it never wins: check that it returns True to roll, and False to hold"
_STOPPED = (
    "The work on this text stopped: it froze, or ran out of memory, or the second Python that"
    " tries it could not start. Edit the text to try again."
)
_WITHOUT_NUMPY = "findings", "first_roll_ends", "mistakes_in_a_fork"


class _Question(NamedTuple):
    method: str  # of worker/text.py
    given: tuple[object, ...]
    then: Callable[[Any], object]
    doing: str
    failed: Callable[[Failure], object] | None = None


class Trial:
    def __init__(self, text: str, wish: Wish, worker: Worker, on_change: Action) -> None:
        self.findings: Findings | None = None
        self.mistakes: list[Mistake] = []
        self.in_a_fork: list[Mistake] | None = None  # its mistakes there, once they are known
        self.trouble = ""  # a mistake that only solving met, or else why the work stopped
        self.figures: list[str] = []
        self.table = b""
        self.standings: list[Standing] = []
        self.is_ranked = False
        self.picture: Picture | None = None
        self.meeting = ""
        self.longer_target, self.longer_text = 0, ""  # at which holding would matter
        self.doing, self.done = "", 0.0
        self._about, self._worker, self._on_change = (text, tuple(wish)), worker, on_change
        self._waiting: list[_Question] = []
        self._running: Timer | None = None
        self._is_working_out = False
        self._ask(_Question("findings", (), self._checked, "Checking"))

    def stop(self) -> None:
        self._waiting = []
        if self._running:
            self._running.cancel()

    def work_out(self) -> None:
        """Call this once the typing has paused. It does nothing until the check is over."""
        if self._is_working_out or not self.findings:
            return
        self._is_working_out = True
        if is_own(self.findings.chosen) or self.findings.strategies:
            self.figures.append(self.findings.heading)
            self._ask(_Question("first_roll_ends", (), self._first_roll, "Working it out"))
            self._ask(_Question("solution", (), self._solved, "Solving", self._unsolved))
        else:
            self.is_ranked = True

    def draw(self, key: str) -> None:
        """The picture of this strategy, or of perfect play."""
        if self.table:
            self._ask(_Question("picture", (key,), self._drawn, "Drawing"), first=True)

    def meet(self, first: str, second: str) -> None:
        def met(rates: tuple[float, float]) -> None:
            self.meeting = (
                f"{name_of(first)} beats {name_of(second)} {sum(rates) / 2:.2%} of the time:"
                f" {rates[0]:.2%} when it starts, and {rates[1]:.2%} when it does not."
            )

        def failed(failure: Failure) -> None:
            self.meeting = f"No result: {failure.why.splitlines()[0]}." if failure.why else ""

        if self.table:
            self.meeting = "Working it out…"
            self._ask(_Question("meeting", (first, second), met, "Playing", failed), first=True)

    def check_for_a_fork(self, then: Action | None = None) -> None:
        def found(mistakes: list[Any]) -> None:
            if self.in_a_fork is None:
                self.in_a_fork = [Mistake(*each) for each in mistakes]
                self.mistakes += self.in_a_fork
            if then:
                then()

        if self.in_a_fork is None:
            question = _Question("mistakes_in_a_fork", (), found, "Trying other rules")
            self._ask(question, first=then is not None)

    def _checked(self, answer: Any) -> None:
        self.findings = Findings(*answer)
        self.mistakes = [Mistake(*each) for each in self.findings.mistakes]
        self.standings = [Standing(*each) for each in self.findings.unranked]
        self.in_a_fork = None if self.findings.strategies else []

    def _first_roll(self, chance: float) -> None:
        self.figures.append(f"A first roll ends the turn {chance:.1%} of the time.")

    def _solved(self, answer: tuple[float, bytes]) -> None:
        assert self.findings
        chance, self.table = answer
        self.figures.append(f"With perfect play, the first player wins {chance:.2%}.")
        keys = self.findings.strategies
        for number, key in enumerate(keys, 1):
            ranked = partial(self._ranked, is_the_last=number == len(keys))
            self._ask(_Question("standing", (key,), ranked, f"Ranking {number} of {len(keys)}"))
        self.is_ranked = not keys
        self._ask(_Question("picture", (PERFECT,), self._drawn_first, "Drawing"))
        self._ask(_Question("length", (), self._measured, "Finding the length of a game"))
        self.check_for_a_fork()

    def _unsolved(self, failure: Failure) -> None:
        assert self.findings
        self._failed(failure)
        keys = self.findings.strategies
        self.standings += [Standing(name_of(key), trouble=_NO_RANKING) for key in keys]
        self.is_ranked = True

    def _ranked(self, answer: Any, is_the_last: bool) -> None:
        standing = Standing(*answer[0])
        hints = [in_short(m) for m in self.mistakes if m.is_warning and m.name == standing.name]
        hints.append(_NEVER_WINS if standing.chance < 0.00005 else "")
        self.standings.append(standing._replace(hint="" if standing.trouble else hints[0]))
        self.mistakes += [Mistake(*each) for each in answer[1]]
        self.is_ranked = is_the_last

    def _drawn(self, picture: Any) -> None:
        self.picture = Picture(*picture)

    def _drawn_first(self, picture: Any) -> None:
        self.picture = self.picture or Picture(*picture)  # unless another has been asked for
        if not Picture(*picture).size:  # as perfect play never holds
            longer = _Question("longer_game", (), self._found_longer, "Solving", lambda _: None)
            self._ask(longer)

    def _found_longer(self, answer: tuple[int, str]) -> None:
        self.longer_target, self.longer_text = answer
        if self.longer_target:
            self.figures.append(f"Holding would matter with target={self.longer_target}.")

    def _measured(self, turns: float) -> None:
        self.figures.append(f"A game takes {turns:.1f} turns on average.")

    def _failed(self, failure: Failure) -> None:
        if failure.kind == "refused":
            self.figures.append(f"It can be played, but not solved here, as {failure.why}.")
        else:
            self.trouble = failure.why if failure.kind == "mistake" else _STOPPED

    def _ask(self, question: _Question, first: bool = False) -> None:
        self._waiting.insert(0 if first else len(self._waiting), question)
        if not self._running:
            self._ask_the_next()

    def _ask_the_next(self) -> None:
        self._running, self.doing, self.done = None, "", 0.0
        if not self._waiting:
            return
        question = self._waiting.pop(0)

        def answered(handle: Callable[[Any], object], answer: Any) -> None:
            handle(answer)
            self._ask_the_next()
            self._on_change()

        def failed(failure: Failure) -> None:
            if failure.kind == "stopped":  # the next question would only meet the same
                self._waiting, self.trouble = [], _STOPPED
            answered(question.failed or self._failed, failure)

        def note(done: float) -> None:
            self.done = done
            self._on_change()

        given = *self._about, question.method, *question.given
        solves = question.method not in _WITHOUT_NUMPY
        job = Job("about_a_text", given, partial(answered, question.then), failed, note, solves)
        self._running, self.doing = self._worker.run(job), question.doing
