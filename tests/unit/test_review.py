"""The review splits a result into luck and choices, and gives a reason for each better move."""

import re
from dataclasses import replace

import pytest

from pig_core import VARIANTS, WIPE, Game, init
from pig_core.match import Match, read_move
from pig_core.odds.reasons import Because, reason_for
from pig_core.odds.review import Review
from pig_core.rules import Variant
from pig_core.solver import solve
from pig_web.review.report import report
from pig_web.solving.reasons import why

pytestmark = pytest.mark.usefixtures("sample_rules")


def analysed(moves, target=10):
    match = Match(init("mover", target))
    analysis = Review(2, {target: solve("mover", target)})
    for move in moves.split():
        analysis.add(match.play(read_move(move)))
    return analysis


def test_a_flawless_win_is_all_luck():
    analysis = analysed("6 5 h")
    assert analysis.costly_choices == []
    assert analysis.luck == pytest.approx([1 - solve("mover", 10).first_player_wins, 0])
    assert analysis.curve[-2:] == [1, 1]


def test_rolling_on_a_winning_total_is_the_costly_decision():
    analysis = analysed("6 5 1 4 6 h")
    (choice,) = analysis.costly_choices
    assert (choice.moment, choice.step.before.turn_total) == (2, 11)
    assert choice.cost == pytest.approx(solve("mover", 10).first_player_wins / 6)
    assert analysis.faces == [{6: 1, 5: 1, 1: 1}, {4: 1, 6: 1}]


def test_luck_and_choices_add_up_to_the_result():
    found = analysed("3 h 2 h 4 1 h 6 2 h")
    luck, choices = found.luck[0] - found.luck[1], found.cost(1) - found.cost(0)
    assert min(found.cost(0), found.cost(1)) > 0.01
    assert found.curve[0] + luck + choices == pytest.approx(1)


def test_being_behind_is_no_reason_where_the_advice_is_the_same_when_level():
    def two_sixes(roll):
        return WIPE if roll.faces == roll.previous == (6,) else VARIANTS["classic"].rule(roll)

    variant = Variant(two_sixes, "Pig 2.0")
    solution = solve(variant)
    reasons = [
        reason_for(Game(variant, 100, scores, 0, total, (2,), rolls=5), solution).because
        for scores, total in [((75, 80), 23), ((10, 70), 23)]
    ]
    assert reasons == [Because.NEAR_THE_END, Because.BEHIND]


def test_small_choices_are_listed_only_where_the_verdict_blames_them():
    match, review = Match(init("mover", 10)), analysed("3 h 2 h 6 4 h")
    for step in review.steps:
        match.play(step.move)
    mistake = review.choices_of(0)[0]

    def listed(*costs):
        review.costly_choices = [mistake._replace(cost=cost) for cost in costs]
        choices = report(match, review, None).choices[0]
        return [re.findall(r"[\d.]+%", line) for line in [*choices.habits, *dict(choices.lines)]]

    assert listed(0.0049, 0.006, 0.0049) == [["1.6%"], ["0.6%"]]
    assert listed(0.004, 0.003, 0.002, 0.001) == [["1.0%"], ["0.4%"], ["0.3%"], ["0.2%"]]
    assert listed(0.002, 0.002) == [["0.5%"]]  # "no choice cost 0.5% or more"


def test_far_from_the_winning_score_there_is_no_reason_but_the_risk_is_still_told():
    solution = solve("classic")
    game = Game(VARIANTS["classic"], 100, (40, 0), 0, 19, (2,), rolls=5)
    reasons = [
        reason_for(replace(game, scores=(score, score), turn_total=total), solution)
        for score in range(0, 40, 3)
        for total in range(15, 27)
    ]
    assert Because.NEAR_THE_END not in {reason.because for reason in reasons}
    unknown = next(reason for reason in reasons if reason.because is Because.UNKNOWN)
    (risk,) = (stake for stake in unknown.stakes.each if stake.swing < 0)
    assert str(round(-risk.swing)) in re.findall(r"\d+", why(game, unknown))
