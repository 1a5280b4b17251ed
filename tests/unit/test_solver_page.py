"""docs/solver.md quotes the textbook solver's real lines, and names files that exist."""

import re

from forks import ROOT, code_blocks


def without_indents(code):
    return "\n".join(line.strip() for line in code.splitlines())


def test_its_code_is_the_textbook_solvers():
    source = without_indents((ROOT / "pig_core/solver/textbook.py").read_text("utf-8"))
    blocks = code_blocks("docs/solver.md")
    assert blocks
    for block in blocks:
        assert without_indents(block) in source


def test_the_files_that_it_names_exist():
    paths = re.findall(r"`([\w/]+\.py)`", (ROOT / "docs/solver.md").read_text("utf-8"))
    assert paths
    assert [path for path in paths if not (ROOT / "pig_core" / path).is_file()] == []
