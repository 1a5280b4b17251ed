"""Draw the review: the chart, the costly decisions, luck against choices, and the dice."""

from pig_core.work import Work
from pig_web.ports import Report, Rows
from pig_web.view.dom import element, fill, find, set_text, table_row
from pig_web.words import review as words

_MARKED = 3  # of each person's costly choices, on the chart


def open_review() -> None:
    find("#review-body").hidden = True
    set_text("#review-note", words.WORKING)
    show_review_progress(0)
    find("#review").showModal()


def show_review_progress(done: float) -> None:
    find("#review progress").hidden = False
    find("#review progress").value = done


def close_review() -> None:
    find("#review").close()


def draw_review(report: Report) -> Work[None]:
    set_text("#review-note", report.note)
    set_text("#chart-summary", report.summary)
    _draw_chart(report)
    fill("#review-slips", [])
    for choices in report.choices:
        listed = element("ol")
        find("#review-slips").append(element("p", choices.heading), listed)
        for sentence in choices.sentences:
            listed.append(element("li", sentence))
            yield 0.0
    yield from _draw_table("#review-causes", report.causes, headed=len(report.names) > 2)
    yield from _draw_table("#review-faces", report.faces)
    yield from _draw_table("#review-turns", report.turns)
    counts = [row[1:] for row in report.faces[1:-1]]
    most = max(1, *(int(count) for row in counts for count in row))
    for row, numbers in zip(list(find("#review-faces").rows)[1:], counts, strict=False):
        for seat, count in enumerate(numbers):
            row.cells[seat + 1].dataset.player = seat
            row.cells[seat + 1].style.cssText = f"--share:{int(count) / most:.0%}"
    find("#review progress").hidden = True
    find("#review-body").hidden = False


def _draw_chart(report: Report) -> None:
    last = len(report.lines[0]) - 1
    lines = [
        " ".join(f"{100 * at / last:.2f},{100 - 100 * value:.1f}" for at, value in enumerate(line))
        for line in report.lines
    ]
    race = len(lines) > 1  # of every seat's score, and not one line of chances
    find(".chart").classList.toggle("race", race)
    if race:
        line, area, labels = "", "", report.names
        racers = [f'<polyline data-player="{n}" points="{each}"/>' for n, each in enumerate(lines)]
    else:
        line, area, labels = lines[0], f"0,50 {lines[0]} 100,50", [*map(words.ahead, report.names)]
        racers = []
    find("#chart-line").setAttribute("points", line)
    find("#chart-area").setAttribute("points", area)
    find("#chart-race").innerHTML = "".join(racers)
    fill("#chart-names", [element("span", text, data_player=n) for n, text in enumerate(labels)])
    marks = []
    for choices in report.choices:
        values = report.lines[choices.seat if race else 0]
        for rank, at in enumerate(choices.moments[:_MARKED], 1):
            place = f"left:{at / last:.1%};top:{1 - values[at]:.1%}"
            marks.append(element("b", str(rank), style=place, data_player=choices.seat))
    fill("#chart-marks", marks)


def _draw_table(selector: str, rows: Rows, headed: bool = True) -> Work[None]:
    fill(selector, [])
    for number, cells in enumerate(rows):
        find(selector).append(table_row(cells, headed and not number))
        yield 0.0
