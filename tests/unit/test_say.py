"""A rule's own words, given with `say=`, come first in the status line and change nothing else."""

import pytest

from checking import refusal
from pig_core import BUST, VARIANTS, add, end_turn
from pig_core.rules import Variant
from solving import in_the_page
from stand_ins import Tab, seed_for

pytestmark = pytest.mark.usefixtures("sample_rules")


def talker(roll):
    if 1 in roll.faces:
        return end_turn(say=f"Down to {roll.score}, against {roll.opponent_score}!")
    return add(sum(roll.faces), say=f"{roll.rolls + 1} shots" if roll.rolls else "")


def bump(position):
    return end_turn(position.score + position.turn_total, say="{Bump}!")


def test_it_comes_first_with_its_own_move_and_a_bust_is_still_a_bust():
    VARIANTS["talker"] = Variant(talker, "Talker", on_hold=bump)
    tab, said = Tab(seed=seed_for(5, 4, "h", 1)).start(variant="talker"), []
    for move in "rrhrh":
        tab.play(move)
        said.append(tab.scene.call)
        assert tab.status.startswith(tab.scene.call)
    assert said == ["", "2 shots", "{Bump}!", "Down to 0, against 9!", ""]
    assert (tab.match.ended_turns[1].end.is_losing_roll, end_turn(say="Oh")) == (True, BUST)


def test_it_changes_no_odds():
    chance = in_the_page(Variant(talker, "Talker", on_hold=bump), 30).first_player_wins
    assert chance == pytest.approx(0.567914744, abs=1e-6)


@pytest.mark.parametrize(
    ("returned", "advice"),
    [
        ("add(2, say=5)", "needs text"),
        ("add(2, say='x' * 201)", "up to 200"),
        ("BUST(say='Oh')", "end_turn(say="),
    ],
)
def test_a_wrong_one_is_explained(returned, advice):
    assert advice in refusal(f"@variant('Mine')\ndef mine(roll):\n    return {returned}")
