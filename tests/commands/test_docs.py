"""The examples in the README and the manual run."""

import json
import re
import textwrap
from urllib.request import urlopen

import pytest

from forks import ROOT, code_blocks

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


@pytest.mark.parametrize("page", ["README.md", "docs/making-rules.md"])
def test_sessions_at_the_prompt(fork, page):
    (session,) = code_blocks(page, "pycon")
    (fork.folder / "session.txt").write_text(session, "utf-8")
    done = fork.python("-m", "doctest", "session.txt")
    assert (done.returncode, done.stdout) == (0, "")


@pytest.mark.parametrize("module", ["pig_core", "pig_core.target", "pig_core.solver.textbook"])
def test_docstrings(fork, module):
    done = fork.python("-c", f"import doctest, {module}; print(*doctest.testmod({module}))")
    assert re.fullmatch(r"0 [1-9]\d*\n", done.stdout), done.stdout


def test_the_guides_rule_sets_and_strategy_reach_the_prompt_and_the_commands(fork):
    rule, strategy = code_blocks("docs/making-rules.md")
    fork.append(rule)
    fork.append(strategy + '\nNAMES["chaser"] = "Gran"\n', "pig_core/strategies.py")
    with fork.serving() as url:
        page = urlopen(url).read().decode()
    assert ">Climber<" in page and ">Gran (chaser)<" in page
    done = fork.run("duel", "perfect", "chaser", "--variant", "climber", "--json")
    rates = json.loads(done.stdout)
    assert rates["a_wins_going_first"] + rates["a_wins_going_second"] > 1


def test_the_guides_mistake_is_worded_as_shown(fork):
    fork.append(textwrap.dedent(code_blocks("docs/fork.md")[0]))
    fork.edit("add(points, must_roll=roll.score == 0 and roll.turn_total + points < 15)", "points")
    shown = textwrap.dedent(code_blocks("docs/fork.md", "text")[0]).strip()
    said = fork.run("build", "--out", "site").stderr.strip()
    assert re.sub(r"line \d+", "", said) == re.sub(r"line \d+", "", shown)


def test_the_commands_print_what_is_shown(fork):
    fork.edit('"Classic"', '"Classic Pig"')
    (session,) = code_blocks("docs/making-rules.md", "console")
    for example in session.split("$ pig-game ")[1:]:
        command, _, output = example.partition("\n")
        assert fork.run(*command.split()).stdout == output


def test_links_lead_somewhere():
    links = [
        (page.parent / (file or page.name), heading)
        for page in [*PAGES, ROOT / "CHANGELOG.md"]
        for file, heading in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)", page.read_text("utf-8"))
    ]
    assert links
    for file, heading in links:
        assert file.exists()
        if heading:
            text = file.read_text("utf-8").lower().replace(". ", " ")  # as in "3. Three changes"
            assert f"# {heading.replace('-', ' ')}\n" in text, file
