"""Recognise a line of a paste that says whose work comes next, such as "Ann:" or "2."."""

import keyword
import re
from typing import NamedTuple

# With one of these in it, a line such as "My answer:" or "Subject: Pig" names no pupil.
_NOT_IN_A_NAME = """
answer attempt cc code date dear from function hello here hi mine name note notes ps python result
score sent solution strategy subject thanks this to version
""".split()  # noqa: SIM905

_FILE = re.compile(r"# (.+)\.py")  # as in "# ann.py"
_NUMBER = re.compile(r"\d+[.)] *(|\w+ *=.*|def .*)")  # as in "2." and "2) LIMIT = 25"
_NAME = re.compile(r"(?:\[.*?\] )?(\w[\w .'’-]{0,40})[:\t](|\s.*)")  # as in "[10:32] Bo Li: hello"
_A_TYPE = re.compile(r"\s*(int|float|bool|str|list|tuple|set|dict)\b")  # as in "LIMIT: int = 25"


class Label(NamedTuple):
    name: str  # empty for a number
    rest: str  # of its line


def label_in(line: str) -> Label | None:
    line = line.rstrip(" ")
    if found := _FILE.fullmatch(line):
        return Label(found[1], "")
    if found := _NUMBER.fullmatch(line):
        return Label("", found[1])
    found = _NAME.fullmatch(line)
    if not found or _A_TYPE.match(found[2]):
        return None
    words = found[1].split()
    if len(words) > 4 or keyword.iskeyword(words[0]):
        return None
    if any(word.lower() in _NOT_IN_A_NAME for word in words):
        return None
    return Label(" ".join(words), found[2].strip())
