"""The source of chances for the computer, the coach and the review. One game at a time."""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING

from pig_core.endings import is_built_in
from pig_core.game import Game
from pig_core.match import MAX_MOVES
from pig_core.rules import Variant
from pig_core.work import WAIT, Work, part
from pig_web.catalogue import Catalogue
from pig_web.collector import collect_leftovers
from pig_web.jobs import Job
from pig_web.notices import Notices, Topic
from pig_web.ports import Action, Clock
from pig_web.saving.unfinished import UnfinishedTexts
from pig_web.words import notices as words
from pig_web.words.common import joined

if TYPE_CHECKING:  # the page loads the solver only when it is needed
    from pig_core.solver.step4_answer.odds import Odds
    from pig_core.solver.stored import TableStore

LONGEST_WAIT = 2.0  # seconds that anyone waits for the solver, before an approximation fills in
_WAIT_FOR_A_TABLE = 0.5  # that the approximation would like, before it solves one instead
_LITTLE_WORK = 3e7  # about two seconds of solving
_SOLVER_PARTS = (  # each imports a few more modules than the one before
    "step1_ask.terms",
    "step1_ask.rolls",
    "step2_draw.explore",
    "step2_draw.turns",
    "step3_fill.puzzle",
    "step3_fill.sweep",
    "step3_fill.fill",
    "perfect",
    "approximate.pace",
    "approximate.estimate",
)


class Advisor:
    def __init__(
        self,
        notices: Notices,
        clock: Clock,
        tables: TableStore,
        catalogue: Catalogue,
        unfinished: UnfinishedTexts,
    ) -> None:
        self.on_change: Action = lambda: None
        self.is_solving = False
        self.advised: dict[Game, bool] = {}  # whether the coach said to roll, where it guessed
        self._notices, self._clock, self._tables = notices, clock, tables
        self._catalogue, self._unfinished = catalogue, unfinished
        self._question: tuple[Variant, int, bool] | None = None
        self._odds: Odds | None = None
        self._job: Job | None = None

    @property
    def progress(self) -> float:
        return self._job.done if self._job else 0.0

    def odds(self, game: Game, wait: float = LONGEST_WAIT) -> Odds | None:
        """The best so far, or None while the first are on their way."""
        variant, target = game.variant, game.target
        # Two players' tables can stand in for a larger table only under the plain ending.
        can_solve = len(game.scores) == 2 or not variant.ending
        if self._question != (variant, target, can_solve):
            self.stop()
            self._question, self._odds = (variant, target, can_solve), None
            self.is_solving = True
            collect_leftovers()
            work = self._prepare(variant, target, can_solve, self._clock.now() + wait)
            self._job = Job(self._clock, work, self.on_change)
        return self._odds

    def note_advice(self, game: Game, rolls: bool) -> None:
        """So that a review with better odds does not blame a player for taking it."""
        self.advised[game] = rolls
        if len(self.advised) > MAX_MOVES:
            del self.advised[next(iter(self.advised))]

    def stop(self) -> None:
        """Stop any solving. Exact odds are kept. Others go, and so does the notice about them."""
        if self._job and not (self._odds and self._odds.exact):
            self._job.cancel()
            self._question = self._job = None
            self._notices.clear(Topic.APPROXIMATE)

    def _prepare(
        self, variant: Variant, target: int, can_solve: bool, deadline: float
    ) -> Work[None]:
        yield from _import_the_solver()
        from pig_core.odds.limits import Unsolvable

        text = self._catalogue.text(self._catalogue.id_of(variant))
        with self._unfinished.running(text):
            rule_works = True
            try:
                for done in self._solve(variant, target) if can_solve else ():
                    yield done
                    if not self._odds and self._clock.now() > deadline:
                        self._odds = yield from self._estimate(variant, target, rule_works)
            except Unsolvable as refusal:
                self._catalogue.unsolved.add((variant, target))
                why = _why_unsolved(refusal, variant, target, self._catalogue.can_be_perfect)
                self._notices.show(Topic.APPROXIMATE, joined(why, words.APPROXIMATING))
            except Exception as error:
                self._catalogue.unsolved.add((variant, target))
                rule_works, what = False, words.solving_failed(variant.title)
                mistake = self._catalogue.explain(error, variant.rule)
                self._notices.show(Topic.APPROXIMATE, f"{what}\n{mistake}")
            if not self._odds:
                self._odds = yield from self._estimate(variant, target, rule_works)
        self.is_solving = False

    def _solve(self, variant: Variant, target: int) -> Work[None]:
        from pig_core.odds.limits import IN_PAGE
        from pig_core.solver.perfect import load_or_solve

        self._odds = yield from load_or_solve(variant, target, IN_PAGE, self._tables)

    def _estimate(self, variant: Variant, target: int, rule_works: bool) -> Work[Odds]:
        from pig_core.odds.limits import IN_PAGE
        from pig_core.solver.approximate.estimate import estimate
        from pig_core.solver.perfect import load_or_solve

        def solve_shorter(shorter: int) -> Work[Odds]:
            limits = IN_PAGE._replace(work=_LITTLE_WORK)
            patience = self._clock.now() + _WAIT_FOR_A_TABLE
            stored = load_or_solve(variant, shorter, limits, self._tables)
            try:
                while (done := next(stored)) != WAIT or self._clock.now() < patience:
                    yield done
            except StopIteration as finished:
                solution: Odds = finished.value
                return solution
            return (yield from load_or_solve(variant, shorter, limits))

        return part(estimate(variant, target, solve_shorter, rule_works), 0, 0)


def _import_the_solver() -> Work[None]:
    """A part at a time, as all of it at once would hold up input."""
    for module in _SOLVER_PARTS:
        import_module(f"pig_core.solver.{module}")
        yield 0.0


def _why_unsolved(refusal: Exception, variant: Variant, target: int, engine_is_usual: bool) -> str:
    from pig_core.odds.limits import IN_PAGE, NeverEnds, TooLarge, UnknownRules

    title = variant.title
    if engine_is_usual and variant.ending and not is_built_in(variant.ending):
        return words.own_ending(title)
    if target > IN_PAGE.target:
        return words.target_too_high(title, target, IN_PAGE.target)
    if isinstance(refusal, TooLarge):
        return words.too_large(title)
    if isinstance(refusal, NeverEnds):
        return words.never_ends(title)
    if isinstance(refusal, UnknownRules) and not engine_is_usual:
        return words.unknown_rules(title)
    return words.unsolved(title)
