"""The tests in this folder gate the deploy, so they pin no rule and no wording."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pig_core import VARIANTS, init
from pig_core.match import Hold, Match
from pig_web.saving.format import decode, encode
from pig_web.words.status import narrate


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
@given(seed=st.integers(0, 10**6), moves=st.text("rrh", min_size=10, max_size=80))
def test_any_game_is_narrated_and_survives_saving(variant, seed, moves):
    match = Match(init(variant), seed=seed)
    for move in moves:
        if match.game.winner is None:
            step = match.play(match.throw() if move == "r" or match.game.must_roll else Hold())
            assert isinstance(narrate(match, step), str)
    restored, message = decode(encode(match))
    assert (restored.game, restored.moves, message) == (match.game, match.moves, "")
