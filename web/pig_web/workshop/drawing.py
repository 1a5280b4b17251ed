"""The few helpers that all of the workshop's views use."""

import re
from typing import Any

from pig_web.browser.dom import element, fill, find

_shown: dict[str, object] = {}


def is_new(part: str, value: object) -> bool:
    """Tell whether a part has changed, since a screen reader repeats whatever is drawn again."""
    was, _shown[part] = _shown.get(part), value
    return was != value


def offer(selector: str, options: dict[str, str], chosen: str) -> None:
    """Fill a menu. `options` has each option's text, by its value."""
    if is_new(selector, list(options.items())):
        fill(selector, [element("option", text, value=value) for value, text in options.items()])
    if find(selector).value != chosen:
        find(selector).value = chosen


def leading_to_its_line(message: str) -> Any:
    """Make a message into an element that editor.js follows to its line when it is clicked."""
    found = re.match(r"[Ll]ine (\d+)", message)
    return element("button", message, class_="to-line", data_line=found[1]) if found else message
