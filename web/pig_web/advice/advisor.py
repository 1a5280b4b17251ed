"""The solved game, for the computer, the coach and the review. One game at a time."""

from pig_core.game import Game
from pig_core.odds.limits import IN_PAGE
from pig_core.odds.solution import Solution
from pig_core.odds.stored import StoredChances, solution_name
from pig_core.rules import Variant
from pig_web.catalogue import Catalogue
from pig_web.language import joined, tr
from pig_web.notices import Notices, Topic
from pig_web.ports import Action, Failure, Job, Tables, Timer, Worker


class Advisor:
    def __init__(
        self, notices: Notices, tables: Tables, worker: Worker, catalogue: Catalogue
    ) -> None:
        self.on_change: Action = lambda: None
        self.is_waiting = False
        self.progress = 0.0
        self._is_quiet = False
        self._notices, self._tables, self._worker = notices, tables, worker
        self._catalogue = catalogue
        self._question: tuple[Variant, int] | None = None
        self._solution: Solution | None = None
        self._job: Timer | None = None

    def solution(self, game: Game, quietly: bool = False) -> Solution | None:
        """None while `is_waiting`, and after that if it can't be had.

        `quietly` is for what nobody has asked for, so that a failure needs no notice.
        """
        self._is_quiet = quietly
        if self._question != (question := (game.variant, game.target)):
            self.stop()
            self._question, self._solution, self.progress = question, None, 0.0
            self.is_waiting = game.target <= IN_PAGE.target
            if self.is_waiting:
                name = solution_name(self._catalogue.id_of(game.variant), game.target)
                self._tables.load(name, lambda table: self._loaded(question, name, table))
            elif not quietly:
                self._explain(
                    tr(
                        "Perfect play is known only for a winning score of {target} or less.",
                        target=IN_PAGE.target,
                    )
                )
        return self._solution

    def stop(self) -> None:
        """Stop any solving, and forget a failure, so that the next need tries again."""
        if self._job:
            self._job.cancel()
        if not self._solution:
            self._question, self._job, self.is_waiting = None, None, False
            self._notices.clear(Topic.UNSOLVED)

    def _loaded(self, question: tuple[Variant, int], name: str, table: bytes) -> None:
        def solved(table: bytes) -> None:
            self._tables.keep(name, table)
            self._take(Solution(variant, target, StoredChances(table)))

        if question is not self._question:
            return
        variant, target = question
        try:
            self._take(Solution(variant, target, StoredChances(table)))
        except ValueError:  # there is none, or it is damaged
            given = *self._catalogue.for_the_worker(variant), target
            job = Job("solve", given, solved, self._failed, self._note, solves=True)
            self._job = self._worker.run(job)

    def _take(self, solution: Solution | None) -> None:
        self._solution, self._job, self.is_waiting = solution, None, False
        self.on_change()

    def _note(self, done: float) -> None:
        self.progress = max(self.progress, done)
        self.on_change()

    def _failed(self, failure: Failure) -> None:
        def try_again() -> None:
            self.stop()
            self.on_change()

        assert self._question
        title = tr(self._question[0].title)
        self._take(None)
        if self._is_quiet:
            return
        if failure.kind == "stopped":
            self._explain(tr("The solver stopped, or could not start."), "", try_again)
        elif failure.kind == "refused":
            self._explain(
                tr("This game of {title} can’t be solved here.", title=title), failure.why
            )
        else:
            self._explain(
                tr("{title} can’t be solved, as its rule failed.", title=title), failure.why
            )

    def _explain(self, what: str, detail: str = "", try_again: Action | None = None) -> None:
        """The detail is for whoever wrote the rule, and is in English."""
        text = joined(what, tr("The computer and the coach go by points alone."))
        self._notices.show(Topic.UNSOLVED, f"{text}\n{detail}".strip(), tr("Try again"), try_again)
