"""The tour quotes real lines, and names real files. browser/test_features.py applies its diffs."""

import re

import pytest

from forks import ROOT, code_blocks

pytestmark = pytest.mark.upstream  # a fork need not keep the manual up to date

FOLDERS = [ROOT / folder for folder in ("pig_core", "scripts/pig_game", "web/pig_web")]
FILES = [ROOT / "web/index.html", *(file for each in FOLDERS for file in each.rglob("*.py"))]


def without_indents(code):
    return re.sub(r"(?m)^ +", "", code)


def test_its_quotes_are_in_the_source():
    source = without_indents("".join(file.read_text("utf-8") for file in FILES))
    quotes = code_blocks("docs/tour.md") + code_blocks("docs/tour.md", "html")
    assert quotes
    assert [quote for quote in quotes if without_indents(quote) not in source] == []


@pytest.mark.parametrize("page", ["tour.md", "how-it-works.md"])
def test_the_files_that_it_names_exist(page):
    named = re.findall(r"`([\w/]+\.py)`", (ROOT / "docs" / page).read_text("utf-8"))
    paths = [file.as_posix() for file in [*FILES, *ROOT.glob("[st]*/**/*.py")]]
    assert named
    assert [name for name in named if not any(p.endswith(f"/{name}") for p in paths)] == []
