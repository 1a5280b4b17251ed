"""What the engine does with any rule set."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pig_core import VARIANTS, Roll, end_turn, hold, init, roll

pytestmark = pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)


def moves(variant):
    """Rolls, and None for a hold."""
    faces = st.tuples(*[st.integers(1, variant.sides)] * variant.dice)
    return st.lists(st.one_of(faces, faces, st.none()), min_size=10, max_size=80)


@given(data=st.data(), target=st.integers(1, 120))
def test_every_move_does_what_its_outcome_says(variant, data, target):
    game, previous, rolls, memory = init(variant, target), None, 0, 0
    for faces in data.draw(moves(variant)):
        before, me = game, game.player
        game = roll(game, *faces) if faces else hold(game)
        mine, theirs, total = before.scores[me], before.scores[1 - me], before.turn_total
        if before.winner is not None or (before.must_roll and not faces):
            assert game == before
            continue
        seen = Roll(faces, previous, total, rolls, memory, mine, theirs, target)
        outcome = variant.rule(seen) if faces else end_turn(mine + total)
        found = game.scores[me], game.scores[1 - me], game.turn_total, game.must_roll
        assert game.dice == (faces or ())
        if outcome.ends_turn:
            mine, theirs = outcome.scores_after(mine, theirs)
            assert found == (mine, theirs, 0, False)
            assert game.player == (me if mine >= target else 1 - me)
            assert (game.winner is None) == (max(mine, theirs) < target)
            previous, rolls, memory = None, 0, 0
        else:
            assert found == (mine, theirs, max(0, total + outcome.points), outcome.must_roll)
            assert (game.player, game.winner) == (me, None)
            previous, rolls, memory = faces, rolls + 1, outcome.memory
