"""Write the rule sets and the computer players as HTML, for the prompt and the Rules sheet."""

import html
from itertools import groupby

from pig_game.build import features
from pig_game.menu import Entry, Menu


def choices(menu: Menu, tag: str = "") -> dict[str, str]:
    """Return the HTML for some placeholders in index.html, in the site's language or this one."""
    variants, players = menu["translations"][tag] if tag else (menu["variants"], menu["strategies"])
    if "computer" not in features.listed():
        players = []
    groups = {
        group: _options(list(entries), menu["preselected"])
        for group, entries in groupby(variants, lambda entry: entry.get("group", ""))
    }
    grouped = (f'<optgroup label="{html.escape(g)}">{groups[g]}</optgroup>' for g in groups)
    return {
        "variants": "".join(grouped if len(groups) > 1 else groups.values()),
        "help": _definitions(variants),
        "opponents": _options(players),
        "opponent_help": _definitions(players),
    }


def _options(entries: list[Entry], selected: str = "") -> str:
    options = []
    for entry in entries:
        attributes = f'value="{html.escape(entry["id"])}" data-help="{html.escape(entry["help"])}"'
        attributes += f' data-target="{entry.get("target", "")}"'
        attributes += f' data-name="{html.escape(entry.get("name", entry["title"]))}"'
        if entry["id"] == selected:
            attributes += " selected"
        options.append(f"<option {attributes}>{html.escape(_label(entry, entries))}</option>")
    return "".join(options)


def _label(entry: Entry, entries: list[Entry]) -> str:
    """Label an option. Titles that differ only in a number get a sentence that sets them apart."""
    similar = [other for other in entries if other is not entry and _stem(other) == _stem(entry)]
    shared = {sentence for other in similar for sentence in _sentences(other)}
    own = [sentence for sentence in _sentences(entry) if sentence and sentence not in shared]
    if similar and own:
        return f"{entry['title']}: {own[0]}"
    return entry["title"]


def _stem(entry: Entry) -> str:
    return entry["title"].rstrip("0123456789.")


def _sentences(entry: Entry) -> list[str]:
    return entry["help"].rstrip(".").split(". ")


def _definitions(entries: list[Entry]) -> str:
    pairs = ((html.escape(entry["title"]), html.escape(entry["help"])) for entry in entries)
    return "".join(f"<dt>{title}</dt><dd>{text}</dd>" for title, text in pairs)
