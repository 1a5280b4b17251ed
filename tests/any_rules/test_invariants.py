"""Any game can be told and saved, whatever its rules and wording, as this gates the deploy."""

from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pig_core import VARIANTS, init
from pig_core.match import Hold, Match, Seat
from pig_core.moves import may_hold, ways_to_roll
from pig_web.game.words.status import narrate
from saves import reopened, text_of

NAMES = "Ann", "Bo", "Cy"


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
@given(
    seed=st.integers(0, 10**6),
    seats=st.integers(2, 3),
    moves=st.text("rrh", min_size=10, max_size=80),
)
def test_any_game_is_narrated_and_survives_saving(variant, seed, seats, moves):
    match = Match(init(variant, players=seats), tuple(map(Seat, NAMES[:seats])), seed)
    for move in moves:
        if match.game.winner is None:
            rolls = move == "r" or not may_hold(match.game)
            way = Random(seed + match.throws).choice(ways_to_roll(match.game))
            step = match.play(match.throw(way) if rolls else Hold())
            story = " ".join(narrate(match, step)).strip()
            # In any language, it says who plays next or has won, and what the turn now has.
            game = step.after
            assert NAMES[game.player if game.winner is None else game.winner] in story
            assert step.ends_turn or str(game.turn_total) in story
    restored, _, moves_dropped = reopened(text_of(match))
    assert (restored.game, restored.moves, moves_dropped) == (match.game, match.moves, False)
