"""Work out the review of a finished game, and have it drawn."""

from pig_core.match import Match
from pig_core.review import Review
from pig_core.work import WAIT, Work
from pig_web.advice.advisor import PATIENCE, Advisor
from pig_web.advice.report import report
from pig_web.jobs import Job
from pig_web.notices import Notices, Topic
from pig_web.ports import Clock, View
from pig_web.words import status as words


class Reviewer:
    def __init__(self, view: View, clock: Clock, notices: Notices, advisor: Advisor) -> None:
        self._view, self._clock, self._notices, self._advisor = view, clock, notices, advisor
        self._job: Job | None = None

    def open(self, match: Match) -> None:
        if self._job:
            self._job.cancel()
        self._job = Job(self._clock, self._review(match))

    def close(self) -> None:
        if self._job:
            self._job.cancel()
            self._view.close_review()

    def _review(self, match: Match) -> Work[None]:
        found = Review(len(match.seats))
        try:
            odds = None
            for step in match.steps():
                # Each move is judged by the target in force when it was made. Only the last
                # target is worth a wait.
                patience = PATIENCE if step.before.target == match.game.target else 0.2
                if not odds or odds.turn.target != step.before.target:
                    while not (odds := self._advisor.odds(step.before, patience)):
                        self._view.show_review_progress(self._advisor.progress)
                        yield WAIT
                found.add(step, odds)
                yield 0.0
            worded = yield from report(match, found, self._advisor.advised)
            yield from self._view.draw_review(worded)
        except Exception as error:
            self._view.close_review()
            why = words.failure("This game can’t be reviewed.", error, match.game.variant.rule)
            self._notices.show(Topic.FAULT, why)
