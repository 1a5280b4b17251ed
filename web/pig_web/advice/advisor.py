"""The source of chances for the computer, the coach and the review. One game at a time."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pig_core import Game
from pig_core.match import MAX_MOVES
from pig_core.rules import Variant
from pig_core.work import WAIT, Work, part
from pig_web.jobs import Job
from pig_web.notices import Notices, Topic
from pig_web.ports import Action, Clock
from pig_web.words import status as words

if TYPE_CHECKING:  # the page loads the solver only when it is needed
    from pig_core.solver.odds import Odds
    from pig_core.solver.tables import TableStore

PATIENCE = 2.0  # seconds that anyone waits for the solver, before an approximation fills in
_LITTLE_WORK = 3e7  # about two seconds of solving


class Advisor:
    def __init__(self, notices: Notices, clock: Clock, tables: TableStore) -> None:
        self.on_change: Action = lambda: None
        self.is_solving = False
        self.advised: dict[Game, bool] = {}  # whether the coach said to roll, where it guessed
        self._notices, self._clock, self._tables = notices, clock, tables
        self._question: tuple[Variant, int] | None = None
        self._odds: Odds | None = None
        self._job: Job | None = None

    @property
    def progress(self) -> float:
        return self._job.done if self._job else 0.0

    def odds(self, game: Game, patience: float = PATIENCE) -> Odds | None:
        """The best so far, or None while the first are on their way."""
        if self._question != (game.variant, game.target):
            self.rest()
            self._question, self._odds, self.is_solving = (game.variant, game.target), None, True
            work = self._prepare(game.variant, game.target, self._clock.now() + patience)
            self._job = Job(self._clock, work, self.on_change)
        return self._odds

    def note_advice(self, game: Game, rolls: bool) -> None:
        """So that a review with better odds does not blame a player for taking it."""
        self.advised[game] = rolls
        if len(self.advised) > MAX_MOVES:
            del self.advised[next(iter(self.advised))]

    def rest(self) -> None:
        """Stop any solving. Odds that are ready are kept, unless a notice hangs on them."""
        if self._job and not (self._odds and self._odds.exact):
            self._job.cancel()
            self._question = self._job = None
            self._notices.clear(Topic.APPROXIMATE)

    def _prepare(self, variant: Variant, target: int, deadline: float) -> Work[None]:
        from pig_core.solver.tables import load_or_solve
        from pig_core.solver.work import IN_PAGE, Unsolvable

        def solve() -> Work[None]:
            self._odds = yield from load_or_solve(variant, target, IN_PAGE, self._tables)

        sound = True
        try:
            for done in solve():
                yield done
                if not self._odds and done != WAIT and self._clock.now() > deadline:
                    self._odds = yield from self._estimate(variant, target, sound)
        except Unsolvable as why:
            what = f"{variant.title} to {target} can’t be solved here: {why}."
            what += " The computer and the coach use an approximation."
            self._notices.show(Topic.APPROXIMATE, what)
        except Exception as error:
            sound, what = False, f"{variant.title} can’t be solved, so play is an approximation."
            self._notices.show(Topic.APPROXIMATE, words.failure(what, error, variant.rule))
        self._odds = self._odds or (yield from self._estimate(variant, target, sound))
        self.is_solving = False

    def _estimate(self, variant: Variant, target: int, sound: bool) -> Work[Odds]:
        from pig_core.solver.estimate import estimate
        from pig_core.solver.tables import load_or_solve
        from pig_core.solver.work import IN_PAGE

        def solve_shorter(shorter: int) -> Work[Odds]:
            return load_or_solve(
                variant, shorter, IN_PAGE._replace(work=_LITTLE_WORK), self._tables
            )

        return part(estimate(variant, target, solve_shorter, sound), 0, 0)
