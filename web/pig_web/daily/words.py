"""The words for today's game."""

from time import gmtime, strftime

from pig_core.match import Match
from pig_web.game.words.common import scores
from pig_web.language import percent, plural, tr


def _date(day: int) -> str:
    year, month, of_the_month = strftime("%Y %m %d", gmtime(day * 86_400)).split()
    return tr("{year}-{month}-{day}", year=year, month=month, day=of_the_month)


def title(day: int) -> str:
    return tr("Daily game, {date}", date=_date(day))


def streak(days: int) -> str:
    return plural("Streak: {count} day.", "Streak: {count} days.", days)


def result(site_name: str, match: Match, day: int, cost: float | None) -> str:
    """Word a day's game for sharing, with a square for each of the person's turns."""
    both, marks = scores(match.game.scores), ""
    for step in match.steps():
        if step.ends_turn and step.before.player == 0:
            marks += "🟥" if step.is_losing_roll else "🟩" if step.gain(0) > 0 else "⬜"
    result = tr("I lost, {scores}.", scores=both)
    if match.game.winner == 0:
        result = tr("I won, {scores}.", scores=both)
    choices = [] if cost is None else [tr("My choices cost {cost}.", cost=percent(cost, 1))]
    return "\n".join([f"{site_name}, {_date(day)}", result, *choices, marks])
