"""Work out the review of a finished game, and have it drawn."""

from pig_core.match import Match
from pig_core.review import Review
from pig_core.solver.work import Work
from pig_web import words
from pig_web.advisor import Advisor
from pig_web.jobs import WAIT
from pig_web.notices import Notices, Topic
from pig_web.ports import View


def review(match: Match, advisor: Advisor, view: View, notices: Notices) -> Work[None]:
    found = Review()
    try:
        for step in match.steps():
            # Each move is judged by the target in force when it was made.
            while not (odds := advisor.odds(step.before)):
                view.show_review_progress(advisor.progress)
                yield WAIT
            found.add(step, odds.chances(step.before), odds.exact)
            yield 0.0
        yield from view.draw_review(match, found)
    except Exception as error:
        view.close_review()
        why = words.failure("This game can’t be reviewed.", error, match.game.variant.rule)
        notices.show(Topic.FAULT, why)
