"""Work out the review of a game as soon as it is over: for its verdict, and for the sheet."""

from pig_core.match import Match, NewTarget, Step
from pig_core.odds.review import Review
from pig_core.odds.solution import Solution
from pig_web.game.catalogue import Catalogue
from pig_web.game.notices import Notices, Topic
from pig_web.language import tr
from pig_web.ports import Clock, Timer, View
from pig_web.review.report import report, verdict
from pig_web.solving.solutions import Advisor

_LOOK_AGAIN = 0.05  # seconds


class Reviewer:
    def __init__(
        self, view: View, clock: Clock, notices: Notices, advisor: Advisor, catalogue: Catalogue
    ) -> None:
        self._view, self._clock, self._notices = view, clock, notices
        self._advisor, self._catalogue = advisor, catalogue
        self._timer: Timer | None = None
        self._match: Match | None = None
        self._steps: list[Step] = []
        self._by_target: dict[int, Solution] = {}
        self._review: Review | None = None  # once the solutions are in
        self._is_open = False

    def update(self, match: Match, _step: Step | None) -> None:
        if self._match:  # a finished game can't change, so another has taken its place
            self._start(None)
            self._view.close_review()
            self._view.show_verdict("")
        self._is_open = False
        if match.game.winner is not None and match.moves and len(match.seats) == 2:
            self._start(match)

    def open(self, match: Match) -> None:
        self._is_open = True
        if self._review and self._review.curve:
            self._work_after(0)
            return
        if not self._advisor.is_waiting:  # so that a solve which failed is tried again
            self._advisor.stop()
        self._start(match)

    def cost(self, seat: int) -> float | None:
        """Of that seat's choices, if it is known. It does not wait, as sharing can't."""
        if not (self._match and self._gather(self._match) and self._review):
            return None
        for step in self._steps[len(self._review.steps) :]:
            self._review.add(step)
        return self._review.cost(seat) if verdict(self._match, self._review) else None

    def _start(self, match: Match | None) -> None:
        self._match, self._steps, self._by_target, self._review = match, [], {}, None
        self._work_after(0)

    def _work_after(self, seconds: float) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = self._clock.call_later(seconds, self._work)

    def _work(self) -> None:
        """A step at a time, so that input does not wait."""
        match = self._match
        if not match:
            return
        try:
            if not self._gather(match):
                self._view.show_review_progress(self._advisor.progress)
                self._work_after(_LOOK_AGAIN)
            elif not self._review:
                return
            elif (done := len(self._review.steps)) < len(self._steps):
                self._review.add(self._steps[done])
                self._view.show_review_progress(done / len(self._steps))
                self._work_after(0)
            else:
                self._view.show_verdict(verdict(match, self._review))
                if self._is_open:
                    self._view.draw_review(report(match, self._review))
        except Exception as error:
            self._review = None
            if self._is_open:
                self._view.close_review()
                mistake = self._catalogue.explain(error, match.game.variant.rule)
                self._notices.show(Topic.FAULT, tr("This game can’t be reviewed.") + "\n" + mistake)

    def _gather(self, match: Match) -> bool:
        """Each move is judged by the target then in force, or none is. False while it must wait."""
        if self._review:
            return True
        if not self._steps:  # a target counts only if someone rolled or held under it
            self._steps = [step for step in match.steps() if not isinstance(step.move, NewTarget)]
        for game, _, _ in self._steps if len(match.seats) == 2 else ():
            solution = self._by_target.get(game.target)
            solution = solution or self._advisor.solution(game, quietly=not self._is_open)
            if not solution and self._advisor.is_waiting:
                return False
            if not (solution and solution.is_exact_at(game)):
                self._by_target = {}
                break
            self._by_target[game.target] = solution
        if self._by_target or self._is_open:  # with no verdict, the rest can wait to be asked for
            self._review = Review(len(match.seats), self._by_target)
        return True
