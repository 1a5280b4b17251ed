"""Draw the review: the chart, the costly decisions, luck against choices, and the dice."""

from collections.abc import Iterator
from typing import Any

from pig_web.browser.dom import element, fill, fill_table, find, set_text
from pig_web.language import tr
from pig_web.review.report import Choices, Report, Rows

_DASHES = "none", "9 5", "1 5", "12 5 1 5", "4 4", "16 5 4 5"  # so that colour is not all


def draw_progress(done: float) -> None:
    find("#review-body").hidden = True
    set_text("#review-note", tr("Working out the chances…"))
    set_text("#review-verdict", "")
    find("#review progress").hidden = False
    find("#review progress").value = done


def draw_review(report: Report) -> None:
    set_text("#review-verdict", report.verdict)
    set_text("#review-note", report.note)
    set_text("#review-dice", report.luck)
    _draw_chart(report)
    fill("#review-costly", [])
    for choices, first in _numbered(report):
        listed = element("ol", start=first)
        find("#review-costly").append(*(element("p", each) for each in choices.habits), listed)
        for line, arithmetic in choices.lines:
            listed.append(element("li", element("details", element("summary", line), arithmetic)))
    find("#review-choices").hidden = not report.choices
    find("#review-luck").hidden = not report.causes
    _draw_rows("#review-causes", report.causes)
    _draw_rows("#review-faces", report.faces)
    _draw_rows("#review-turns", report.turns)
    find("#review progress").hidden = True
    find("#review-body").hidden = False


def _numbered(report: Report) -> Iterator[tuple[Choices, int]]:
    """Pair each person's choices with the number of their first, so that no number repeats."""
    first = 1
    for choices in report.choices:
        yield choices, first
        first += len(choices.lines)


def _draw_chart(report: Report) -> None:
    chart = report.chart
    set_text("#chart-title", chart.title)
    set_text("#chart-summary", chart.summary)
    fill("#chart-scale", [element("span", mark) for mark in chart.scale])
    last = len(chart.lines[0]) - 1
    lines = [
        " ".join(f"{100 * at / last:.2f},{100 - 100 * value:.1f}" for at, value in enumerate(line))
        for line in chart.lines
    ]
    race = chart.seat is None  # of scores, and not one line of chances
    find(".chart").classList.toggle("race", race)
    find("#chart-line").setAttribute("points", "" if race else lines[0])
    find("#chart-area").setAttribute("points", "" if race else f"0,50 {lines[0]} 100,50")
    racers = report.names if race else []
    find("#chart-race").innerHTML = "".join(_line(seat, lines[seat]) for seat in range(len(racers)))
    fill("#chart-key", [_key(seat, name) for seat, name in enumerate(racers)])
    above, below = find("#sides").children  # each half has the colour of whoever leads there
    above.dataset.player, below.dataset.player = chart.seat or 0, 1 - (chart.seat or 0)
    _draw_marks(report)


def _draw_marks(report: Report) -> None:
    """Mark the worst choices on the chart. They stand in a row, so none can cover another."""
    values, marks, before = report.chart.lines[0], list[Any](), 0.0
    moments = [
        (at, number, choices.seat)
        for choices, first in _numbered(report)
        for number, at in enumerate(choices.moments, first)
    ]
    for at, number, seat in sorted(moments):
        across = at / (len(values) - 1)
        gap = element("i", style=f"--gap:{across - before:.1%}")
        mark = element("b", str(number), style=f"top:{1 - values[at]:.1%}", data_player=seat)
        marks += gap, mark
        before = across
    fill("#chart-marks", marks)


def _line(seat: int, points: str) -> str:
    return f'<polyline data-player="{seat}" stroke-dasharray="{_DASHES[seat]}" points="{points}"/>'


def _key(seat: int, name: str) -> Any:
    entry = element("li", name, data_player=seat)
    sample = f'<svg viewBox="0 0 44 6" aria-hidden="true">{_line(seat, "2,3 42,3")}</svg>'
    entry.insertAdjacentHTML("afterbegin", sample)
    return entry


def _draw_rows(selector: str, rows: Rows) -> None:
    """Fill a <table>. Each cell gets its heading too, for screens where the columns don't fit."""
    fill_table(selector, rows)
    for row in list(find(selector).rows)[1:]:
        for cell, heading in zip(row.cells, rows[0], strict=True):
            cell.dataset.heading = heading
    find(selector).classList.toggle("wide", bool(rows) and len(rows[0]) > 8)
