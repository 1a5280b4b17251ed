"""The approximation, and what the coach and the review say."""

import itertools
import re

import pytest

from pig_core import BUST, Game, add
from pig_core.odds.limits import IN_PAGE
from pig_core.rules import Variant
from pig_core.solver import solve
from pig_core.solver.approximate.estimate import estimate
from pig_core.solver.perfect import load_or_solve
from pig_core.solver.step4_answer.duel import duel
from pig_core.work import WAIT, finish
from stand_ins import Tab, Tables, seed_for

pytestmark = pytest.mark.usefixtures("sample_rules")

PLAIN = Variant(lambda roll: BUST if 1 in roll.faces else add(sum(roll.faces)), "Plain")


def solve_shorter(target):
    return load_or_solve(PLAIN, target, IN_PAGE)


def test_the_approximation_comes_close_to_perfect_play():
    rates = finish(duel(finish(estimate(PLAIN, 100)), solve(PLAIN), PLAIN, 100))
    assert sum(rates) / 2 > 0.485


def test_the_end_of_a_long_game_is_read_from_a_solved_one():
    odds = finish(estimate(PLAIN, 1000, solve_shorter))
    exact = solve(PLAIN, 10).first_player_wins
    assert odds.chances(Game(PLAIN, 1000, (990, 990))).best == pytest.approx(exact, abs=1e-6)


@pytest.mark.parametrize(
    ("variant", "target"),
    [
        (PLAIN, 1_000_000),
        (Variant(lambda r: BUST if 1 in r.faces else add(5000 * r.faces[0]), "Big"), 1_000_000),
        (
            Variant(
                lambda r: BUST if r.faces[0] < 4 or r.faces == r.previous else add(9), "Huge", 4, 20
            ),
            500,
        ),
    ],
)
def test_any_game_gets_sensible_advice(variant, target):
    odds, gain = (
        finish(estimate(variant, target)),
        variant.rule(type("R", (), {"faces": (4,), "previous": None})).points,
    )
    games = [
        Game(variant, target, (0, 0), 0, gain * n, (4,) * variant.dice, rolls=n) for n in (1, 20)
    ]
    assert [odds.chances(game).says_roll(game) for game in games] == [True, False]


def test_the_coach_says_what_a_roll_risks_and_where_to_hold():
    tab = Tab(seed=seed_for(6, 6)).start(variant="classic")
    tab.page.coach.toggle()
    assert "assume best play" in tab.status
    tab.play("rr")
    said = "A roll adds 4 on average (5 in 6) or loses 12 (1 in 6). On balance it gains 1.3."
    said += " Perfect play holds at 21."
    assert (tab.wait().advice.why, tab.advice.better) == (said, "roll")


def test_obeying_the_coach_in_a_long_game_is_never_blamed():
    tab = Tab(seed=3).start(400, "classic")
    tab.page.coach.toggle()
    while tab.wait(1).game.winner is None:
        figures = [re.findall(r"[\d.]+%", text) for text in (tab.advice.roll, tab.advice.hold)]
        if all(figures):
            rolling, holding = (float(figure[0][:-1]) for figure in figures)
            assert rolling != holding
            assert (rolling > holding) == (tab.advice.better == "roll") or not tab.game.turn_total
        wins = tab.game.scores[tab.game.player] + tab.game.turn_total >= 400
        tab.play("h" if wins or tab.advice.better == "hold" else "r")
    tab = tab.reload()  # so that the review does not know what the coach said
    tab.open_review()
    assert [choices.sentences for choices in tab.review.choices] == [[], []]


def test_the_review_lists_each_of_a_persons_costly_choices_and_folds_repeats():
    tab = Tab(seed=7).start(50, "classic", opponent="easy")
    while tab.wait().game.winner is None:
        tab.play("h" if tab.game.turn_total else "r")
    tab.open_review()
    (choices,) = tab.review.choices
    holds = [step for step in tab.match.steps() if step.before.player == 0 and not step.after.dice]
    text = " ".join(choices.sentences)
    assert len(holds) == text.count(" against ") > len(choices.sentences)
    assert not any("The same" in sentence for sentence in choices.sentences[:3])


def test_each_players_own_mistakes_count_against_them():
    tab = Tab(seed=7).start(50, "classic", opponent="perfect")
    while tab.wait().game.winner is None:
        tab.play("h" if tab.game.turn_total else "r")
    heading, start, _, own, others, end = tab.open_review().causes
    assert (heading[1:], start[1:]) == (["Player 1", "Computer"], ["54.6%", "45.4%"])
    assert (own[0], own[1][0], own[2]) == ("Own mistakes", "−", "0.0%")
    assert (others[1:], end[1:]) == (["0.0%", own[1].replace("−", "+")], ["0%", "100%"])


def test_following_the_coachs_guess_is_not_counted_as_a_mistake():
    tab = Tab(seed=7).start(50, "classic", opponent="perfect")
    while tab.wait().game.winner is None:
        tab.page.coach._advisor.note_advice(tab.game, rolls=not tab.game.turn_total)
        tab.play("h" if tab.game.turn_total else "r")
    *_, own, others, guesses, _ = tab.open_review().causes
    assert (own[1:], others[1:]) == (["0.0%", "0.0%"], ["0.0%", "0.0%"])
    assert (guesses[0], guesses[1][0], guesses[2][0]) == ("The coach’s guesses", "−", "+")


@pytest.mark.parametrize("target", [100, 150])
def test_a_published_table_that_hangs_keeps_the_computer_waiting_two_seconds(monkeypatch, target):
    monkeypatch.setattr(Tables, "load", lambda *_: itertools.repeat(WAIT))
    tab = Tab(seed=seed_for(5, 4)).start(target, "classic", opponent="perfect")
    tab.play("h")
    assert tab.wait(3).moves.startswith("h 5 4")


def test_the_computer_does_not_wait_for_a_slow_solve():
    tab = Tab(seed=seed_for(5)).start(150, "wild", opponent="perfect")
    tab.clock.hair = 1e-3
    tab.play("h")
    while tab.game.player:
        tab.wait(0.5)
    assert tab.advice.levels[1].startswith("approximate, solving")


def test_the_approximations_notice_goes_when_the_target_is_back_in_reach():
    tab = Tab().start(5000, "mover", opponent="perfect").wait()
    assert "approximation" in tab.notice
    tab.controller.change_target("20")
    assert (tab.wait().notice, tab.advice.levels[1]) == ("", "perfect")


@pytest.mark.parametrize("cleanly", [True, False])
def test_a_game_resumes_however_its_tab_ended_and_solving_writes_nothing(cleanly):
    tab = Tab(seed=seed_for(5)).start(200, "classic", opponent="perfect")
    game, writes = tab.play("r"), tab.device.writes
    assert tab.wait(0.05).advice.levels[1].startswith("solving")
    assert tab.device.writes == writes
    others = [tab.another() for _ in range(8)]
    tab.close(cleanly)
    for other in [*others, tab.another()]:
        assert (other.game, other.asking, other.notice) == (game, False, "")
