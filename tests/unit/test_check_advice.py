"""The check finds beginners' mistakes, and the fix that it advises is the right one."""

import pytest

from checking import checked
from pig_core import Roll, init, roll
from pig_core.check.time_limit import Endless
from pig_core.rules import Variant
from pig_game import watchdog

RULE = '''@variant("Mine"{})
def mine(roll):
    """Help."""
    {}
    return BUST if 1 in roll.faces else add(2)
'''


@pytest.mark.parametrize(
    ("options", "line", "fix"),
    [
        ("", "if roll.faces == 1: return WIPE", "write roll.faces == (1,)"),
        ("", "if (1) == roll.faces: return WIPE", "write roll.faces == (1,)"),
        ("", "if roll.faces == [1]: return WIPE", "write roll.faces == (1,)"),
        ("", "if roll.faces in (1, 2): return WIPE", "write roll.faces in [(1,), (2,)]"),
        ("", "if roll == 1: return WIPE", "write roll.faces == (1,)"),
        ("", "if roll.previous != 6: return WIPE", "write roll.previous != (6,)"),
        ("", "dice = roll.faces; wipes = dice == 3", "write dice == (3,)"),
        (", dice=2", "if roll.faces == (1,): return WIPE", "write 1 in roll.faces"),
        (", 2", "if roll.faces == 1: return WIPE", "roll.faces == (1, 1) for all"),
        ("", "if 2 in roll.faces: BUST", "Write return BUST"),
        ("", "if 2 in roll.faces: add(10)", "Write return add(10)"),
        ("", "roll.total", "did you mean roll.turn_total? It has faces, previous"),
        ("", "roll.dice", "did you mean roll.faces?"),
        ("", "return add(roll.faces)", "sum(roll.faces)"),
        ("", "roll.faces > 3", "sum(roll.faces)"),
        ("", "random.random()", "weights="),
    ],
)
def test_what_is_surely_wrong(options, line, fix):
    (mistake,) = checked(RULE.format(options, line))
    assert (mistake.line, mistake.name, mistake.is_warning) == (4, "mine", False)
    assert fix in mistake.what


@pytest.mark.parametrize(
    ("line", "fix"),
    [
        ("if 1 or 6 in roll.faces: return BUST", "write 1 in roll.faces or 6 in roll.faces"),
        ("if roll.faces[0] == 2 or 6: return add(9)", "== 2 or roll.faces[0] == 6"),
        ("if (1 or 6) in roll.faces: return BUST", "write 1 in roll.faces or 6 in roll.faces"),
        ("if (1, 6) in roll.faces: return BUST", "write 1 in roll.faces or 6 in roll.faces"),
        ('if "6" in roll.faces: return BUST', "write 6 in roll.faces"),
        ('if roll.faces[0] == "6": return BUST', "write roll.faces[0] == 6"),
    ],
)
def test_a_pitfall_that_runs_is_named_at_its_own_line(line, fix):
    (mistake,) = checked(RULE.format("", line))
    assert mistake.line == 4
    assert fix in mistake.what


@pytest.mark.parametrize(
    ("dice", "test", "busts_on"),
    [
        (1, "1 and 6 in roll.faces", {1, 6}),
        (1, "1 in roll.faces and 6 in roll.faces", {1, 6}),
        (1, "(1 and 6) in roll.faces", {1, 6}),
        (1, "roll.faces[0] == 1 and 6", {1, 6}),
        (1, "roll.faces[0] != 5 or 6", {1, 2, 3, 4}),
        (1, "5 or 6 not in roll.faces", {1, 2, 3, 4}),
        (1, "(5, 6) not in roll.faces", {1, 2, 3, 4}),
        (1, "roll.faces == (1,) or 6", {1, 6}),
        (1, "roll.faces == (1, 6)", {1, 6}),
        (1, "roll.faces in (1, 2)", {1, 2}),
        (1, "roll.faces != 6", {1, 2, 3, 4, 5}),
        (1, "roll not in [5, 6]", {1, 2, 3, 4}),
        (2, "1 and 6 in roll.faces", {6}),
        (2, "(1, 1) in roll.faces", {1}),
        (2, "1 and 1 in roll.faces", {1}),
        (2, "roll.faces == 7", {6}),
        (2, "roll.faces[0] and roll.faces[1] == 1", {1}),
        (2, "roll.faces in (5, 6)", {5, 6}),
    ],
)
def test_following_the_advice_gives_the_rule_that_was_meant(dice, test, busts_on):
    text = RULE.format(f", dice={dice}", f"if {test}: return BUST")
    fixed = checked(text)[0].what.partition("write ")[2]
    assert checked(text.replace(test, fixed, 1)) == []
    rolls = {face: Roll((face, 1)[:dice]) for face in range(1, 7)}
    assert {face for face in rolls if eval(fixed, {"roll": rolls[face]})} == busts_on


@pytest.mark.parametrize("next_line", ["if 6 in roll.faces: return BUST", "return add(2)"])
def test_a_line_that_lands_inside_the_if_above_is_told_to_come_out(next_line):
    text = RULE.format("", f"if 1 in roll.faces:\n        return BUST\n        {next_line}")
    (mistake,) = checked(text.rpartition("    return")[0] if "add" in next_line else text)
    assert mistake.line == 6
    assert "inside the if on line 4. Outdent" in mistake.what


def test_a_test_after_the_last_return_is_named_at_its_own_line():
    (mistake,) = checked(RULE.format("", "return add(3)\n    if 1 in roll.faces: return BUST"))
    assert mistake.line == 5
    assert "never reached" in mistake.what


SOUND = RULE.format("", "pass")


@pytest.mark.parametrize(
    ("source", "line", "fix", "is_warning"),
    [
        (SOUND[1:], 1, "put an @ before variant", False),
        (SOUND + "".join(f"    {line}" for line in SOUND.splitlines(True)), 6, "left edge", False),
        (RULE.format("", 'return "BUST"'), 4, "write BUST with no quotes", False),
        (RULE.format("", "if roll.score > 60: return 5"), 4, "must return add(points)", False),
        (SOUND.replace('"""Help."""', "pass"), 1, "it has no help", True),
        (SOUND + SOUND.replace("mine", "twin"), 6, "mine has the same title", True),
        (RULE.format("", "return add(1)"), 1, "no roll ends the turn", True),
        (RULE.format("", "x = roll.faces == 1 or roll.faces == (1,)"), 4, "never 1", True),
    ],
)
def test_mistakes_around_a_rule(source, line, fix, is_warning):
    (mistake,) = checked(source)
    assert mistake.line == line
    assert mistake.is_warning == is_warning
    assert fix in mistake.what


@pytest.mark.parametrize(
    "source",
    [
        RULE.format("", "first = roll.previous == None or roll.faces[0] == 1"),
        RULE.format("", "ones = [roll == 1 for roll in roll.faces]"),
        RULE.format("", "dice = roll.faces; dice = sum(dice); seven = dice == 7"),
        RULE.format(", dice=2", "bad = roll.faces in [(1, 1), (2, 2)] or 3 in roll.faces"),
        "def make():\n" + "".join(f"    {line}" for line in SOUND.splitlines(True)) + "make()",
        SOUND.replace('@variant("Mine")\n', "") + 'variant("Mine")(mine)',
    ],
)
def test_a_valid_rule_is_left_alone(source):
    assert checked(source) == []


def test_an_endless_rule_is_stopped_wherever_it_is_called(monkeypatch):
    def stuck(roll):
        while True:
            pass

    monkeypatch.setattr(watchdog, "_SECONDS", 0.2)
    with watchdog.watchdog(), pytest.raises(Endless):
        roll(init(Variant(stuck, "Stuck")), 3)
