"""A mistake in the rules stops a real build, which names its file and line."""

import pytest


def refused(fork):
    done = fork.run("build", "--out", "site")
    assert done.returncode == 1
    assert "Traceback" not in done.stderr
    assert len(done.stderr.splitlines()) <= 3
    assert not (fork.folder / "site").exists()
    return done.stderr


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("if 1 in roll.faces", "expected ':'"),
        ("raise SystemExit", "SystemExit"),
        ("if roll.faces == (6,): import pytest", "browser does not have"),
        ("if roll.rolls is 2: return BUST", "write roll.rolls == 2"),
        ("import venv", "browser does not have"),
        ("while True: pass", "loop that never ends"),
    ],
)
def test_a_mistake_stops_the_build_and_is_located(fork, body, expected):
    fork.append(f'@variant("Mine")\ndef mine(roll):\n    "Help."\n    {body}\n    return add(1)')
    line, message = len(fork.variants.read_text().splitlines()) - 1, refused(fork)
    assert message.startswith(f"pig_core/variants.py, line {line}, in mine: ")
    assert expected in message


def test_a_forks_own_file_of_helpers_is_read_too(fork):
    fork.append("def is_third(roll):\n    return roll.rolls is 2", "pig_core/helpers.py")
    fork.append("from pig_core.helpers import is_third")
    assert refused(fork).startswith("pig_core/helpers.py, line 4, in is_third: `is`")


def test_a_file_with_no_rule_set(fork):
    fork.append("from pig_core import VARIANTS\nVARIANTS.clear()")
    assert "has no rule set" in refused(fork)


@pytest.mark.parametrize(
    ("path", "encoding"),
    [
        ("pig_core/variants.py", "cp1252"),
        ("pig_core/strategies.py", "utf-16"),
        ("web/index.html", "cp1252"),
    ],
)
def test_a_file_that_is_not_utf_8_is_told_to_be_saved_so(fork, path, encoding):
    file = fork.folder / path
    file.write_text(file.read_text("utf-8") + "# olé\n", encoding, errors="replace")
    message = refused(fork)
    assert (message.startswith(f"{path}, line "), "Save it as UTF-8" in message) == (True, True)


def test_unusual_but_valid_rules_build(fork):
    """With the imports that every release's own two files have had."""
    fork.edit('PRESELECTED = "quick"', 'PRESELECTED = "deleted"')
    fork.append("""
from pig_core.endings import Board, equal_turns, last_turn, rounds
from pig_core.players import Position, strategy
from pig_core.rules import BUST, WIPE, Outcome, Position, Roll, add, end_turn, variant

try:
    import numpyy
except ImportError:
    pass

@variant("Slow start", dice=4, sides=20, target=1000)
def slow_start(roll: undefined):
    print("thinking")
    if roll.previous and roll.previous[0] == 1:
        raise ValueError("no game gets here, since that roll ended the turn")
    return BUST if roll.faces[0] == 1 else add(1, must_roll=roll.turn_total < 150)
""")
    page = fork.build()["index.html"].decode()
    assert 'value="slow_start"' in page
    assert " selected>Classic<" in page
