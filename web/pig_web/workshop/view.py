"""Draw the workshop. Everything that a text says goes in as text."""

import json
from typing import Any, NamedTuple

from pyodide.ffi import to_js
from pyscript import window

from pig_core.players import PERFECT
from pig_web.browser import sheets
from pig_web.browser.dom import date, element, fill, fill_table, find, set_enabled, set_text
from pig_web.workshop import ranking_view
from pig_web.workshop.drafts import Listed
from pig_web.workshop.drawing import is_new, leading_to_its_line, offer
from pig_web.workshop.findings import Findings, Picture, name_of
from pig_web.workshop.parsing import FILE
from pig_web.workshop.trial import Trial


class _Line(NamedTuple):
    text: str
    style: str = ""
    tag: str = "p"


def show() -> None:
    window.pig.closePrompt()
    if not find("#workshop").open:
        sheets.show("#workshop")


def close() -> None:
    find("#workshop").close()


def fit_above_the_keyboard() -> None:
    """Shrink the workshop to the room above Safari's keyboard, as other browsers do themselves."""
    seen, style = window.visualViewport, find("#workshop").style
    is_covered = seen.scale == 1 and seen.height < window.innerHeight - 1
    style.cssText = f"height:{seen.height}px;margin-top:{seen.offsetTop}px" if is_covered else ""
    window.pig.editor.showCaret()


def show_for_a_fork(file: str, text: str) -> None:
    """Show the text to paste into a fork. With no text, take away what was shown."""
    if is_new("fork", text) or text:
        set_text("#workshop-fork code", file)
        set_text("#workshop-fork pre", text)
        find("#workshop-fork").hidden = not text
    if text:
        find("#workshop-fork").scrollIntoView()


def put_text(text: str, locked: bool) -> None:
    window.pig.editor.setText(text, locked)


def edit_text(text: str) -> None:
    """Replace the text as typing would, so that Undo can bring it back."""
    window.pig.editor.edit(text)


def clear_text() -> None:
    edit_text("")


def offer_texts(texts: dict[str, Listed], chosen: str) -> None:
    if is_new("texts", (texts, chosen)):
        groups = {each.group: element("optgroup", label=each.group) for each in texts.values()}
        for key, (group, title, begun) in texts.items():
            label = f"{title} · {date(begun, with_seconds=True)}" if begun else title
            groups[group].append(element("option", label, value=key))
        fill("#workshop-texts", groups.values())
        find("#workshop-texts").value = chosen


def ask_to_run(why: str) -> None:
    set_text("#workshop-offer p", why)
    find("#workshop-offer").hidden = not why
    set_enabled("#workshop-play", not why)
    if why:  # only running the text can fill these, and they are hidden while they are empty
        offer("#workshop-rules", {}, "")
        offer("#workshop-opponent", {}, "")


def say(message: str) -> None:
    set_text("#workshop-note", message)


def draw(trial: Trial | None, message: str = "") -> None:
    """Draw all that is known of the text so far, or else only a message."""
    _draw_progress(trial)
    _draw_result(trial, message or (trial.trouble if trial else ""))
    ranking_view.draw(trial.ranking() if trial else None)
    picture = trial.picture if trial else None
    if is_new("picture", picture):
        _draw_picture(picture)
    found = trial.findings if trial else None
    if is_new("findings", found) and found:
        _offer_choices(found)
        find("#workshop").dispatchEvent(window.Event.new("checked"))


def _draw_progress(trial: Trial | None) -> None:
    working_on = f"{trial.doing}…" if trial and trial.doing else ""
    suggestion = f"Change it to target={trial.longer_target}" if trial and trial.longer_text else ""
    find("#workshop progress").value = trial.done if trial else 0
    find("#workshop progress").hidden = not working_on
    for part, text in ("#workshop-working", working_on), ("#workshop-suggestion", suggestion):
        if is_new(part, text):
            set_text(part, text)
            find(part).hidden = not text


def _draw_result(trial: Trial | None, message: str) -> None:
    lines = _result(trial, trial.findings) if trial and trial.findings else []
    if message:
        message = message.replace(f"{FILE}, line", "Line", 1)
        lines.insert(0, _Line(message, "mistake", "pre" if "\n" in message else "p"))
    if is_new("result", lines):
        fill("#workshop-result", map(_drawn, lines))
        first = trial.mistakes[0] if trial and trial.mistakes else None
        window.pig.editor.mark(first.line if first and first.file == FILE else 0)


def _drawn(line: _Line) -> Any:
    drawn = element(line.tag, leading_to_its_line(line.text), class_=line.style)
    drawn.translate = line.tag != "pre"  # which quotes code
    return drawn


def _result(trial: Trial, found: Findings) -> list[_Line]:
    lines = []
    if trial.mistakes:
        first = trial.mistakes[0]
        worded = first.worded(found.source).replace(f"{FILE}, line", "Line", 1)
        lines.append(_Line(worded, "warning" if first.is_warning else "mistake", "pre"))
    if more := trial.mistakes[1:]:
        lines.append(_Line(f"And {len(more)} more after that.", "small"))
    if trial.mistakes and found.source.count("@strategy") > 1:
        lines.append(_Line("If this is a class’s work, press Class, and paste it there.", "small"))
    if found.printed:
        lines += [_Line("It printed:", "small"), _Line("\n".join(found.printed), "printed", "pre")]
    if not (trial.mistakes or found.defines_anything):
        hint = 'Nothing to try yet. Put @variant("My Pig") or @strategy above a function.'
        lines.append(_Line(hint))
    return lines + [_Line(figure, "figure") for figure in trial.figures]


def _draw_picture(picture: Picture | None) -> None:
    find("#workshop-picture").hidden = not picture
    if picture:
        set_text("#workshop-picture-title", picture.title)
        set_text("#workshop-caption", picture.caption)
        find("#workshop-plot").hidden = find("#workshop-picture details").hidden = not picture.size
    if picture and picture.size:
        canvas = find("#workshop canvas")
        canvas.width = canvas.height = picture.size
        pixels = window.Uint8ClampedArray.new(to_js(picture.pixels))
        canvas.getContext("2d").putImageData(window.ImageData.new(pixels, picture.size), 0, 0)
        set_text("#workshop-across", f"My score, 0 to {picture.size - 1} →")
        key = [element("li", text, style=f"--colour:rgb{colour}") for colour, text in picture.key]
        fill("#workshop-key", key)
        fill_table("#workshop-picture table", picture.rows)


def _offer_choices(found: Findings) -> None:
    offer("#workshop-rules", found.titles, found.chosen)
    find("#workshop-rules").parentElement.hidden = len(found.titles) == 1
    offer("#workshop-pictured", {k: name_of(k) for k in (PERFECT, *found.strategies)}, PERFECT)
    find("#workshop-pictured").parentElement.hidden = not found.strategies


def mount(on_change: Any, names: dict[str, list[str]]) -> None:
    window.pig.mountEditor(on_change, window.JSON.parse(json.dumps(names)))
