"""The solver's shortcuts hide nothing from a function, and never show as a player's choice."""

import re
from dataclasses import replace

import pytest

from pig_core import BUST, Game, add, end_turn, init, last_turn, rounds
from pig_core.odds.limits import IN_PAGE
from pig_core.rules import Variant
from pig_core.solver import Unsolvable, batching, solve
from pig_core.solver.hold_map import HoldKind, LowestHold
from pig_core.solver.solver import Solver
from pig_web.workshop.in_worker import picture
from pig_web.workshop.in_worker.text import Text
from solving import PLAIN, duel, holds_at, in_the_page

COIN = Variant(lambda roll: BUST if 1 in roll.faces else add(1), "Coin", sides=2)


def early_bird(position):
    return position.turn_total < (20 if position.score < 20 else 5)


def test_a_strategy_sees_its_own_score_in_a_game_that_the_lead_decides():
    solver = Solver(replace(PLAIN, ending=rounds(5)), 100, IN_PAGE)
    assert solver.solution().stored.layout.by_lead
    assert solver.duel(early_bird, holds_at(20))[0] == pytest.approx(0.2896, abs=5e-5)
    at = solver.hold_map(early_bird, 5).at
    assert (at[19, 19].total, at[20, 20].total, at[90, 80].total) == (20, 5, 5)


def test_a_limit_on_the_rounds_that_play_never_reaches_changes_nothing():
    def every_fifth(roll):
        return BUST if 1 in roll.faces else add(3 if roll.round % 5 == 0 else 1)

    def long_enough(board):
        return max(board.scores) >= board.target or board.round > 50

    free = Variant(every_fifth, "Every Fifth")
    limited = replace(free, ending=long_enough)
    solutions = [in_the_page(each, 30) for each in (free, limited)]
    assert [s.first_player_wins for s in solutions] == pytest.approx([0.567040] * 2, abs=1e-6)
    late = {"scores": (10, 20), "turn_total": 6, "dice": (2,), "rolls": 2, "round": 14}
    one, other = (s.chances(replace(init(s.variant, 30), **late)) for s in solutions)
    assert one == pytest.approx(tuple(other), abs=1e-6)


def test_an_answer_does_not_depend_on_what_was_asked_before():
    def grow(position):
        return position.turn_total < position.round / 2

    def patient(position):
        return position.turn_total < (8 if position.round < 60 else 20)

    solver, expected = Solver(PLAIN, 40), duel(grow, holds_at(8), PLAIN, 40)
    for first, second in (grow, patient), (patient, None), (grow, holds_at(8)):
        found = solver.duel(first, second)
        assert first is not grow or found == pytest.approx(expected, abs=1e-6)


def test_the_top_of_the_grid_is_no_hold():
    holds = Solver(replace(PLAIN, ending=last_turn), 20).hold_map(lambda position: True, 1)
    assert {hold.kind for hold in holds.at.values()} == {HoldKind.ROLLS_ON}


def test_nor_is_the_point_where_a_turn_becomes_too_unlikely_to_follow():
    solver = Solver(COIN, 50)
    perfect, reckless = solver.hold_map(None, 1), solver.hold_map(lambda position: True, 1)
    assert reckless.at[0, 0] == LowestHold(HoldKind.ROLLS_ON, dice=1)
    assert reckless.at[40, 0] == LowestHold(HoldKind.WINS, 10, dice=1)
    assert perfect.at[0, 49].kind is HoldKind.UNKNOWN
    assert max(hold.total for hold in perfect.at.values()) < 25
    caption = picture.of_a_strategy("reckless", reckless, perfect, "").caption
    assert "0%" in re.findall(r"\d+%", caption)  # of the pairs, where it holds sooner
    assert solver.hold_map(holds_at(30), 1).at[0, 0] == LowestHold(HoldKind.CHOOSES, 30, dice=1)


def test_high_scores_get_no_chance_from_two_grids_that_both_call_them_a_draw():
    variant = replace(PLAIN, ending=lambda board: max(board.scores) - min(board.scores) >= 15)
    solver = Solver(variant, 100)
    solution, at = solver.solution(), solver.hold_map(None, 1).at
    games = [Game(variant, 100, (n, n), 0, 12, (2,), rolls=2) for n in range(100)]
    for game in filter(solution.is_exact_at, games):  # only the lead matters, so all are alike
        assert solution.chances(game) == pytest.approx(tuple(solution.chances(games[0])), abs=3e-4)
    level = {hold for (mine, theirs), hold in at.items() if mine == theirs}
    assert level == {at[0, 0], LowestHold(HoldKind.UNKNOWN)}


def test_a_turn_that_ends_itself_is_not_said_to_roll_until_it_wins():
    once = Variant(lambda roll: end_turn(roll.score + sum(roll.faces)), "Once")
    assert Solver(once, 30).hold_map(None, 1).at[0, 0] == LowestHold(HoldKind.ROLLS_ON, dice=1)


def test_the_picture_knows_where_the_game_is_already_over():
    variant = replace(COIN, ending=lambda board: max(board.scores) - min(board.scores) >= 4)
    at = Solver(variant, 6).hold_map(None, 1).at
    assert [at[0, theirs].kind is HoldKind.OVER for theirs in range(6)] == [False] * 4 + [True] * 2


@pytest.mark.parametrize(("limit", "is_named"), [("position.round + 9", True), ("10", False)])
def test_the_picture_names_its_round_if_a_strategy_reads_that(limit, is_named):
    text = f"@strategy\ndef mine(position):\n    return position.turn_total < {limit}"
    caption = Text(text, ("", "", 20, "")).picture("own mine").caption
    assert ("round 1" in caption) == is_named


def saying(say, **changes):
    def rule(roll):
        return BUST if 1 in roll.faces else add(sum(roll.faces), say=say(roll))

    return replace(PLAIN, rule=rule, **changes)


def both_scores(roll):
    is_behind = roll.score < roll.opponent_score
    return f"{roll.score} to {roll.opponent_score}, {is_behind}"


@pytest.mark.parametrize(
    "say", [lambda r: f"Round {r.round}", lambda r: f"Up to {r.score}", both_scores]
)
@pytest.mark.parametrize("ending", [None, rounds(1)])
def test_what_a_rule_says_changes_no_chance(say, ending):
    found, silent = (saying(each, ending=ending, sides=3) for each in (say, lambda r: ""))
    expected = solve(silent, 8).first_player_wins
    assert solve(found, 8).first_player_wins == pytest.approx(expected, abs=1e-6)


def test_pairs_that_differ_only_in_a_score_that_is_not_read_share_a_call():
    calls = []
    in_the_page(saying(lambda roll: calls.append(1) or f"Up to {roll.score}"), 60)
    assert len(calls) < 5 * 60**2  # one for each pair and each total would be 30 times that


def test_more_pairs_than_are_asked_at_once_all_get_their_own_answer(monkeypatch):
    def bonus_when(is_due):
        return replace(PLAIN, rule=lambda r: end_turn(r.score + 3) if is_due(r) else PLAIN.rule(r))

    monkeypatch.setattr(batching, "_MOST_AT_ONCE", 7)
    quick = bonus_when(lambda roll: (roll.score + roll.opponent_score) % 3 == 1)
    plain = bonus_when(lambda roll: divmod(roll.score + roll.opponent_score, 3)[1] == 1)
    assert solve(plain, 12).stored.chances(0) == pytest.approx(solve(quick, 12).stored.chances(0))


@pytest.mark.parametrize(
    ("say", "changes", "advice"),
    [
        (both_scores, {"dice": 2}, f"line {both_scores.__code__.co_firstlineno + 2} must be tried"),
        (lambda r: f"{r.round}: {r.score}", {}, r"line \d+ only compare .round"),
        (lambda r: f"{r.round}", {"ending": last_turn}, r"line \d+ only compare .round"),
        (lambda r: str(r.turn_total), {"dice": 4, "sides": 20}, "use fewer dice"),
        (lambda r: str(r.score > 5), {"dice": 4, "sides": 9}, "use fewer dice"),
        (lambda r: "", {"ending": lambda board: 20 in board.scores}, "make its ending come"),
        (lambda r: "", {"ending": rounds(3000)}, "play fewer rounds"),
    ],
)
def test_what_would_take_minutes_is_refused_after_little_work(say, changes, advice):
    calls = []
    with pytest.raises(Unsolvable, match=advice):
        in_the_page(saying(lambda roll: calls.append(1) or say(roll), **changes), 100)
    assert len(calls) < 150_000
