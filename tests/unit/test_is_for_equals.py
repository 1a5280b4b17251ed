"""`is` with a number is a mistake, named with its line and its fix."""

import pytest

from checking import checked
from stand_ins import Tab

pytestmark = pytest.mark.filterwarnings("ignore::SyntaxWarning")

RULE = '''LIMIT, NOTHING, POINTS = 20, object(), {{1: 0, 2: 5}}
def double(number): return 2 * number
@variant("Mine", target=20)
def mine(roll):
    """Help."""
    {}
    return BUST if 1 in roll.faces else add(2)
'''
PLAIN = "def mine(roll):\n    'Help.'\n    return BUST if 1 in roll.faces else add(2)\n"
SAME = "def same(one, other):\n    return one is other\n"
PUPIL = "@strategy\ndef {}(position):\n    return {}\n"


@pytest.mark.parametrize(
    ("before", "test"),
    [
        ("", "roll.rolls is 2"),
        ("", "roll.rolls is not 2"),
        ("", "2 is roll.rolls"),
        ("", "roll.memory is -1"),
        ("", "roll.score / 2 is 2.5"),
        ("", "roll.turn_total is LIMIT"),
        ("", "roll.score is roll.opponent_score"),
        ("", "roll.faces[0] is roll.others[-1]"),
        ("", "roll.faces is (1,)"),
        ("", "sum(roll.faces) is len(roll.others)"),
        ("", "max(roll.faces) is min(roll.faces)"),
        ("", "POINTS.get(1) is POINTS[2]"),
        ("", "double(1) is double(2)"),
        ("", "0 < roll.rolls is 2"),
        ("for face in roll.faces: other = face; ", "face is other"),
        ("me, you = roll.score, roll.opponent_score; ", "me is you"),
        ("dice = roll.faces; first = dice[0]; last = dice[-1]; ", "first is not last"),
    ],
)
def test_it_is_named_and_the_advice_mends_it(before, test):
    text = RULE.format(f"{before}found = {test}")
    (mistake,) = checked(text)
    assert (mistake.line, mistake.name, mistake.is_warning) == (6, "mine", False)
    fix = mistake.what.partition("write ")[2]
    assert fix == test.replace(" is not ", " != ").replace(" is ", " == ")
    assert checked(text.replace(test, fix)) == []


@pytest.mark.parametrize(
    "line",
    [
        "found = roll.previous is None or None is not roll.previous",
        "found = (roll.rolls > 2) is True or roll.memory is False",
        "found = (roll.rolls > 2) is (roll.score > 2) is (not roll.memory)",
        "outcome = add(2); found = outcome is BUST or outcome is not WIPE",
        "one, number = BUST, 3; other = add(number); found = one is other",
        "number = add(2); other = add(3); found = number is other",
        "found = type(roll.score) is int",
        "points = POINTS.get(roll.faces[0], NOTHING); found = points is NOTHING",
        "points = POINTS.get(roll.faces[0], BUST); found = points is BUST",
    ],
)
def test_what_is_is_meant_for_is_left_alone(line):
    assert checked(RULE.format(line)) == []


@pytest.mark.parametrize(
    ("text", "name"),
    [
        (PUPIL.format("ann", "position.rolls is not 3"), "ann"),
        ("\n" + SAME + PUPIL.format("ann", "same(position.rolls, other=0)"), "ann"),
        ("\n\nfirst = lambda p: p.rolls is 0\n" + PUPIL.format("ann", "first(position)"), "ann"),
        (
            "def bank(p):\n    'Help.'\n    return end_turn(p.score + (p.rolls is 2))\n"
            f"@variant('Mine', on_hold=bank)\n{PLAIN}",
            "bank",
        ),
        (
            "def third(board):\n    'Help.'\n    return board.round is 3\n"
            f"@variant('Mine', ending=third)\n{PLAIN}",
            "third",
        ),
        (f"\n\n@variant('Mine', ending=lambda board: board.round is 3)\n{PLAIN}", "mine"),
    ],
)
def test_in_strategies_holds_endings_and_helpers(text, name):
    (mistake,) = checked(text)
    assert mistake.line == 3
    assert mistake.name == name
    assert "`is`" in mistake.what


@pytest.mark.usefixtures("sample_rules")
def test_in_the_workshop_only_the_helpers_user_gets_no_figure():
    text = SAME + PUPIL.format("ann", "same(position.rolls, 0)")
    trial = (
        Tab(variant="quick")
        .open_workshop()
        .type(text + PUPIL.format("bo", "position.rolls < 3"))
        .trial
    )
    troubles = {each.name: each.trouble for each in trial.standings}
    assert (troubles.keys(), troubles["bo"]) == ({"ann", "bo"}, "")
    assert troubles["ann"].startswith("line 2: ")
    assert troubles["ann"].endswith("write one == other")
