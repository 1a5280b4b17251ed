"""Whatever is typed as the winning score gives a target that can be played, and a reason."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pig_core import read_target

READ = {
    **{"+25": 25, "007": 7, "50abc": 50, "100 points": 100, "12.9": 12, "1e3": 1},
    **{"1,000": 1000, "1.000": 1000, "1 000": 1000, "1\u00a0000": 1000, "1\u202f000": 1000},
    **{"1,000,000": 1_000_000, "1,00": 1, "1,0000": 1, "1,000.5": 1000, "\u200f50": 50},
    **{"１００": 100, "٥٠": 50, "１，０００": 1000, "0" * 5000 + "7": 7},
}
REFUSED = {
    **dict.fromkeys(["abc", "twenty", "score 50", "²", "+", ".5"], "does not start with a number"),
    **dict.fromkeys(["0", "-5", "−5", "0.9"], "less than 1"),
    **dict.fromkeys(["1000001", "1,000,001", "9" * 5000], "more than 1,000,000"),
}


@pytest.mark.parametrize(
    ("typed", "target"), [("50", 50), (" 42 ", 42), ("1000000", 1_000_000), ("", 30), ("  ", 30)]
)
def test_a_plain_number_or_nothing_needs_no_explanation(typed, target):
    assert read_target(typed, 30) == (target, "")


@pytest.mark.parametrize("typed", READ, ids=lambda typed: typed[:12])
def test_the_leading_whole_number_is_read_and_explained(typed):
    target, why = read_target(typed, 30)
    assert target == READ[typed]
    assert why.endswith(f"reads as {target}")


@pytest.mark.parametrize("typed", REFUSED, ids=lambda typed: typed[:12])
def test_anything_else_is_the_default_with_a_reason(typed):
    target, why = read_target(typed, 77)
    assert target == 77
    assert REFUSED[typed] in why


@given(st.text() | st.text("0123456789 ,.+-e٥"))
def test_any_text_gives_a_playable_target_and_a_short_reason(typed):
    target, why = read_target(typed, 30)
    assert 1 <= target <= 1_000_000
    assert len(why) < 60
