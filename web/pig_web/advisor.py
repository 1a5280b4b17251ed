"""The source of chances for the computer, the coach and the review. One game at a time."""

from pig_core import Game
from pig_core.rules import Variant
from pig_core.solver.estimate import Estimate
from pig_core.solver.perfect import Solution
from pig_core.solver.tables import TableStore, load_or_solve
from pig_core.solver.work import IN_PAGE, Unsolvable, Work
from pig_web import words
from pig_web.jobs import Job
from pig_web.notices import Notices, Topic
from pig_web.ports import Action, Clock

Odds = Solution | Estimate


class Advisor:
    def __init__(self, notices: Notices, clock: Clock, tables: TableStore) -> None:
        self.on_change: Action = lambda: None
        self._notices, self._clock, self._tables = notices, clock, tables
        self._question: tuple[Variant, int] | None = None
        self._odds: Odds | None = None
        self._job: Job | None = None

    @property
    def progress(self) -> float:
        return self._job.done if self._job else 0.0

    def odds(self, game: Game) -> Odds | None:
        """None while they are on their way."""
        if self._question != (game.variant, game.target):
            self.rest()
            self._question, self._odds = (game.variant, game.target), None
            self._job = Job(self._clock, self._prepare(*self._question), self.on_change)
        return self._odds

    def rest(self) -> None:
        """Stop any solving. Odds that are ready are kept, unless a notice hangs on them."""
        if self._job and not (self._odds and self._odds.exact):
            self._job.cancel()
            self._question = self._job = None
            self._notices.clear(Topic.APPROXIMATE)

    def _prepare(self, variant: Variant, target: int) -> Work[None]:
        try:
            self._odds = yield from load_or_solve(variant, target, IN_PAGE, self._tables)
        except Unsolvable as why:
            what = f"{variant.title} to {target} can’t be solved here: {why}."
            what += " The computer and the coach use an approximation."
            self._notices.show(Topic.APPROXIMATE, what)
        except Exception as error:
            what = f"{variant.id} can’t be solved, so play is an approximation."
            self._notices.show(Topic.APPROXIMATE, words.failure(what, error, variant.rule))
        self._odds = self._odds or Estimate(variant)
