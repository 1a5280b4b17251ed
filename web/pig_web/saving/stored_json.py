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


def parse(text: str) -> Any:
    """Parse JSON, but first refuse any that is too long or too deeply nested."""
    if len(text) > _MAX_LENGTH or len(re.findall(r"[\[{]", _STRING.sub("", text))) > _MAX_BRACKETS:
        raise TooLarge
    return json.loads(text)
