"""Draw the workshop. Everything that a text says goes in as text."""

import json
from typing import Any

from pyodide.ffi import to_js
from pyscript import window

from pig_core.players import HUMAN, PERFECT, STRATEGIES
from pig_core.solver.ranking import as_rows
from pig_web.catalogue import MARK, plain
from pig_web.view.dom import element, fill, find, set_enabled, set_text, table_row
from pig_web.workshop.library import Entry
from pig_web.workshop.picture import Picture
from pig_web.workshop.trial import OWN, Trial

_shown: dict[str, object] = {}


def _is_new(part: str, value: object) -> bool:
    """This is drawn after every slice of work, and a live region must not repeat itself."""
    was, _shown[part] = _shown.get(part), value
    return was != value


def show() -> None:
    window.pig.closePrompt()
    if not find("#workshop").open:
        find("#workshop").showModal()


def close() -> None:
    find("#workshop").close()


def put_text(text: str, locked: bool) -> None:
    window.pig.editor.setText(text, locked)


def offer_texts(texts: dict[str, tuple[str, str]], chosen: str) -> None:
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
    lines = _result(trial) if trial else [("p", "mistake", message)] * bool(message)
    if _is_new("result", lines):
        fill("#workshop-result", [element(tag, text, class_=kind) for tag, kind, text in lines])
        first = trial.mistakes[0] if trial and trial.mistakes else None
        window.pig.editor.mark(
            first.line if first and trial and first.file == trial.box.file else 0
        )
        find("#workshop-fork").hidden = True
    find("#workshop-working").hidden = not trial or trial.is_done
    if _is_new("standings", rows := as_rows(trial.standings) if trial and trial.standings else []):
        fill(
            "#workshop-ranking table",
            made := [table_row(row, not at) for at, row in enumerate(rows)],
        )
        for row, cells in zip(
            made, rows, strict=True
        ):  # a mistake takes the place of three chances
            row.lastChild.colSpan = len(rows[0]) - len(cells) + 1
        find("#workshop-ranking").hidden = not rows
    if _is_new("picture", picture := trial.picture if trial else None):
        _draw_picture(picture)
    if _is_new("meeting", meeting := trial.meeting if trial else ""):
        set_text("#workshop-meeting", meeting)
    if _is_new("trial", trial) and trial:
        _offer_choices(trial)
        find("#workshop").dispatchEvent(window.Event.new("checked"))


def _result(trial: Trial) -> list[tuple[str, str, str]]:
    lines = []
    for mistake in trial.mistakes[:1]:
        worded = plain(mistake.worded(trial.box.source)).replace("workshop, line", "Line", 1)
        lines.append(("pre", "odd" if mistake.is_warning else "mistake", worded))
    if len(trial.mistakes) > 1:
        lines.append(("p", "small", f"And {len(trial.mistakes) - 1} more after that."))
    if trial.printed:
        lines += [("p", "small", "It printed:"), ("pre", "printed", "\n".join(trial.printed))]
    if not (trial.mistakes or trial.box.variants or trial.box.strategies):
        lines.append(
            ("p", "", 'Nothing to try yet. Put @variant("My Pig") or @strategy above a function.')
        )
    return lines + [("p", "figure", figure) for figure in trial.figures]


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
    titles = {
        name: each.title + " (this text)" * name.endswith(OWN)
        for name, each in trial.variants.items()
    }
    offer("#workshop-rules", titles, trial.chosen)
    everyone = [*trial.strategies, PERFECT, *(name for name in STRATEGIES if MARK not in name)]
    offer("#workshop-first", player_names(everyone), everyone[0])
    offer("#workshop-second", player_names(everyone), everyone[1] if len(everyone) > 1 else PERFECT)
    offer("#workshop-pictured", player_names([PERFECT, *trial.strategies]), PERFECT)
    find("#workshop-pictured").parentElement.hidden = not trial.strategies


def player_names(names: list[str]) -> dict[str, str]:
    return {name: "a person" if name == HUMAN else name.removesuffix(OWN) for name in names}


def offer(selector: str, options: dict[str, str], chosen: str) -> None:
    if _is_new(selector, options):
        fill(selector, [element("option", text, value=value) for value, text in options.items()])
    find(selector).value = chosen


def fill_prompt(menu: list[Entry]) -> None:
    groups: dict[str, Any] = {
        kind: element("optgroup", label="From the workshop", class_="homemade") for kind, *_ in menu
    }
    for kind, name, title, help_text, target in menu:
        label = f"{title} (workshop)" if kind == "variant" else f"Workshop: {title}"
        groups[kind].append(
            element("option", label, value=name, data_help=help_text, data_target=target)
        )
    players = [
        find("#prompt-seat").content.querySelector("select"),
        *find("#prompt-seats").querySelectorAll("select"),
    ]
    for kind, selects in ("variant", [find("#prompt-variant")]), ("strategy", players):
        for select in selects:
            chosen = select.value
            for old in select.querySelectorAll(".homemade"):
                old.remove()
            select.append(groups[kind].cloneNode(True) if kind in groups else "")
            select.value = chosen
            select.selectedIndex = max(0, select.selectedIndex)


def mount(on_change: Any, names: dict[str, list[str]]) -> None:
    window.pig.mountEditor(on_change, window.JSON.parse(json.dumps(names)))
