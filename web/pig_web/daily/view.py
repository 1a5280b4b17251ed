"""Draw the sheet with the history of daily games."""

from functools import partial
from typing import Any

from pig_web.browser.dom import button, element, fill, find, set_text
from pig_web.daily import words
from pig_web.daily.daily import Daily
from pig_web.language import joined, tr

_OFFERED = 7  # the latest days are listed even if they were missed


def draw_history(daily: Daily, today: int) -> None:
    history, days = daily.history, daily.history.days()
    streaks = words.streak(history.streak(today)), words.longest(history.longest_streak())
    set_text("#days-streak", joined(*streaks))

    def play(day: int) -> None:
        find("#days").close()
        daily.play(day)

    def row(day: int) -> Any:
        if day not in days:
            shown = button(tr("Play"), partial(play, day), aria_describedby=f"day-{day}")
        elif days[day].accuracy is None and daily.is_under_way(day):
            shown = button(tr("Carry on"), partial(play, day), aria_describedby=f"day-{day}")
        else:
            shown = words.in_the_history(days[day])
        heading = element("th", words.date(day), scope="row", id=f"day-{day}")
        return element("tr", heading, element("td", shown))

    listed = {*days, *range(today - _OFFERED + 1, today + 1)}
    fill("#days tbody", [row(day) for day in sorted(listed, reverse=True)])
