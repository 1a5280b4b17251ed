"""What the engine does with any rule set."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pig_core import VARIANTS, Roll, hold, init, roll

pytestmark = pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)


def moves(variant):
    """Rolls, and None for a hold."""
    faces = st.tuples(*[st.integers(1, variant.sides)] * variant.dice)
    return st.lists(st.one_of(faces, faces, st.none()), min_size=10, max_size=80)


@given(data=st.data(), target=st.integers(1, 120))
def test_every_move_does_what_its_outcome_says(variant, data, target):
    game, previous = init(variant, target), None
    for faces in data.draw(moves(variant)):
        before, me = game, game.player
        game = roll(game, *faces) if faces else hold(game)
        mine = before.scores[me]
        if before.winner is not None or (before.must_roll and not faces):
            assert game == before
            continue
        assert game.scores[1 - me] == before.scores[1 - me] < target
        found = game.scores[me], game.turn_total, game.player, game.must_roll
        if not faces:
            banked = mine + before.turn_total
            assert found == (banked, 0, me if banked >= target else 1 - me, False)
            assert game.winner == (me if banked >= target else None)
            previous = None
            continue
        outcome = variant.rule(Roll(faces, previous, before.turn_total))
        assert (game.winner, game.dice) == (None, faces)
        if outcome.points:
            assert found == (mine, before.turn_total + outcome.points, me, outcome.must_roll)
        else:
            assert found == (0 if outcome.wipe else mine, 0, 1 - me, False)
        previous = faces if outcome.points else None
