"""Put a fork into a made-up language, by editing only what the guide says to edit.

Its letters are Greek, so any English that is left shows, and its words are half as long again.
"""

import ast
import re
import string

_GREEK = "αβψδεφγηιξκλμνοπθρστυωςχϋζ"
_LETTERS = str.maketrans(string.ascii_letters, _GREEK + _GREEK.upper())
_NOT_WORDS = {"variant", "opponent", "target", "f", "R", "AL", "AN"}  # words/ has these as code


def foreign(text):
    """What is in {braces}, and any &entity;, stays."""

    def word(found):
        if not found[0].isalpha():
            return found[0]
        return (found[0] + found[0][: len(found[0]) // 2].lower()).translate(_LETTERS)

    return re.sub(r"\{+\w+\}+|&\w+;|[A-Za-z]+", word, text)


def translate(fork):
    for file in (fork.folder / "web/pig_web/words").glob("*.py"):
        tree = ast.parse(file.read_text("utf-8"))
        for node in ast.walk(tree):
            is_text = isinstance(node, ast.Constant) and isinstance(node.value, str)
            if is_text and node.value not in _NOT_WORDS and "\\" not in node.value:
                node.value = foreign(node.value)
        file.write_text(ast.unparse(tree), "utf-8")

    def part(found):
        if found["text"]:
            return foreign(found["text"])
        return re.sub(r'(?<=aria-label=")[^"]+', lambda label: foreign(label[0]), found[0])

    page = fork.folder / "web/index.html"
    parts = r"(?s)<(script|style|kbd)\b.*?</\1>|<!--.*?-->|<[^>]*>|(?P<text>[^<]+)"
    page.write_text(re.sub(parts, part, page.read_text("utf-8")), "utf-8")
