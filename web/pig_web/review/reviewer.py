"""Work out the review of a game as soon as it is over, for its verdict and for its sheet."""

from __future__ import annotations

import asyncio
from typing import TYPE_CHECKING, NamedTuple

from pig_core.match import Match, NewTarget, Step
from pig_web.game.page import Page
from pig_web.game.scene import Scene
from pig_web.language import tr

if TYPE_CHECKING:  # the functions import what they use, as it is not needed until a game ends
    from pig_core.odds.review import Review
    from pig_core.odds.solution import Solution
    from pig_web.review.report import Report


class Result(NamedTuple):
    """How well one person chose, for other features to use."""

    accuracy: int  # a percentage
    in_words: str  # with no name
    cost_by_turn: list[float]


class Reviewer:
    def __init__(self, page: Page) -> None:
        self.is_open = False  # whether the sheet has been asked for, since this game ended
        self.report: Report | None = None  # what the sheet shows, once that is ready
        self._page = page
        self._verdict = ""
        self._steps: list[Step] = []
        self._review: Review | None = None  # it takes in the steps one by one
        self._task: asyncio.Task[None] | None = None
        page.features["review"] = self
        page.listeners.changed.append(self._game_changed)
        page.listeners.describe.append(self._describe)

    def open(self) -> None:
        """Start on the report for the sheet."""
        self.is_open, self.report = True, None
        if not (self._review and self._review.curve):  # the game may be solved at a second try
            self._review = None
        self._start()
        self._page.redraw()

    @property
    def progress(self) -> float:
        if self._review:
            return len(self._review.steps) / len(self._steps)
        return self._page.solutions.progress

    def result(self, seat: int) -> Result | None:
        """Return how well a seat chose, if the game is solved by now and there is a verdict."""
        from pig_web.review.verdict import accuracies, grade

        if not self._review:
            return None
        for step in self._steps[len(self._review.steps) :]:  # sharing can't wait for the task
            self._review.add(step)
        accuracy = accuracies(self._page.match, self._review).get(seat)
        if accuracy is None:
            return None
        costs = self._review.cost_by_turn(seat)
        if accuracy == 100:  # the review then blames no choice, so nothing else should
            costs = [0.0] * len(costs)
        return Result(accuracy, grade(accuracy, tr("You")), costs)

    def _game_changed(self, match: Match, step: Step | None) -> None:
        if self._task:
            self._task.cancel()
            self._page.solutions.release("review")
        self.is_open, self._verdict = False, ""
        self.report = self._review = self._task = None
        if match.is_over and match.moves and len(match.seats) == 2:  # other games have no verdict
            self._start()

    def _describe(self, scene: Scene) -> None:
        scene.texts["#verdict"] = self._verdict
        scene.hidden["#verdict"] = len(scene.match.seats) != 2
        scene.hidden[".btn-review"] = not scene.match.moves

    def _start(self) -> None:
        if self._task:
            self._task.cancel()
        self._task = self._page.browser.clock.start(self._work_out(self._page.match))

    async def _work_out(self, match: Match) -> None:
        from pig_core.odds.review import Review
        from pig_web.review.report import report
        from pig_web.review.verdict import accuracies, verdict

        try:
            if not self._review:
                self._steps = [s for s in match.steps() if not isinstance(s.move, NewTarget)]
                solutions = await self._solutions() if len(match.seats) == 2 else {}
                if not (solutions or self.is_open):  # with no verdict, the rest can wait
                    return
                self._review = Review(len(match.seats), solutions)
            while (done := len(self._review.steps)) < len(self._steps):
                self._review.add(self._steps[done])
                if self.is_open and done % 10 == 0:
                    self._page.redraw()
                await asyncio.sleep(0)  # lets the page answer a tap between two steps
            best = None
            if accuracies(match, self._review):
                self._verdict = verdict(match, self._review, None)  # as the rest takes a moment
                for listener in self._page.listeners.judged:
                    listener(match)
                self._page.redraw()
                if computer := self._page.features.get("computer"):
                    best = await computer.with_perfect_play(match)
            self._verdict = verdict(match, self._review, best)
            self.report = report(match, self._review, best) if self.is_open else None
        except Exception as error:  # a fork's rule can fail on a move that was never made
            if self.is_open:
                mistake = self._page.catalogue.explain(error, match.game.variant.rule)
                what = tr("This game can’t be reviewed.")
                self._page.notices.show("rules", f"{what}\n{mistake}")
            self.is_open, self._review = False, None
        self._page.redraw()

    async def _solutions(self) -> dict[int, Solution]:
        """Get a solution for each target that was played to, or none if any move would lack one."""
        solutions, by_target = self._page.solutions, {}
        for game, _, _ in self._steps:
            if game.target not in by_target:
                solutions.need("review", game, quietly=not self.is_open)
                if self.is_open:
                    solutions.try_again()
                await solutions.wait()
                if not (solution := solutions.of(game)):
                    return {}
                by_target[game.target] = solution
            if not by_target[game.target].is_exact_at(game):
                return {}
        return by_target
