"""A match throws fair dice, and keeps its score however long it lasts."""

from collections import Counter

import pytest

from pig_core import init
from pig_core.match import MAX_MOVES, Match, read_move
from saves import reopened, text_of

pytestmark = pytest.mark.usefixtures("sample_rules")


def test_dice_are_fair_and_independent_of_the_roll_before():
    match = Match(init("quick"), seed=1)
    pairs = Counter((match.throw(), match.throw()) for _ in range(18_000))
    chi_square = sum((count - 500) ** 2 / 500 for count in pairs.values())
    assert len(pairs) == 36
    assert chi_square < 66.6  # the 99.9th percentile, with 35 degrees of freedom


def test_a_marathon_forgets_old_moves_but_not_the_score():
    match = Match(init("classic", 1_000_000))
    for move in ["2", "h"] * MAX_MOVES:
        match.play(read_move(move))
    restored, _, moves_dropped = reopened(text_of(match))
    assert (restored.game.scores, moves_dropped) == ((MAX_MOVES, MAX_MOVES), False)
    assert len(restored.moves) == restored.forgotten == MAX_MOVES
