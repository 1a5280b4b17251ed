import pytest

from pig_core import init
from pig_core.match import Match, read_move
from pig_core.review import Review
from pig_core.solver import solve

pytestmark = pytest.mark.usefixtures("sample_rules")


def analysed(moves, target=10):
    match, analysis = Match(init("mover", target)), Review(2)
    for move in moves.split():
        step = match.play(read_move(move))
        analysis.add(step, solve("mover", step.before.target))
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
