"""A match throws fair dice, and keeps its score however long it lasts."""

from collections import Counter
from dataclasses import replace

import pytest

from pig_core import init
from pig_core.match import MAX_MOVES, Hold, Match, dealt, read_move
from saves import reopened, text_of

pytestmark = pytest.mark.usefixtures("sample_rules")


@pytest.mark.parametrize("change", [{"rolls": 1}, {"player": 1}, {"round": 2}])
def test_dice_are_fair_and_independent_of_the_roll_before(change):
    game = init("quick")
    after = replace(game, **change)
    pairs = Counter((dealt(seed, game, 1), dealt(seed, after, 1)) for seed in range(18_000))
    chi_square = sum((count - 500) ** 2 / 500 for count in pairs.values())
    assert len(pairs) == 36
    assert chi_square < 66.6  # the 99.9th percentile, with 35 degrees of freedom


def turns_played(hold_at, first=0):
    """Play ten rounds, and list each turn's faces."""
    match, turns = Match(replace(init("classic", 1000), player=first, first=first), seed=7), [[]]
    while len(turns) <= 20:
        step = match.play(Hold() if match.game.turn_total >= hold_at else match.throw())
        turns[-1] += step.after.dice
        turns += [[]] if step.ends_turn else []
    return turns


def test_no_choice_changes_the_dice_of_another_turn_and_nor_does_who_starts():
    timid, bold = turns_played(8), turns_played(25)
    assert timid != bold
    assert [turn[: len(short)] for short, turn in zip(timid, bold, strict=True)] == timid
    assert turns_played(8, first=1) == timid


def test_a_marathon_forgets_old_moves_but_not_the_score():
    match = Match(init("classic", 1_000_000))
    for move in ["2", "h"] * MAX_MOVES:
        match.play(read_move(move))
    restored, _, moves_dropped = reopened(text_of(match))
    assert (restored.game.scores, moves_dropped) == ((MAX_MOVES, MAX_MOVES), False)
    assert len(restored.moves) == restored.forgotten == MAX_MOVES
