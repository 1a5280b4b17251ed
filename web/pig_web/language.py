"""Put texts, plurals, numbers and lists into the site's language.

Every text that a player reads goes through `tr`, `plural` or `said`, in quotes, so that
`scripts/template.py` finds it. For a site in another language, the build adds a call of `use`
here. On an English site, main.py calls it with the visitor's language.
"""

import re
from collections.abc import Sequence
from typing import Any

ENGLISH: dict[str, Any] = {
    "texts": {},  # by the English; one with plurals has a list of its forms
    "forms": [],  # which form goes with each number below 200
    "point": ".",
    "thousands": ",",
    "percent": "{}%",
    "and": ("{0}, {1}", "{0} and {1}"),  # for the first items of a list, and for the last
    "or": ("{0}, {1}", "{0} or {1}"),
}
PLACEHOLDER = re.compile(r"\{(\w+)\}")

_language = dict(ENGLISH)


def use(language: dict[str, Any]) -> None:
    _language.update(ENGLISH | language)


def tr(english: str, /, **values: object) -> str:
    """Translate a text, and fill in its {placeholders}, as in `tr("bank {gain}", gain=12)`."""
    return _filled(_language["texts"].get(english, english), values)


def plural(one: str, many: str, count: int, /, **values: object) -> str:
    """Translate a text whose form depends on its {count}."""
    text = one if count == 1 else many
    if forms := _language["texts"].get(f"{one}\0{many}"):
        text = forms[_language["forms"][count if count < 200 else 100 + count % 100]]
    return _filled(text, {"count": thousands(count), **values})


def said(who: str, of_you: str, of_another: str, /, **values: object) -> str:
    """Translate a sentence about a player, in the form for "You" if that is who it is."""
    return tr(of_you if who == tr("You") else of_another, who=who, **values)


def _filled(text: str, values: dict[str, object]) -> str:
    return PLACEHOLDER.sub(lambda found: str(values.get(found[1], found[0])), text)


def thousands(number: int) -> str:
    return f"{number:,}".replace(",", _language["thousands"])


def decimal(number: float, places: int = 1) -> str:
    return f"{number:.{places}f}".replace(".", _language["point"])


def percent(share: float, places: int = 0) -> str:
    return str(_language["percent"].format(decimal(100 * share, places)))


def listed(items: Sequence[str], joiner: str = "and") -> str:
    """Make a list such as "2, 3 and 6". The joiner is "and" or "or"."""
    (between, before_the_last), (result, *rest) = _language[joiner], items
    for number, item in enumerate(rest, 1):
        result = (before_the_last if number == len(rest) else between).format(result, item)
    return result


def joined(*sentences: str) -> str:
    """Put sentences one after another, and leave out any that are empty."""
    return " ".join(sentence for sentence in sentences if sentence)
