"""Draw the review: the chart, the costly decisions, luck against choices, and the dice."""

from pig_core.work import Work
from pig_web.advice.report import Report, Rows
from pig_web.view.dom import element, fill, find, set_text, table_row

_MARKED = 3  # of each person's slips, on the chart


def open_review() -> None:
    find("#review-body").hidden = True
    set_text("#review-note", "Working out the chances…")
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
    for _, heading, sentences, _ in report.slips:
        find("#review-slips").append(element("p", heading), listed := element("ol"))
        for sentence in sentences:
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
    race = len(lines) > 1
    find(".chart").classList.toggle("race", race)
    find("#chart-line").setAttribute("points", "" if race else lines[0])
    find("#chart-area").setAttribute("points", "" if race else f"0,50 {lines[0]} 100,50")
    find("#chart-race").innerHTML = race * "".join(
        f'<polyline data-player="{seat}" points="{line}"/>' for seat, line in enumerate(lines)
    )
    labels = [name if race else f"{name} ahead" for name in report.names]
    fill("#chart-names", [element("span", text, data_player=n) for n, text in enumerate(labels)])
    marks = []
    for seat, _, _, moments in report.slips:
        for rank, at in enumerate(moments[:_MARKED], 1):
            place = f"left:{at / last:.1%};top:{1 - report.lines[seat * race][at]:.1%}"
            marks.append(element("b", str(rank), style=place, data_player=seat))
    fill("#chart-marks", marks)


def _draw_table(selector: str, rows: Rows, headed: bool = True) -> Work[None]:
    fill(selector, [])
    for number, cells in enumerate(rows):
        find(selector).append(table_row(cells, headed and not number))
        yield 0.0
