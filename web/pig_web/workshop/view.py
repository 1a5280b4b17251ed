"""Draw the workshop. Everything that a text says goes in as text."""

import json
from typing import Any, NamedTuple

from pyodide.ffi import to_js
from pyscript import window

from pig_core.players import PERFECT
from pig_core.solver.step4_answer.ranking import as_rows
from pig_web.view import sheets
from pig_web.view.dom import element, fill, find, set_enabled, set_text, table_row
from pig_web.workshop.flow import Listed
from pig_web.workshop.picture import Picture
from pig_web.workshop.sandbox import FILE
from pig_web.workshop.trial import Trial, is_own, name_of


class _Line(NamedTuple):
    text: str
    style: str = ""
    tag: str = "p"


_shown: dict[str, object] = {}


def _is_new(part: str, value: object) -> bool:
    """This is drawn after every slice of work, and a live region must not repeat itself."""
    was, _shown[part] = _shown.get(part), value
    return was != value


def show() -> None:
    window.pig.closePrompt()
    if not find("#workshop").open:
        sheets.show("#workshop")


def close() -> None:
    find("#workshop").close()


def put_text(text: str, locked: bool) -> None:
    window.pig.editor.setText(text, locked)


def offer_texts(texts: dict[str, Listed], chosen: str) -> None:
    if _is_new("texts", (texts, chosen)):
        groups = {group: element("optgroup", label=group) for group, _ in texts.values()}
        for key, (group, title) in texts.items():
            groups[group].append(element("option", title, value=key))
        fill("#workshop-texts", groups.values())
        find("#workshop-texts").value = chosen


def ask_to_run(why: str) -> None:
    set_text("#workshop-offer p", why)
    find("#workshop-offer").hidden = not why
    set_enabled("#workshop-play", not why)


def say(message: str) -> None:
    set_text("#workshop-note", message)


def draw(trial: Trial | None, message: str = "") -> None:
    _draw_result(trial, message)
    _draw_progress(trial)
    rows = as_rows(trial.standings) if trial and trial.standings else []
    if _is_new("standings", rows):
        _draw_ranking(rows)
    picture = trial.picture if trial else None
    if _is_new("picture", picture):
        _draw_picture(picture)
    set_text("#workshop-meeting", trial.meeting if trial else "")
    if _is_new("trial", trial) and trial:
        _offer_choices(trial)
        find("#workshop").dispatchEvent(window.Event.new("checked"))


def _draw_progress(trial: Trial | None) -> None:
    working_on = trial.working_on if trial else ""
    offer = f"Change it to {trial.smaller}" if trial and trial.smaller_text else ""
    for part, text in ("#workshop-working", working_on), ("#workshop-smaller", offer):
        if _is_new(part, text):
            set_text(part, text)
            find(part).hidden = not text


def _draw_result(trial: Trial | None, message: str) -> None:
    lines = _result(trial) if trial else []
    if message:
        lines.append(_Line(message, "mistake"))
    if _is_new("result", lines):
        fill("#workshop-result", [element(tag, text, class_=style) for text, style, tag in lines])
        first = trial.mistakes[0] if trial and trial.mistakes else None
        window.pig.editor.mark(first.line if first and first.file == FILE else 0)
        find("#workshop-fork").hidden = True


def _result(trial: Trial) -> list[_Line]:
    lines = []
    if trial.mistakes:
        first = trial.mistakes[0]
        worded = first.worded(trial.box.source).replace(f"{FILE}, line", "Line", 1)
        lines.append(_Line(worded, "warning" if first.is_warning else "mistake", "pre"))
    if len(trial.mistakes) > 1:
        lines.append(_Line(f"And {len(trial.mistakes) - 1} more after that.", "small"))
    if trial.printed:
        lines += [_Line("It printed:", "small"), _Line("\n".join(trial.printed), "printed", "pre")]
    if not (trial.mistakes or trial.box.variants or trial.box.strategies):
        hint = 'Nothing to try yet. Put @variant("My Pig") or @strategy above a function.'
        lines.append(_Line(hint))
    return lines + [_Line(figure, "figure") for figure in trial.figures]


def _draw_ranking(rows: list[list[str]]) -> None:
    drawn = [table_row(cells, is_heading=number == 0) for number, cells in enumerate(rows)]
    for row, cells in zip(drawn, rows, strict=True):
        row.lastChild.colSpan = len(rows[0]) - len(cells) + 1  # a mistake spans the three chances
    fill("#workshop-ranking table", drawn)
    find("#workshop-ranking").hidden = not rows


def _draw_picture(picture: Picture | None) -> None:
    find("#workshop-picture").hidden = not picture
    if picture:
        canvas = find("#workshop canvas")
        canvas.width = canvas.height = picture.size
        pixels = window.Uint8ClampedArray.new(to_js(picture.pixels))
        canvas.getContext("2d").putImageData(window.ImageData.new(pixels, picture.size), 0, 0)
        set_text("#workshop-caption", picture.caption)
        set_text("#workshop-across", f"My score, 0 to {picture.size - 1} →")
        key = [element("li", text, style=f"--colour:rgb{colour}") for colour, text in picture.key]
        fill("#workshop-key", key)
        fill(
            "#workshop-picture table",
            [table_row(row, not at) for at, row in enumerate(picture.rows)],
        )


def _offer_choices(trial: Trial) -> None:
    titles = {}
    for key, variant in trial.variants.items():
        titles[key] = f"{variant.title} (this text)" if is_own(key) else variant.title
    offer("#workshop-rules", titles, trial.chosen)
    everyone = [*trial.strategies, PERFECT, *trial.shipped.strategies]
    offer("#workshop-first", _names(everyone), everyone[0])
    offer("#workshop-second", _names(everyone), everyone[1] if len(everyone) > 1 else PERFECT)
    offer("#workshop-pictured", _names([PERFECT, *trial.strategies]), PERFECT)
    find("#workshop-pictured").parentElement.hidden = not trial.strategies


def _names(keys: list[str]) -> dict[str, str]:
    return {key: name_of(key) for key in keys}


def offer(selector: str, options: dict[str, str], chosen: str) -> None:
    if _is_new(selector, options):
        fill(selector, [element("option", text, value=value) for value, text in options.items()])
    find(selector).value = chosen


def mount(on_change: Any, names: dict[str, list[str]]) -> None:
    window.pig.mountEditor(on_change, window.JSON.parse(json.dumps(names)))
