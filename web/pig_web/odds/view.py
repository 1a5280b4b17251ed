"""Draw the odds of a turn. A chart is a row of elements, which odds.css shapes into bars."""

from math import ceil
from typing import Any

from pig_web.odds.sheet import Bar, Chart
from pig_web.view.dom import element, fill, find, set_text, table_row

_LETTER = 10  # pixels, roughly, of a label


def explain(note: str, why: str, can_show: bool) -> None:
    set_text("#odds-note", note)
    set_text("#odds-why", why)
    find("#odds-body").hidden = not can_show


def draw_chances(chart: Chart, played: str) -> None:
    set_text("#odds-mean", chart.summary)
    set_text("#odds-played", played)
    _draw("#odds-chances", chart, first_label=0)


def draw_means(chart: Chart) -> None:
    set_text("#odds-peak", chart.summary)
    _draw("#odds-means", chart, first_label=-1)  # so that 10, 20 and 30 are the ones labelled


def _draw(selector: str, chart: Chart, first_label: int) -> None:
    """Where the bars are narrow, only every few get a label."""
    bars = chart.bars
    width = (find(selector).clientWidth or 300) / max(1, len(bars))
    letters = max((len(str(bar.label)) for bar in bars), default=1)
    every = ceil(_LETTER * (letters + 0.5) / width)
    if first_label and every > 1:
        every = 5 * ceil(every / 5)
    has_room = width > 3 * _LETTER
    drawn = [
        _bar(bar, (at - first_label) % every == 0, has_room or bar.height > 0.999)
        for at, bar in enumerate(bars)
    ]
    fill(selector, drawn)
    fill(f"{selector}-table", [table_row(row, at == 0) for at, row in enumerate(chart.rows)])


def _bar(bar: Bar, with_label: bool, with_figure: bool) -> Any:
    drawn = element("div", element("i"), style=f"--height:{bar.height:.1%}")
    drawn.classList.toggle("peak", bar.is_peak)
    drawn.classList.toggle("chosen", bar.is_chosen)
    if with_label:
        drawn.append(element("span", str(bar.label)))
    if with_figure:
        drawn.append(element("small", bar.figure))
    if bar.real is not None:
        drawn.style.setProperty("--real", f"{bar.real:.1%}")
        drawn.append(element("b", "◆"))
    return drawn
