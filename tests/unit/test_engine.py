"""The four steps of a game (init, roll, hold and next_player) do what the rules say."""

import dataclasses

import pytest

from pig_core import BUST, Game, add, hold, init, next_player, roll, set_target
from pig_core.require import RuleError
from pig_core.rules import Variant

pytestmark = pytest.mark.usefixtures("sample_rules")


def play(game, *moves):
    for move in moves:
        game = hold(game) if move == "h" else roll(game, move)
    return game


def test_init_clears_the_table():
    game = init("quick")
    assert (game.scores, game.turn_total, game.player, game.dice) == ((0, 0), 0, 0, ())
    assert (game.target, game.winner, init("quick", 7).target) == (30, None, 7)


def test_rolling_adds_but_never_wins():
    game = play(init("quick", 10), 6, 5)
    assert (game.turn_total, game.dice, game.scores, game.winner) == (11, (5,), (0, 0), None)


def test_holding_banks_hides_the_dice_and_passes_the_turn():
    game = play(init("quick"), 6, 5, "h")
    assert (game.scores, game.turn_total, game.player, game.dice) == ((11, 0), 0, 1, ())


def test_holding_nothing_passes_the_turn():
    assert hold(init("quick")) == next_player(init("quick")) != init("quick")


def test_a_losing_roll_stays_on_the_table_but_is_not_the_next_players_previous_roll():
    game = play(init("quick"), 6, 1)
    assert (game.dice, game.previous, game.turn_total, game.player) == ((1,), None, 0, 1)
    assert hold(game).dice == ()


@pytest.mark.parametrize(("target", "winner"), [(10, 1), (11, 1), (12, None)])
def test_holding_at_or_above_the_target_wins(target, winner):
    assert play(init("quick", target), "h", 6, 5, "h").winner == winner


def test_nothing_moves_after_a_win():
    won = play(init("quick", 5), 6, "h")
    assert won == roll(won, 4) == roll(won, 1) == hold(won) == next_player(won)


def test_a_wipe_takes_only_the_rollers_score():
    assert play(init("wild"), 5, "h", 6, "h", 5, 2).scores == (0, 6)


def test_must_roll_forbids_holding_for_one_roll_even_past_the_target():
    forced = play(init("wild", 3), 4)
    assert hold(forced) == forced
    assert play(forced, 5, "h").winner == 0


def test_a_rule_sees_the_faces_the_previous_roll_and_the_total_before_the_roll():
    seen = []
    play(init(Variant(lambda roll: seen.append(roll) or add(7), "Spy")), 2, 3, "h", 4)
    seen = [(roll.faces, roll.previous, roll.turn_total) for roll in seen]
    assert seen == [((2,), None, 0), ((3,), (2,), 7), ((4,), None, 0)]


def test_moving_the_target_keeps_the_turn():
    game = play(init("mover"), 6, "h", 5)
    assert set_target(game, 7) == dataclasses.replace(game, target=7)
    with pytest.raises(ValueError, match="6 is not above both scores"):
        set_target(game, 6)
    with pytest.raises(ValueError, match="fixed winning score"):
        set_target(init("quick"), 50)
    with pytest.raises(ValueError, match="over"):
        set_target(play(init("mover", 5), 6, "h"), 50)


@pytest.mark.parametrize("moves", [(6, "h"), (6, 1), ("h",), (6, 6, "h")])
def test_a_field_that_a_fork_adds_survives_the_end_of_a_turn(moves):
    @dataclasses.dataclass(frozen=True)
    class GameWithTokens(Game):
        tokens: int = 0

    game = play(GameWithTokens(init("quick").variant, 10, tokens=3), *moves)
    assert (game.tokens, game.turn_total, game.rolls) == (3, 0, 0)


def test_state_is_immutable():
    with pytest.raises(dataclasses.FrozenInstanceError):
        Game(Variant(lambda roll: BUST, "Any"), 5).target = 6


@pytest.mark.parametrize("faces", [(), (0,), (7,), (2, 2), (2.0,), ("2",), (True,)])
def test_impossible_dice_are_refused(faces):
    with pytest.raises(ValueError, match="quick"):
        roll(init("quick"), *faces)


@pytest.mark.parametrize("target", [0, -1, 1_000_001, 2.5, "9"])
def test_impossible_targets_are_refused(target):
    with pytest.raises(ValueError, match="target must be a whole number"):
        init("quick", target)


def test_an_unknown_rule_set_lists_the_known_ones():
    with pytest.raises(ValueError, match="Choose from classic, quick"):
        init("quik")


@pytest.mark.parametrize("points", [1.5, 2.0, True, (3,), [3], None])
def test_add_takes_only_a_whole_number(points):
    with pytest.raises(RuleError, match="needs a whole number"):
        add(points)
