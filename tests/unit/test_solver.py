"""The solver gives the textbook's chances and the published ones, and refuses what has none."""

from dataclasses import replace

import pytest

from cookbook import SHIPPED
from pig_core import BUST, WIPE, Game, add, init
from pig_core.odds.limits import NeverEnds, TooLarge
from pig_core.odds.solution import Chances
from pig_core.odds.stored import StoredChances
from pig_core.rules import Variant
from pig_core.solver import solve
from pig_core.solver.solver import Solver
from solving import PLAIN, assert_exact, duel, holds_at, in_the_page, plain, starter_wins


def tricky(roll):
    """Reads the previous roll and the total, wipes, and forces rolls."""
    (face,) = roll.faces
    if roll.faces == roll.previous == (3,):
        return WIPE
    if face == 1:
        return BUST if roll.turn_total % 2 else add(1)
    return BUST if face == 4 else add(face, must_roll=face == 2)


TRICKY = Variant(tricky, "Tricky", sides=4)


@pytest.fixture(scope="module")
def classic():
    """One solver of Classic to 100, which keeps its answers from one test to the next."""
    return Solver(PLAIN, 100)


# The rule sets with an ending or a moving target have the same rules as some of these.
@pytest.mark.parametrize(
    "variant",
    [each for each in [*SHIPPED.values(), TRICKY] if not (each.ending or each.movable_target)],
    ids=lambda variant: variant.id,
)
def test_every_position_agrees_with_the_textbook_over_the_engine(variant):
    if variant.dice > 1:
        variant = replace(variant, sides=3)  # or the textbook would be slow
    target = 5 if variant is TRICKY else 3 if variant.dice == 10 else 8
    assert_exact(solve(variant, target), variant, target, points=55)


def test_classic_has_the_chance_that_neller_and_presser_published(classic):
    assert classic.solution().first_player_wins == pytest.approx(0.530592725, abs=1e-7)


@pytest.mark.parametrize(
    ("rolling", "holding", "turn_total", "rolls"),
    [
        (0.6, 0.6, 5, False),
        (0.6, 0.6, 0, True),
        (0.6, 0.61, 0, False),
        (0.0, 0.0, 5, True),
        (1.0, 1.0, 0, False),
        (0.1, None, 5, True),
    ],
)
def test_a_tie_goes_to_holding_unless_that_is_a_pass_or_a_sure_loss(
    rolling, holding, turn_total, rolls
):
    assert Chances(rolling, holding).says_roll(Game(PLAIN, 100, turn_total=turn_total)) is rolls


def test_what_a_rule_does_once_holding_would_win_does_not_stop_it_being_solved():
    idles = Variant(lambda r: add(0) if r.score + r.turn_total >= 30 else plain(r), "Idles")
    expected = solve(PLAIN, 30).stored.chances(0)
    assert solve(idles, 30).stored.chances(0) == pytest.approx(expected, abs=2)


def test_piglet_to_2_is_four_sevenths():
    piglet = Variant(lambda roll: BUST if roll.faces == (1,) else add(1), "Piglet", sides=2)
    assert solve(piglet, 2).first_player_wins == pytest.approx(4 / 7, abs=1e-7)


def test_a_game_of_very_rare_points():
    rare = Variant(lambda roll: add(1) if sum(roll.faces) == 60 else BUST, "Rare", 3, 20)
    assert solve(rare, 1).first_player_wins == pytest.approx(1 / (2 - 1 / 8000), abs=1e-7)


def test_perfect_play_is_not_a_threshold(classic):
    solution = classic.solution()
    games = [Game(PLAIN, 100, (41, 49), 0, total, (2,), rolls=1) for total in (22, 27)]
    assert [solution.chances(game).says_roll(game) for game in games] == [False, True]


def test_positions_that_play_never_reaches_or_that_are_past_the_target():
    solution = solve(PLAIN, 10)
    after_bust = 1 - solution.chances(Game(PLAIN, 10, (3, 8))).best
    for total, holding in (1, 1 - solution.chances(Game(PLAIN, 10, (3, 9))).best), (50, 1):
        chances = solution.chances(Game(PLAIN, 10, (8, 3), 0, total, (2,), rolls=1))
        assert chances == pytest.approx((5 / 6 + after_bust / 6, holding), abs=1e-6)
    with pytest.raises(ValueError, match="to 10"):
        solution.chances(init(PLAIN, 11))


@pytest.mark.parametrize("players", [1, 3, 6])
def test_chances_are_given_only_for_two_players(players):
    with pytest.raises(ValueError, match=f"two players, not {players}"):
        solve(PLAIN, 20).chances(init(PLAIN, 20, players))


def test_a_damaged_solution_is_refused():
    packed = solve(PLAIN, 12).stored.packed
    for damaged in packed[:40] + bytes([packed[40] ^ 1]) + packed[41:], packed[:-1], b"":
        with pytest.raises(ValueError, match="decompress"):
            StoredChances(damaged)


@pytest.mark.parametrize(
    ("variant", "target"),
    [
        (PLAIN, 301),
        (Variant(lambda r: BUST if r.faces == r.previous else add(1), "Huge", 3, 20), 100),
    ],
)
def test_the_page_refuses_what_is_too_large(variant, target):
    with pytest.raises(TooLarge):
        in_the_page(variant, target)


def test_rules_under_which_both_would_rather_pass_are_not_called_solved():
    even, odd = [add(5), add(1), WIPE, add(1)], [add(2), WIPE, add(1), add(1, must_roll=True)]
    variant = Variant(lambda r: (odd if r.turn_total % 2 else even)[r.faces[0] - 1], "Odd", sides=4)
    with pytest.raises(NeverEnds, match=r"from \d+ to \d+ .* nobody can win"):
        solve(variant, 40)


@pytest.mark.parametrize(
    ("total", "starting", "opponent_starting"), [(20, 0.571498, 0.491658), (25, 0.551274, 0.509135)]
)
def test_perfect_against_holding_at_a_total(classic, total, starting, opponent_starting):
    rates = classic.duel(None, holds_at(total))
    assert rates == pytest.approx((starting, 1 - opponent_starting), abs=1e-6)


@pytest.mark.parametrize("variant", [replace(PLAIN, sides=4), TRICKY], ids=["plain", "tricky"])
def test_a_duel_agrees_with_the_textbook(variant):
    def wary(position):
        return position.previous != (3,) and position.turn_total < 5

    def chaser(position):
        is_behind = position.opponent_score > position.score + position.turn_total
        return is_behind or not position.turn_total

    first = starter_wins(variant, 7, (wary, chaser), points=28)
    second = 1 - starter_wins(variant, 7, (chaser, wary), points=28)
    assert duel(wary, chaser, variant, 7) == pytest.approx((first, second), abs=1e-6)


def test_a_duel_that_can_get_stuck_is_refused_but_one_passer_just_loses():
    def coasts(position):
        return position.score == 0 and position.turn_total < 2

    with pytest.raises(NeverEnds):
        duel(coasts, coasts, PLAIN, 20)
    assert duel(holds_at(0), holds_at(5), PLAIN, 20) == pytest.approx((0, 0), abs=1e-9)
