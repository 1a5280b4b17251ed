"""The rule sets and the computer players, as the HTML of the prompt and of the Rules sheet."""

import html
import re

from pig_game.menu import Entry, Menu
from pig_game.project import Problem

_ORIGINALS = "quick", "classic", "two_sixes", "moving_target", "two_dice"


def choices(menu: Menu, page: str) -> dict[str, str]:
    """By the name of the placeholder in index.html that each fills."""
    label = _sentence(page, "computer")
    players: list[Entry] = [
        {"id": each["id"], "title": label.replace("{name}", each["title"]), "help": each["help"]}
        for each in menu["strategies"]
    ]
    title, help = _sentence(page, "computer-perfect"), _sentence(page, "computer-perfect-help")
    players.append({"id": "perfect", "title": title, "help": help})
    variants = [_with_ending(entry, page) for entry in menu["variants"]]
    variants.sort(key=lambda entry: entry["id"] not in _ORIGINALS)
    return {
        "variants": _grouped(variants, menu["preselected"], page),
        "help": _definitions(variants),
        "opponents": _options(players),
        "opponent_help": _definitions(players),
    }


def _with_ending(entry: Entry, page: str) -> Entry:
    """A fork's own ending is in the help already, in its own words."""
    if "ending" not in entry:
        return entry
    said = [entry["help"]]
    if entry.get("rounds") == 1:
        said.append(_sentence(page, "ending-one-round"))
    elif entry["ending"] != "own":
        when = _sentence(page, f"ending-{entry['ending'].replace('_', '-')}")
        said.append(when.replace("{count}", str(entry.get("rounds"))))
    return entry | {"help": " ".join([*said, _sentence(page, "ending-highest")]).strip()}


def _grouped(variants: list[Entry], selected: str, page: str) -> str:
    groups = {
        "group-original": [entry for entry in variants if entry["id"] in _ORIGINALS],
        "group-house": [entry for entry in variants if entry["id"] not in _ORIGINALS],
    }
    if not all(groups.values()):
        return _options(variants, selected)
    parts = []
    for id, entries in groups.items():
        label = html.escape(_sentence(page, id))
        parts.append(f'<optgroup label="{label}">{_options(entries, selected)}</optgroup>')
    return "".join(parts)


def _sentence(page: str, id: str) -> str:
    found = re.search(rf'(?s)<p id="{id}">(.*?)</p>', page)
    if not found:
        raise Problem(f'web/index.html has lost the sentence <p id="{id}">.')
    return html.unescape(found[1])


def _options(entries: list[Entry], selected: str = "") -> str:
    options = []
    for entry in entries:
        attributes = f'value="{html.escape(entry["id"])}" data-help="{html.escape(entry["help"])}"'
        attributes += f' data-target="{entry.get("target", "")}"'
        if entry["id"] == selected:
            attributes += " selected"
        options.append(f"<option {attributes}>{html.escape(_label(entry, entries))}</option>")
    return "".join(options)


def _label(entry: Entry, entries: list[Entry]) -> str:
    """Titles that differ only in a number get the first sentence that sets each one apart."""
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
