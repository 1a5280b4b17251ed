"""Words for a game at one seat, where someone plays against the count of turns."""

from pig_core.lookahead import has_target
from pig_core.match import Match
from pig_web.language import plural, tr


def turn(match: Match) -> str:
    if has_target(match.game.variant):
        return tr("Turn {number}", number=match.game.round)
    return tr("Round {number}", number=match.game.round)


def result(match: Match) -> str:
    game = match.game
    if not has_target(game.variant):
        return tr("Total: {score}.", score=game.scores[0])
    return plural(
        "{score} in {count} turn!", "{score} in {count} turns!", game.round, score=game.scores[0]
    )
