"""Functions that read the round, where one table has to serve for many rounds.

That is so in the extra rounds after a tie, and all through a game with no fixed number of rounds.
"""

from collections.abc import Set

from pig_core.odds.limits import UnknownRules
from pig_core.solver.step1_ask.terms import Scores

DIFFERS = (
    "it plays differently in each round, and after a tie there can be any number of extra ones."
    " Make those alike, as with min(roll.round, 5) in a game of five"
)
_ROUNDS_TRIED = 30
_WHOLE = {"previous", "turn_total", "rolls", "score", "opponent_score", "target", "others", "round"}


def require_no_interest_in_the_round(read: Set[str]) -> None:
    """`repr` and `vars` read it along with everything else. Those are tried in later rounds."""
    if not read >= _WHOLE:
        raise UnknownRules("it reads the round, in a game that has no fixed number of them")


def in_a_later_round(scores: Scores) -> Scores:
    """Which one varies with the scores, so that all are tried at little cost."""
    later = 1 + (7 * scores.mine + scores.theirs) % _ROUNDS_TRIED
    return scores._replace(round=scores.round + later)
