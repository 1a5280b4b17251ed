"""Open the review of a finished game, and work out its figures without holding up input."""

import asyncio
from itertools import groupby

from pig_core.solver.work import Work
from pig_web import notice, review_view, slices
from pig_web.analysis import Analysis
from pig_web.dom import find, set_text
from pig_web.match import Match, Step
from pig_web.oracle import Oracle


class Review:
    def __init__(self, oracle: Oracle) -> None:
        self._oracle = oracle
        self._task: asyncio.Task[None] | None = None

    def open(self, match: Match) -> None:
        self.close()
        find("#review-body").hidden = True
        set_text("#review-note", "Working out the chances…")
        find("#review").showModal()
        self._task = asyncio.create_task(self._prepare(match))

    def close(self) -> None:
        if self._task:
            self._task.cancel()
        find("#review").close()

    async def _prepare(self, match: Match) -> None:
        bar = find("#review progress")
        bar.hidden, bar.value = False, 0
        analysis, exact = Analysis(), True
        try:
            steps = await slices.run(_replay(match))
            # Each move is judged by the target in force when it was made.
            for _, group in groupby(steps, lambda step: step.before.target):
                stretch = list(group)
                while not (advisor := self._oracle.advisor(stretch[0].before)):
                    bar.value = self._oracle.percent / 100
                    await asyncio.sleep(0.05)
                exact = exact and advisor.exact
                work = analysis.add(stretch, advisor.chances)
                await slices.run(work, lambda done: setattr(bar, "value", done))
            await slices.run(review_view.draw(match, steps, analysis, exact))
        except Exception as error:
            find("#review").close()
            notice.show_error("This game can’t be reviewed.", error)
        bar.hidden = True


def _replay(match: Match) -> Work[list[Step]]:
    steps = []
    for step in match.steps():
        steps.append(step)
        yield 0.0
    return steps
