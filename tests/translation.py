"""Put a fork into a made-up language, as the guide says to: fill in the template, and set lang.

Its letters are Greek, so any English that is left shows, and its words are half as long again.
"""

import re
import string

_GREEK = "αβψδεφγηιξκλμνοπθρστυωςχϋζ"
_LETTERS = str.maketrans(string.ascii_letters, _GREEK + _GREEK.upper())


def foreign(text):
    """Return the text in that language. What is in {braces} stays."""

    def word(found):
        if not found[0].isalpha():
            return found[0]
        return (found[0] + found[0][: len(found[0]) // 2].lower()).translate(_LETTERS)

    return re.sub(r"\{\w+\}|[A-Za-z]+", word, text)


def translate(fork):
    """Translate every text, including any that is newer than the template."""
    fork.edit("{{help}}", "help")  # a sample title that no catalogue can translate
    assert fork.python("scripts/template.py").stderr == ""
    folder = fork.folder / "web/languages"
    text = (folder / "template.pot").read_text("utf-8")
    text = re.sub(
        r'msgid (".*")\nmsgstr ""', lambda m: f"msgid {m[1]}\nmsgstr {foreign(m[1])}", text
    )
    text = re.sub(
        r'(msgid (".*")\nmsgid_plural (".*"))\n.*\n.*',
        lambda m: f"{m[1]}\nmsgstr[0] {foreign(m[2])}\nmsgstr[1] {foreign(m[3])}",
        text,
    )
    (folder / "el.po").write_text(text, "utf-8")
    fork.edit('lang="en"', 'lang="el"', "web/index.html")
