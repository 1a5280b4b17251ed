"""The words for today's game."""

from collections.abc import Iterable
from time import gmtime, strftime

from pig_web.daily.history import Played
from pig_web.language import joined, percent, plural, tr


def date(day: int) -> str:
    year, month, of_the_month = strftime("%Y %m %d", gmtime(day * 86_400)).split()
    return tr("{year}-{month}-{day}", year=year, month=month, day=of_the_month)


def in_a_link(day: int) -> str:
    return strftime("%Y-%m-%d", gmtime(day * 86_400))


def title(day: int) -> str:
    return tr("Daily game, {date}", date=date(day))


def streak(days: int) -> str:
    return plural("Streak: {count} day.", "Streak: {count} days.", days)


def longest(days: int) -> str:
    return plural("Longest: {count} day.", "Longest: {count} days.", days)


def accuracy_if_known(played: Played) -> str:
    if played.accuracy is None:
        return ""
    return tr("Accuracy: {accuracy}.", accuracy=percent(played.accuracy / 100))


def in_the_history(played: Played) -> str:
    """Word how a day went, for the history."""
    figure = tr("Played") if played.accuracy is None else percent(played.accuracy / 100)
    return joined(figure, tr("(on a later day)") if played.is_late else "")


def squares(costs: Iterable[float]) -> str:
    """Give a square for each turn, by the chance to win that its choices gave up."""
    return "".join("🟩" if cost < 0.002 else "🟨" if cost < 0.01 else "🟥" for cost in costs)


def why_ignored(asked: str) -> str:
    return tr(
        "Ignored {asked}: it must be a day that has begun somewhere on Earth, as year-month-day.",
        asked=asked,
    )
