"""Work out the review of a finished game, and have it drawn."""

from functools import partial

from pig_core.match import Match, Step
from pig_core.odds.review import Review
from pig_core.odds.solution import Solution
from pig_web.advice.advisor import Advisor
from pig_web.advice.report import report
from pig_web.catalogue import Catalogue
from pig_web.notices import Notices, Topic
from pig_web.ports import Action, Clock, Timer, View
from pig_web.words.notices import CANNOT_REVIEW

_LOOK_AGAIN = 0.05  # seconds


class Reviewer:
    def __init__(
        self, view: View, clock: Clock, notices: Notices, advisor: Advisor, catalogue: Catalogue
    ) -> None:
        self._view, self._clock, self._notices = view, clock, notices
        self._advisor, self._catalogue = advisor, catalogue
        self._timer: Timer | None = None

    def open(self, match: Match) -> None:
        if not self._advisor.is_waiting:
            self._advisor.stop()
        self._soon(0, match, lambda: self._gather(match, list(match.steps()), {}))

    def update(self, _match: Match, _step: Step | None) -> None:
        """A finished game can't change, so any change means that another has taken its place."""
        if self._timer:
            self._timer.cancel()
            self._timer = None
            self._view.close_review()

    def _gather(self, match: Match, steps: list[Step], by_target: dict[int, Solution]) -> None:
        """Each move is judged by the target that was in force when it was made, or none is."""
        for game, _, _ in steps if len(match.seats) == 2 else ():
            solution = by_target.get(game.target) or self._advisor.solution(game)
            if not solution and self._advisor.is_waiting:
                self._view.show_review_progress(self._advisor.progress)
                self._soon(_LOOK_AGAIN, match, partial(self._gather, match, steps, by_target))
                return
            if not (solution and solution.is_exact_at(game)):
                by_target = {}
                break
            by_target[game.target] = solution
        self._add(match, steps, Review(len(match.seats), by_target))

    def _add(self, match: Match, steps: list[Step], review: Review) -> None:
        """A step at a time, so that input does not wait."""
        if len(review.steps) == len(steps):
            self._view.draw_review(report(match, review))
        else:
            review.add(steps[len(review.steps)])
            self._view.show_review_progress(len(review.steps) / len(steps))
            self._soon(0, match, lambda: self._add(match, steps, review))

    def _soon(self, seconds: float, match: Match, action: Action) -> None:
        def attempt() -> None:
            try:
                action()
            except Exception as error:
                self._view.close_review()
                mistake = self._catalogue.explain(error, match.game.variant.rule)
                self._notices.show(Topic.FAULT, f"{CANNOT_REVIEW}\n{mistake}")

        if self._timer:
            self._timer.cancel()
        self._timer = self._clock.call_later(seconds, attempt)
