"""Work out the review of a finished game, and have it drawn."""

from pig_core.match import Match, Step
from pig_core.odds.review import Review
from pig_core.work import WAIT, Work
from pig_web.advice.advisor import LONGEST_WAIT, Advisor
from pig_web.advice.report import report
from pig_web.catalogue import Catalogue
from pig_web.jobs import Job
from pig_web.notices import Notices, Topic
from pig_web.ports import Clock, View
from pig_web.words.notices import CANNOT_REVIEW

_SHORT_WAIT = 0.2  # seconds, for a target that was changed again


class Reviewer:
    def __init__(
        self, view: View, clock: Clock, notices: Notices, advisor: Advisor, catalogue: Catalogue
    ) -> None:
        self._view, self._clock, self._notices = view, clock, notices
        self._advisor, self._catalogue = advisor, catalogue
        self._job: Job | None = None

    def open(self, match: Match) -> None:
        if self._job:
            self._job.cancel()
        self._job = Job(self._clock, self._review(match))

    def update(self, _match: Match, _step: Step | None) -> None:
        """A finished game can't change, so any change means that another has taken its place."""
        if self._job:
            self._job.cancel()
            self._job = None
            self._view.close_review()

    def _review(self, match: Match) -> Work[None]:
        found = Review(len(match.seats))
        try:
            odds = None
            for step in match.steps():
                # Each move is judged by the target that was in force when it was made.
                wait = LONGEST_WAIT if step.before.target == match.game.target else _SHORT_WAIT
                if not (match.is_alone or (odds and odds.target == step.before.target)):
                    while not (odds := self._advisor.odds(step.before, wait)):
                        self._view.show_review_progress(self._advisor.progress)
                        yield WAIT
                found.add(step, odds)
                yield 0.0
            worded = yield from report(
                match, found, self._advisor.advised, self._catalogue.can_be_perfect
            )
            yield from self._view.draw_review(worded)
        except Exception as error:
            self._view.close_review()
            mistake = self._catalogue.explain(error, match.game.variant.rule)
            self._notices.show(Topic.FAULT, f"{CANNOT_REVIEW}\n{mistake}")
