"""Draw the odds of a turn. A chart is a row of elements, which odds.css shapes into bars."""

from math import ceil
from typing import Any

from pig_web.browser.dom import element, fill, fill_table, find, set_text
from pig_web.odds.sheet import Bar, Chart

_LETTER = 10  # pixels, roughly, of a label

_shown: dict[str, Chart] = {}  # by selector


def explain(note: str, why: str, can_show: bool) -> None:
    set_text("#odds-note", note)
    set_text("#odds-why", why)
    find("#odds-body").hidden = not can_show


def draw_chances(chart: Chart, played: str) -> None:
    set_text("#odds-mean", chart.summary)
    set_text("#odds-played", played)
    _draw("#odds-chances", chart)


def draw_means(chart: Chart) -> None:
    set_text("#odds-peak", chart.summary)
    _draw("#odds-means", chart)


def fit_the_labels() -> None:
    for selector, chart in list(_shown.items()):
        _draw(selector, chart)


def _draw(selector: str, chart: Chart) -> None:
    _shown[selector], bars = chart, chart.bars
    slots = len(bars) + sum(bar.follows_a_gap for bar in bars)
    width = (find(selector).clientWidth or 300) / max(1, slots)
    labelled, has_room = _labelled([bar.label for bar in bars], width), width > 3 * _LETTER
    drawn: list[Any] = []
    for bar in bars:
        if bar.follows_a_gap:
            is_marked = width > 2 * _LETTER or len(drawn) == 1  # or else the axis only breaks off
            drawn.append(element("div", class_="gap marked" if is_marked else "gap"))
        drawn.append(_bar(bar, bar.label in labelled, has_room or bar.height > 0.999))
    fill(selector, drawn)
    fill_table(f"{selector}-table", chart.rows)


def _labelled(labels: list[int], width: float) -> list[int]:
    """Choose the bars that get a label, which is only every few where they are narrow."""
    letters = max((len(str(label)) for label in labels), default=1)
    every = ceil(_LETTER * (letters + 0.5) / width)
    if labels and labels[0] == 0:  # the bar for no score stands apart
        return [0, *labels[1::every]]
    every = 5 * ceil(every / 5) if every > 1 else 1
    return labels[every - 1 :: every]  # such as 10, 20 and 30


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
        drawn.append(element("b"))
    return drawn
