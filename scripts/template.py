"""Write web/languages/template.pot afresh, from every text that a player reads. It needs Babel."""

import ast
import io
from collections.abc import Iterator
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.pofile import write_po

from pig_game.build.features import whole_page
from pig_game.build.languages import FOLDER, with_each_text
from pig_game.project import CORE, HERE, ROOT, WEB, text_of

# It has no Plural-Forms, so that a plain copy gets those of its own language.
_HEADER = """\
# Every text that a player reads. To translate the game, copy this file to one such as fr.po, write
# each translation between the quotes after msgstr, and set lang="fr" in web/index.html.
# Keep what is in {braces} as it is. A text that is left empty stays English.
msgid ""
msgstr ""
"Project-Id-Version: Pig\\n"
"PO-Revision-Date: YEAR-MO-DA HO:MI+ZONE\\n"
"Last-Translator: \\n"
"Language-Team: \\n"
"Language: \\n"
"MIME-Version: 1.0\\n"
"Content-Type: text/plain; charset=UTF-8\\n"
"Content-Transfer-Encoding: 8bit\\n"

"""
# For the texts that are too short to explain themselves.
_NOTES = {
    "Current": "The points of this turn so far.",
    "Pot": "The same, in the class game.",
    "Won": "Before the number of games that a player has won.",
    "Open": "A button that starts a link's game.",
    "Played": "In the history, for a day with no accuracy.",
    "Solid": "How someone played. From the best: Brilliant, Excellent, Solid, Shaky, Careless.",
    "Switch": "A button that changes to the site's new version.",
    "pass": "Under Hold, when there is nothing to bank.",
    "a {number}": "One die, as in: You rolled a 5.",
    "an {number}": "The same, where English needs an.",
    "{dice} again": "As in: You rolled a 6 again.",
    "{score} to {rival}": "Two scores, as in: You win, 30 to 12!",
    "{lead} ahead": "As in: Your last turn: 5 ahead.",
    "{best} to beat": "As in: Your last turn: 100 to beat.",
    "{dice}: {chance} to win": "As in: 6 dice: 53.1% to win.",
    "A roll of {move} {effects}.": "The move is a number of dice, or a button's label in quotes.",
    "Roll {number} die\0Roll {number} dice": "On the Roll button.",
    "A roll {effects}.": "As in: A roll adds 4 on average (5 in 6) or loses 9 (1 in 6).",
}


def template() -> str:
    catalogue, written = Catalog(), io.BytesIO()
    page: list[str] = []

    def note(text: str) -> str:
        page.append(text)
        return text

    with_each_text(whole_page(), note)
    found = {WEB / "index.html": page}
    for file in CORE / "variants.py", CORE / "strategies.py":
        found[file] = list(_of_the_rules(file))
    for file in HERE / "menu.py", *sorted((WEB / "pig_web").rglob("*.py")):
        found[file] = list(_of_the_calls(file))
    for file, texts in found.items():
        for text in texts:
            id = tuple(text.split("\0")) if "\0" in text else text
            notes = [_NOTES[text]] if text in _NOTES else []
            catalogue.add(id, None, [(file.relative_to(ROOT).as_posix(), 0)], auto_comments=notes)
    write_po(written, catalogue, width=0, omit_header=True)
    return _HEADER + written.getvalue().decode().rstrip() + "\n"


def _of_the_rules(file: Path) -> Iterator[str]:
    """Titles, help, buttons, what a rule says, and the computers' names and levels."""
    for statement in ast.parse(text_of(file)).body:
        if isinstance(statement, ast.Assign) and isinstance(statement.value, ast.Dict):
            yield from _quoted(*statement.value.values)
        if isinstance(statement, ast.FunctionDef):
            for each in statement.decorator_list:
                titles = _quoted(*each.args[:1]) if isinstance(each, ast.Call) else [statement.name]
                yield from titles
            if help := ast.get_docstring(statement):
                yield " ".join(help.split())
            keywords = (node for node in ast.walk(statement) if isinstance(node, ast.keyword))
            for keyword in keywords:
                if keyword.arg == "say":
                    yield from _quoted(keyword.value)
                elif keyword.arg == "buttons":
                    yield from _quoted(*getattr(keyword.value, "keys", ()))


def _of_the_calls(file: Path) -> Iterator[str]:
    calls = (node for node in ast.walk(ast.parse(text_of(file))) if isinstance(node, ast.Call))
    for call in sorted(calls, key=lambda each: each.lineno):
        if ast.unparse(call.func) in ("tr", "said"):
            yield from _quoted(*call.args)
        elif ast.unparse(call.func) == "plural":
            yield "\0".join(_quoted(*call.args))


def _quoted(*nodes: ast.expr) -> list[str]:
    values = (node.value for node in nodes if isinstance(node, ast.Constant))
    return [value for value in values if isinstance(value, str)]


if __name__ == "__main__":
    (FOLDER / "template.pot").write_text(template(), "utf-8", newline="\n")
