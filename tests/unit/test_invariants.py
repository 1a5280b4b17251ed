"""What the engine does with any rule set."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pig_core import VARIANTS, Roll, end_turn, hold, init, roll
from pig_core.match import Hold, Match, Seat
from pig_web.words.status import narrate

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


@given(seed=st.integers(0, 10**6), moves=st.text("rrh", min_size=10, max_size=80))
def test_every_number_in_the_story_of_a_move_is_true_and_no_change_is_left_out(
    variant, seed, moves
):
    match = Match(init(variant, 40, 3), (Seat("Al"), Seat("Bo"), Seat("Cy")), seed)
    for move in moves:
        if match.game.winner is not None:
            break
        step = match.play(match.throw() if move == "r" or match.game.must_roll else Hold())
        before, after = step.before, step.after
        told = {int(number) for number in re.findall(r"\d+", narrate(match, step))}
        gains = [step.gain(seat) for seat in range(3)]
        totals = before.turn_total, after.turn_total, after.turn_total - before.turn_total
        assert told <= {*map(abs, [*gains, *totals]), *after.scores, *after.dice}
        if after.winner is None:
            others = [gain for seat, gain in enumerate(gains) if seat != before.player]
            assert {abs(gain) for gain in others} - {0} <= told
            own = {abs(gains[before.player]), before.turn_total, after.turn_total}
            assert own & told or not step.ends_turn or own == {0} or any(others)
