"""Every sentence that a player reads can be translated, and every colour is in one file."""

import ast
import re

import pytest

from forks import ROOT
from pig_game.build.features import files_called

pytestmark = pytest.mark.upstream  # a fork may write in one language, and choose its own colours

TWO_WORDS = re.compile(r"[A-Za-z’]{2,} [A-Za-z’]{2,}|^[A-Z][a-z]+[.!…]?$")
# Names of keys, a browser and a type, and two pieces of code.
NOT_WORDS = {"Digit", "Enter", "Escape", "Key", "Firefox", "Save", "Traceback"}
NOT_WORDS |= {"color-mix(in srgb, red, red)", 'pig:${new URL(".", location).pathname}:'}


def texts_in(source):
    """Its strings, apart from translated ones, docstrings, unshown errors, and the DOM's names."""
    tree, unread = ast.parse(source), set()
    for node in ast.walk(tree):
        is_docstring = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
        if is_docstring or isinstance(node, ast.Raise):
            unread.update(ast.walk(node))
        if isinstance(node, ast.Call) and ast.unparse(node.func) in ("tr", "plural", "said"):
            unread.update(node.args)
    strings = [n.value for n in ast.walk(tree) if isinstance(n, ast.Constant) and n not in unread]
    return [text for text in strings if isinstance(text, str) and not is_markup(text)]


def is_markup(text):
    return text.startswith(("#", ".", "<", ":", ", button", "dialog[", "header ", "dice ", "gap "))


def test_the_pages_python_has_no_sentence_that_cannot_be_translated():
    files = [
        file
        for file in (ROOT / "web/pig_web").rglob("*.py")
        if not {"workshop", "worker"} & set(file.parts)
    ]
    found = {text for file in files for text in texts_in(file.read_text("utf-8"))}
    assert {text for text in found if TWO_WORDS.search(text)} <= NOT_WORDS
    assert texts_in('say("Welcome back.", tr("Hello there"))') == ["Welcome back."]


def test_the_scripts_have_no_sentence():
    files = [*(ROOT / "web/js").glob("*.js"), *files_called("prompt.js")]
    scripts = "".join(file.read_text("utf-8") for file in files)
    code = re.sub(r"(?m)(^|\s)//.*", "", scripts)
    strings = {one or other for one, other in re.findall(r'"([^"\n]*)"|`([^`\n]*)`', code)}
    assert {text for text in strings if TWO_WORDS.search(text) and not is_markup(text)} <= NOT_WORDS


def test_every_colour_is_in_one_file():
    styles = [file for file in (ROOT / "web").glob("**/*.css") if "node_modules" not in file.parts]
    colour = re.compile(r"[:,( ]#[0-9a-f]{3,8}\b(?![^{}]*\{)|\b(rgb|hsl)a?\(")
    assert [file.name for file in styles if colour.search(file.read_text("utf-8"))] == [
        "colours.css"
    ]
