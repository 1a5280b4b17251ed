"""Parse stored JSON, which is never trusted."""

import json
import re
from typing import Any

_MAX_LENGTH = 100_000
_MAX_BRACKETS = 100  # deep nesting overflows the browser's stack, which no `except` survives
_STRING = re.compile(r'(?s)"(?:[^"\\]|\\.)*+"?')

# What reading a value of the wrong shape can raise.
WRONG_SHAPE = (ValueError, TypeError, KeyError, OverflowError)


class TooLarge(ValueError):
    pass


def parse(text: str, max_length: int = _MAX_LENGTH, max_brackets: int = _MAX_BRACKETS) -> Any:
    """Parse JSON, but first refuse any that is too long or too deeply nested."""
    if len(text) > max_length or len(re.findall(r"[\[{]", _STRING.sub("", text))) > max_brackets:
        raise TooLarge
    return json.loads(text)
