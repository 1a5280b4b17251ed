"""The engine, the story of a move and saves keep their promises, under random rules and seats."""

import re
from random import Random
from unittest.mock import patch

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cookbook import SHIPPED, cookbook
from pig_core import VARIANTS, Board, Position, Roll, end_turn, hold, init, roll
from pig_core.endings import rounds_of
from pig_core.match import Hold, Match, Seat
from pig_core.moves import may_hold
from pig_core.rules import EndTurn
from pig_web.game.words.status import narrate
from random_rules import random_rule_set
from saves import reopened, text_of

WITH_MORE = [each for each in cookbook().variants.values() if each.on_hold or each.ending]
NAMED = {each.id: each for each in [*SHIPPED.values(), *WITH_MORE]}
DRAWN = st.sampled_from(list(NAMED.values())) | st.integers(0, 200).map(random_rule_set)
MOVES = st.text("rrh", min_size=10, max_size=80)
SEATS = tuple(map(Seat, ["Al", "Bo", "Cy", "Di", "Ed", "Flo"]))


def outcome_of(game, faces, previous, rolls, memory, round):
    variant, me = game.variant, game.player
    mine, others = game.scores[me], game.scores[me + 1 :] + game.scores[:me]
    total, target = game.turn_total, game.target
    if faces:
        in_turn = previous, total, rolls, memory
        return variant.rule(Roll(faces, *in_turn, mine, max(others), target, others, round))
    if variant.on_hold and total:
        rest = previous, variant, rolls, others, round
        return variant.on_hold(Position(mine, max(others), total, target, *rest))
    return end_turn(mine + total)


def scores_after(game, outcome):
    me, seats = game.player, len(game.scores)
    scores = list(game.scores[me:] + game.scores[:me])  # the mover's first
    if outcome.opponent_score is not None:
        scores[scores.index(max(scores[1:]), 1)] = outcome.opponent_score
    if outcome.others is not None:
        scores[1:] = outcome.others
    if outcome.score is not None:
        scores[0] = outcome.score
    return tuple(scores[seats - me :] + scores[: seats - me])


def winner_after(game, scores, turns):
    seats, ending = len(scores), game.variant.ending
    if not ending:
        in_order = [(game.player + step) % seats for step in range(seats)]
        return next((seat for seat in in_order if scores[seat] >= game.target), None)
    is_over = ending(Board(scores, turns % seats, 1 + turns // seats, game.target))
    return scores.index(max(scores)) if is_over and scores.count(max(scores)) == 1 else None


@settings(max_examples=400)
@given(DRAWN, st.integers(1, 60), st.integers(2, 6), st.integers(0, 10**6).map(Random), MOVES)
def test_every_move_does_what_its_outcome_says(variant, target, seats, rng, moves):
    game, turns, previous, rolls, memory = init(variant, target, seats), 0, None, 0, 0
    for move in moves:
        before, faces = game, variant.die.throw(game.dice_counts[-1], rng) if move == "r" else ()
        game = roll(game, *faces) if faces else hold(game)
        if before.winner is not None or (before.must_roll and not faces):
            assert game == before
            continue
        outcome = outcome_of(before, faces, previous, rolls, memory, 1 + turns // seats)
        found = game.scores, game.turn_total, game.must_roll, game.winner, game.player
        assert game.dice == faces
        if isinstance(outcome, EndTurn):
            turns, previous, rolls, memory = turns + 1, None, 0, 0
            scores = scores_after(before, outcome)
            winner = winner_after(before, scores, turns)
            assert found == (scores, 0, False, winner, turns % seats if winner is None else winner)
        else:
            total = max(0, before.turn_total + outcome.points)
            assert found == (before.scores, total, outcome.must_roll, None, before.player)
            previous, rolls, memory = faces, rolls + 1, outcome.memory


def steps_of(match, moves):
    for move in moves:
        if match.game.winner is None:
            yield match.play(match.throw() if move == "r" or not may_hold(match.game) else Hold())


@settings(max_examples=400)
@given(DRAWN, st.integers(0, 10**6), MOVES)
def test_every_number_in_the_story_of_a_move_is_true_and_no_change_is_left_out(
    variant, seed, moves
):
    match = Match(init(variant, 20, 3), SEATS[:3], seed)
    for step in steps_of(match, moves):
        before, after = step.before, step.after
        told = {
            int(number) for number in re.findall(r"\d+", " ".join(narrate(match, step)).strip())
        }
        gains = [step.gain(seat) for seat in range(3)]
        totals = before.turn_total, after.turn_total, after.turn_total - before.turn_total
        true = {*map(abs, [*gains, *totals]), *after.scores, *after.dice}
        if max(variant.dice_counts) > 4:  # then it counts the dice that are alike, and those left
            left = after.dice_counts[0]
            true |= {*map(after.dice.count, after.dice), left, variant.dice - left}
        if variant.ending:  # then it may tell the round and the lead too
            lead = after.scores[after.player] - max(after.others)
            true |= {after.round, rounds_of(variant.ending), lead}
        assert told <= true
        if after.winner is None:
            others = [gain for seat, gain in enumerate(gains) if seat != before.player]
            assert {abs(gain) for gain in others} - {0} <= told
            own = {abs(gains[before.player]), before.turn_total, after.turn_total}
            assert own & told or not step.ends_turn or own == {0} or any(others)


@pytest.mark.parametrize("name", [name for name in NAMED if NAMED[name] in WITH_MORE])
@settings(max_examples=20)
@given(seats=st.integers(2, 6), seed=st.integers(0, 10**6), moves=MOVES)
def test_a_rematch_survives_saving(name, seats, seed, moves):
    match = Match(init(NAMED[name], 12, seats), SEATS[:seats], seed).rematch(id=1)
    list(steps_of(match, moves))
    with patch.dict(VARIANTS, NAMED):
        restored, _, moves_dropped = reopened(text_of(match))
    assert (vars(restored.game), moves_dropped) == (vars(match.game), False)
