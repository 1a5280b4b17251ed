"""The solver and the approximation, for rule sets with a hold or an ending of their own."""

from dataclasses import replace

import pytest

from cookbook import cookbook
from pig_core import BUST, Game, add, equal_turns, last_turn, rounds
from pig_core.rules import Variant
from pig_core.solver import Unsolvable, solve
from pig_core.solver.approximate.estimate import estimate
from pig_core.solver.step4_answer.duel import duel
from pig_core.work import finish
from stand_ins import Tab

PLAIN = Variant(lambda roll: BUST if 1 in roll.faces else add(sum(roll.faces)), "Plain")


# From plain value iteration, with scores and totals cut at two limits that gave the same digits.
@pytest.mark.parametrize(
    ("name", "changes", "target", "chance"),
    [
        ("fair_pig", {"ending": last_turn}, 50, 0.535538745),
        ("fair_pig", {}, 50, 0.441157455),
        ("fair_pig", {}, 100, 0.456420430),
        ("five_rounds", {"ending": rounds(1)}, 100, 0.304534555),
        ("five_rounds", {}, 100, 0.407765858),
        ("bumper", {}, 50, 0.535956065),
        ("bumper", {"ending": last_turn}, 50, 0.530957571),
        ("taxed", {}, 30, 0.539119249),
    ],
)
def test_known_values(name, changes, target, chance):
    variant = replace(cookbook().variants[name], **changes)
    assert solve(variant, target).first_player_wins == pytest.approx(chance, abs=1e-6)


def test_a_leader_rolls_on_past_the_target_and_the_last_to_play_rolls_until_ahead():
    variant = replace(PLAIN, ending=last_turn)
    solution = solve(variant, 30)
    games = [
        Game(variant, 30, (28, 28), 0, 2, (2,), rolls=1),
        Game(variant, 30, (40, 0), 1, 39, (2,), rolls=1),
        Game(variant, 30, (40, 0), 1, 41, (2,), rolls=1),
    ]
    assert [solution.chances(game).says_roll(game) for game in games] == [True, True, False]


@pytest.mark.parametrize(
    ("changes", "why"),
    [
        ({"ending": lambda board: board.round > 2}, "an ending of its own"),
        ({"rule": lambda r: add(9) if r.round == 99 else PLAIN.rule(r)}, "reads the round"),
        (
            {"rule": lambda r: add(9) if "round=4" in repr(r) else PLAIN.rule(r)},
            "differently in each round",
        ),
    ],
)
def test_what_no_table_could_hold_is_refused(changes, why):
    with pytest.raises(Unsolvable, match=why):
        solve(replace(PLAIN, **changes), 8)


def test_a_strategy_that_reads_the_round_is_refused_though_it_also_reads_everything():
    def late_change(position):
        if position.turn_total == 0:
            return bool(repr(position))
        return position.turn_total < (4 if position.round < 40 else 2)

    with pytest.raises(Unsolvable, match="reads the round"):
        finish(duel(late_change, lambda position: position.turn_total < 5, PLAIN, 12))


@pytest.mark.parametrize("ending", [last_turn, equal_turns, rounds(2)])
def test_the_approximation_comes_close_to_perfect_play(ending):
    variant = replace(PLAIN, ending=ending)
    rates = finish(duel(finish(estimate(variant, 40)), solve(variant, 40), variant, 40))
    assert 0.47 < sum(rates) / 2 <= 0.5


@pytest.mark.usefixtures("sample_rules")
def test_the_coach_and_the_review_are_exact_in_a_game_with_a_last_turn():
    tab = Tab(seed=3).start(20, "final_say", opponent="perfect")
    tab.page.coach.toggle()
    assert tab.wait().advice.levels[1] == "perfect"
    while tab.wait().game.winner is None:
        tab.play("h" if tab.advice.better == "hold" else "r")
    review = tab.open_review()
    assert ("approximate" in review.note, review.choices[0].sentences) == (False, [])
    assert not any("approximation" in row[0] for row in review.causes)
