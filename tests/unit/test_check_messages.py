"""The message for a mistake gives the rule's name, its line, and the roll that shows it."""

import pytest

from checking import refusal

# The third item marks the line to blame; the rest must appear in the message.
MISTAKES = {
    "syntax": ("", "if 1 in roll.faces\n        return BUST", "if 1", "expected ':'"),
    "indent": ("", "x = 1\n      return BUST", "return BUST", "unexpected indent"),
    "no return": ("", "add(3)", "add(3)", "return add(3)"),
    "number": (
        "",
        "return 5",
        "return",
        "returned 5, but must return add(points)",
        "roll.faces=(1,)",
    ),
    "exception": (
        "",
        "return add(1 + 9 // abs(roll.faces[0] - 4))",
        "9 //",
        "ZeroDivision",
        "(4,)",
    ),
    "no previous": ("", "return add(roll.previous[0])", "return", "TypeError", "previous=None"),
    "never true": ("", "return BUST if roll.faces == 1 else add(2)", "return", "== (1,)"),
    "fraction": ("", "return add(roll.faces[0] / 2)", "return", "with //", "not 0.5"),
    "exit": ("", "raise SystemExit", "raise", "SystemExit"),
    "dice": (", dice=0", "return add(1)", "@", "dice must be a whole number from 1 to 10, not 0"),
    "sides": (", sides=1", "return add(1)", "@", "sides must be a whole number from 2 to 20"),
    "target": (", target='9'", "return add(1)", "@", "target must be a whole number", "'9'"),
    "keyword": (", dices=2", "return add(1)", "@", "dices"),
    "no module": ("", "import numpyy\n    return add(1)", "import", "imports numpyy"),
    "random": (
        "",
        "import random\n    return BUST if random.random() < 0.02 else add(1)",
        "@",
        "answered the same roll",
        "weights=",
        "roll.faces=",
    ),
    "always busts": ("", "return BUST", "@", "nobody can win", "gives BUST"),
    "never holds": ("", "return add(2, must_roll=True)", "@", "gives add(2, must_roll=True)"),
    "never holds, late": ("", "return add(2, roll.turn_total >= 0)", "@", "must_roll=True"),
    "late total": ("", "return add(1) if roll.turn_total != 93 else 0", "return", "turn_total=93"),
    "late pair": (
        ", dice=2",
        "return None if (roll.previous, roll.faces) == ((2, 5), (6, 3)) else add(sum(roll.faces))",
        "@",
        "roll.faces=(6, 3), roll.previous=(2, 5)",
    ),
    "one roll in 20,736": (
        ", dice=4, sides=12",
        "return None if roll.faces == (7, 9, 2, 11) else add(1)",
        "@",
        "roll.faces=(7, 9, 2, 11)",
    ),
}


@pytest.mark.parametrize("kind", MISTAKES)
def test_a_mistake_is_explained(kind):
    options, body, marker, *expected = MISTAKES[kind]
    source = f'\n\n@variant("Mine"{options})\ndef mine(roll):\n    """Help."""\n    {body}'
    line = max(number for number, text in enumerate(source.split("\n"), 1) if marker in text)
    message = refusal(source)
    assert message.startswith(f"mine.py, line {line}, in mine: ")
    for part in expected:
        assert part in message


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ('@variant("Again")\ndef quick(roll):\n    return add(1)\n' * 2, "the id quick is already"),
        ("@variant\ndef mine(roll):\n    return add(1)", "in mine: @variant needs a title"),
        ('@variant("Mine")\ndef mine():\n    return add(1)', "in mine: TypeError"),
        (
            'from functools import cache\n@variant("Mine")\n@cache\ndef mine(roll): pass',
            "in mine: it returned",
        ),
        ("import numpyy", "it imports numpyy"),
    ],
)
def test_a_mistake_around_the_function_is_explained(source, expected):
    assert expected in refusal(source)
