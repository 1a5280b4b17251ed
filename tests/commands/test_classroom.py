"""The solve and duel commands give exact figures, and explain what they refuse."""

import csv
import json
import re
import subprocess
import sys

import pytest


def test_solve(fork, tmp_path):
    def solved(*flags):
        done = fork.run("solve", "classic", "--target", 30, *flags, PIG_CACHE=str(cache), PATH="")
        assert done.returncode == 0, done.stderr
        return done.stdout

    cache = tmp_path / "cache"
    assert "56.7915%" in solved("--no-cache")
    assert not cache.exists()
    assert json.loads(solved("--json"))["first_player_wins"] == pytest.approx(0.567914744, abs=1e-6)
    (stored,) = cache.glob("solutions/*")
    stored.write_bytes(bytes(stored.stat().st_size))
    assert "56.7915%" in solved()
    fork.edit("BUST if 1 in", "BUST if roll.faces == (6,) or 1 in")
    assert solved() == solved("--no-cache")
    assert "56.7915%" not in solved()


def test_duel(fork):
    rates = json.loads(fork.run("duel", "perfect", "steady", "--json").stdout)
    assert rates["a_wins_going_first"] == pytest.approx(0.571498, abs=1e-6)
    assert rates["a_wins_going_second"] == pytest.approx(1 - 0.491658, abs=1e-6)


@pytest.mark.parametrize(
    ("command", "expected"),
    [
        ("solve clasic", "Choose from classic"),
        ("solve classic --target 0", "target must be a whole number"),
        ("solve classic --target 99,999", "above 2000"),
        ("duel perfect easy --target 2001", "above 2000"),  # one line, so no solving came first
        ("duel easy nobody", "Choose from easy, steady"),
    ],
)
def test_bad_arguments(fork, command, expected):
    done = fork.run(*command.split())
    (line,) = done.stderr.splitlines()
    assert (done.returncode, expected in line) == (1, True)


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("return False", ["never finish"]),
        ("position.turn_total < 5", ["strategies.py, line", "in mine", "returned None", "score=0"]),
        ("return position.total < 5", ["in mine", "did you mean position.turn_total?"]),
        ("return __import__('random').random() < 0.5", ["mine uses random"]),
        (
            "return position.turn_total < 2 + 0 // ((position.score, position.target) != (7, 23))",
            ["in mine", "ZeroDivisionError", "score=7"],
        ),
    ],
)
def test_a_faulty_strategy_is_explained(fork, body, expected):
    fork.append(f"@strategy\ndef mine(position):\n    {body}", "pig_core/strategies.py")
    done = fork.run("duel", "mine", "mine", "--target", 23)
    assert done.returncode == 1
    assert "Traceback" not in done.stderr
    for part in expected:
        assert part in done.stderr


def test_a_field_that_a_fork_adds_makes_the_solver_refuse_only_the_rules_that_use_it(fork):
    fork.edit("\n\n    def __", "\n    seat: int = 0\n\n    def __", "pig_core/rules.py")
    fork.append(
        '@variant("Unfair")\ndef unfair(roll):\n    return add(9) if roll.seat else quick(roll)'
    )
    assert "56.7915%" in fork.run("solve", "quick").stdout
    done = fork.run("solve", "unfair")
    assert (done.returncode, "reads .seat" in done.stderr) == (1, True)


def test_a_mistake_that_only_solving_meets_is_located_in_the_rule(fork):
    fork.append("""@variant("Late", target=20)
def late(roll):
    if roll.turn_total < 90:
        return classic(roll)""")
    line = len(fork.variants.read_text().splitlines()) - 3
    said = fork.run("solve", "late", "--target", 100).stderr
    assert said.startswith(f"pig_core/variants.py, line {line}, in late: it returned nothing")


def test_one_faulty_strategy_does_not_stop_a_duel_between_two_others(fork):
    fork.append("@strategy\ndef broken(position):\n    return 5", "pig_core/strategies.py")
    done = fork.run("duel", "easy", "steady", "--target", "20 points")
    assert (done.returncode, "to 20\n" in done.stdout, "in broken" in done.stderr) == (
        0,
        True,
        True,
    )


def test_a_loop_that_only_solving_meets_is_stopped_and_named(fork):
    fork.append("""@variant("Stuck", target=50)
def stuck(roll):
    while roll.turn_total > 150: pass
    return classic(roll)""")
    done = fork.run("solve", "stuck", "--target", 200)
    assert "in stuck: it takes too long" in done.stderr
    assert "warning: it has no help" in fork.run("solve", "stuck").stderr


def test_a_long_solve_shows_its_progress(fork):
    command = [sys.executable, "scripts/play.py", "solve", "classic", "--target=1000", "--no-cache"]
    with subprocess.Popen(command, cwd=fork.folder, stderr=subprocess.PIPE, text=True) as solving:
        try:
            assert any(re.search(r"to 1000: \d+%", line) for line in solving.stderr)
        finally:
            solving.terminate()


def test_more_than_two_are_ranked_and_a_faulty_one_is_only_listed(fork):
    fork.append("@strategy\ndef broken(position):\n    return 5", "pig_core/strategies.py")
    names = "easy", "broken", "steady", "perfect"
    rows = list(csv.reader(fork.run("duel", *names, "--csv").stdout.splitlines()))
    assert [row[1] for row in rows[1:]] == ["perfect", "steady", "easy", "broken"]
    assert (float(rows[2][3]), "must return True" in rows[4][5]) == (
        pytest.approx(0.491658, abs=1e-6),
        True,
    )


BANK = "game.scores[game.player] + game.turn_total, game.opponent_score"
MINE, THEIRS = BANK.split(", ")
AGAINST_THE_TEXTBOOK = """
from dataclasses import replace
from pig_core import VARIANTS, init
from pig_core.solver import solve, textbook
variant = replace(VARIANTS["classic"], sides=3)
expected = textbook.solve(init(variant, 12), cuts=textbook.Cuts(4, 3, 60))[init(variant, 12)]
print(solve(variant, 12).first_player_wins, max(expected.values()))
"""


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (BANK, f"{MINE} // 2, {THEIRS}"),
        (BANK, f"{MINE}, 0 if {MINE} == {THEIRS} else {THEIRS}"),
        (BANK, f"0 if {MINE} == 7 else {MINE}, {THEIRS}"),
        ("self.scores[self.player] >= self.target", "self.scores[self.player] > self.target"),
        ("game.turn_total + outcome.points", "game.turn_total + outcome.points + 1"),
        ("(0,) * players", "(0, 5)"),
        (BANK, f"{MINE} + (game.rolls == 2), {THEIRS}"),
        (BANK, f"{MINE} + (game.round == 2), {THEIRS}"),
    ],
    ids=["half", "bump", "exactly 7", "past the target", "a roll", "head start", "rolls", "round"],
)
def test_an_edited_engine_gets_its_own_figure(fork, old, new):
    fork.edit(old, new, "pig_core/game.py")
    done = fork.python("-c", AGAINST_THE_TEXTBOOK)
    assert done.returncode == 0, done.stderr
    solved, expected = map(float, done.stdout.split())
    assert solved == pytest.approx(expected, abs=1e-6)


def test_a_csv_with_an_accented_name_is_marked_for_excel(fork):
    fork.append("@strategy\ndef zoë(position):\n    return True", "pig_core/strategies.py")
    accented = fork.run("duel", "zoë", "easy", "--target", "9", "--csv", PYTHONIOENCODING="cp1252")
    plain = fork.run("duel", "steady", "easy", "--target", "9", "--csv")
    assert (accented.stdout[:5], ",zoë," in accented.stdout) == ("\ufeffrank", True)
    assert plain.stdout.startswith("rank,")
