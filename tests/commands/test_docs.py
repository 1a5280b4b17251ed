"""The examples in the README and the manual run."""

import json
import re
import textwrap

import pytest

from forks import ROOT, code_blocks

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


@pytest.mark.parametrize("page", ["README.md", "docs/computer.md"])
def test_sessions_at_the_prompt(fork, page):
    (session,) = code_blocks(page, "pycon")
    (fork.folder / "session.txt").write_text(session, "utf-8")
    done = fork.python("-m", "doctest", "session.txt")
    assert (done.returncode, done.stdout) == (0, "")


@pytest.mark.parametrize("module", ["pig_core", "pig_core.target"])
def test_docstrings(fork, module):
    done = fork.python("-c", f"import doctest, {module}; print(*doctest.testmod({module}))")
    assert re.fullmatch(r"0 [1-9]\d*\n", done.stdout), done.stdout


def test_the_guides_rule_sets_and_strategy_reach_the_prompt_and_the_commands(fork):
    for rule in code_blocks("docs/fork.md"):
        fork.append(textwrap.dedent(rule))
    fork.edit('PRESELECTED = "quick"', 'PRESELECTED = "greedy"')
    fork.append(*code_blocks("docs/computer.md"), "pig_core/strategies.py")
    page = fork.build()["index.html"].decode()
    for option in " selected>Greedy Pig<", ">Family Pig<", ">Climber<", ">Computer: chaser<":
        assert option in page
    done = fork.run("duel", "perfect", "chaser", "--variant", "greedy", "--json")
    rates = json.loads(done.stdout)
    assert rates["a_wins_going_first"] + rates["a_wins_going_second"] > 1


def test_the_guides_mistake_is_worded_as_shown(fork):
    fork.append(textwrap.dedent(code_blocks("docs/fork.md")[0]))
    fork.edit("add(points, must_roll=roll.turn_total + points < 15)", "points")
    shown = textwrap.dedent(code_blocks("docs/fork.md", "text")[0]).strip()
    said = fork.run("build", "--out", "site").stderr.strip()
    assert re.sub(r"line \d+", "", said) == re.sub(r"line \d+", "", shown)


def test_the_commands_print_what_is_shown(fork):
    fork.edit('"Classic"', '"Classic Pig"')
    (session,) = code_blocks("docs/computer.md", "console")
    for example in session.split("$ pig-game ")[1:]:
        command, _, output = example.partition("\n")
        assert fork.run(*command.split()).stdout == output


def test_links_lead_somewhere():
    links = [
        page.parent / target
        for page in PAGES
        for target in re.findall(r"\]\((?!http)([^)#]+)", page.read_text("utf-8"))
    ]
    assert links
    assert [link for link in links if not link.exists()] == []
