"""Draw the review: the chart, the costly decisions, luck against choices, and the dice."""

from collections.abc import Iterator
from typing import Any

from pig_web.ports import Choices, Report, Rows
from pig_web.view import sheets
from pig_web.view.dom import element, fill, find, set_text, table_row
from pig_web.words import review as words

_DASHES = "none", "9 5", "1 5", "12 5 1 5", "4 4", "16 5 4 5"  # so that colour is not all


def open_review() -> None:
    find("#review-body").hidden = True
    set_text("#review-note", words.WORKING)
    show_review_progress(0)
    sheets.show("#review")


def show_review_progress(done: float) -> None:
    find("#review progress").hidden = False
    find("#review progress").value = done


def close_review() -> None:
    find("#review").close()


def draw_review(report: Report) -> None:
    set_text("#review-note", report.note)
    set_text("#chart-summary", report.summary)
    _draw_chart(report)
    fill("#review-slips", [])
    for choices, first in _numbered(report):
        listed = element("ol", start=first)
        find("#review-slips").append(element("p", choices.heading), listed)
        for sentence in choices.sentences:
            listed.append(element("li", sentence))
    find("#review-choices").hidden = not report.choices
    find("#review-luck").hidden = not report.causes
    _draw_table("#review-causes", report.causes)
    _draw_table("#review-faces", report.faces)
    _draw_table("#review-turns", report.turns)
    find("#review progress").hidden = True
    find("#review-body").hidden = False


def _numbered(report: Report) -> Iterator[tuple[Choices, int]]:
    """Each person's choices with the number of the first, as no two marks may have one number."""
    first = 1
    for choices in report.choices:
        yield choices, first
        first += len(choices.sentences)


def _draw_chart(report: Report) -> None:
    last = len(report.lines[0]) - 1
    lines = [
        " ".join(f"{100 * at / last:.2f},{100 - 100 * value:.1f}" for at, value in enumerate(line))
        for line in report.lines
    ]
    race = len(report.lines) == len(
        report.names
    )  # of every seat's score, and not one line of chances
    find(".chart").classList.toggle("race", race)
    find("#chart-line").setAttribute("points", "" if race else lines[0])
    find("#chart-area").setAttribute("points", "" if race else f"0,50 {lines[0]} 100,50")
    racers = report.names if race else []
    find("#chart-race").innerHTML = "".join(_line(seat, lines[seat]) for seat in range(len(racers)))
    fill("#chart-key", [_key(seat, name) for seat, name in enumerate(racers)])
    sides = [] if race else [words.ahead(name) for name in report.names]
    fill("#chart-names", [element("span", text, data_player=n) for n, text in enumerate(sides)])
    marks = []
    for choices, first in _numbered(report):
        values = report.lines[choices.seat if race else 0]
        for number, at in enumerate(choices.moments, first):
            place = f"left:{at / last:.1%};top:{1 - values[at]:.1%}"
            marks.append(element("b", str(number), style=place, data_player=choices.seat))
    fill("#chart-marks", marks)


def _line(seat: int, points: str) -> str:
    return f'<polyline data-player="{seat}" stroke-dasharray="{_DASHES[seat]}" points="{points}"/>'


def _key(seat: int, name: str) -> Any:
    entry = element("li", name, data_player=seat)
    sample = f'<svg viewBox="0 0 44 6" aria-hidden="true">{_line(seat, "2,3 42,3")}</svg>'
    entry.insertAdjacentHTML("afterbegin", sample)
    return entry


def _draw_table(selector: str, rows: Rows) -> None:
    fill(selector, [table_row(cells, number == 0) for number, cells in enumerate(rows)])
