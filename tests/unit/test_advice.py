"""The coach and the review give exact figures, or none."""

import re

import pytest

from pig_core import BUST, VARIANTS, add, end_turn
from pig_core.rules import Variant
from stand_ins import Tab, numbers_in, seed_for

pytestmark = pytest.mark.usefixtures("sample_rules")


def test_the_coach_says_what_a_roll_risks_and_where_to_hold():
    tab = Tab(seed=seed_for(6, 6)).start(variant="classic")
    tab.coach.toggle()
    assert "assume best play" in tab.status
    tab.play("rr")
    # A roll adds 4 (5 in 6) or loses 12 (1 in 6), which gains 1.3. test_true_words has those words.
    assert numbers_in(tab.wait().advice.why) == [4, 5, 6, 12, 1, 6, 1.3, 21]
    assert tab.advice.why.endswith("Perfect play holds at 21.")
    assert (tab.advice.roll, tab.advice.better) == ("✓ Roll: 57.5% to win", "roll")


def test_obeying_the_coach_in_a_long_game_is_never_blamed():
    tab = Tab(seed=3).start(130, "classic")
    tab.coach.toggle()
    while tab.wait(1).game.winner is None:
        figures = [re.findall(r"[\d.]+%", text) for text in (tab.advice.roll, tab.advice.hold)]
        if all(figures):
            rolling, holding = (float(figure[0][:-1]) for figure in figures)
            assert rolling != holding
            assert (rolling > holding) == (tab.advice.better == "roll") or not tab.game.turn_total
        wins = tab.game.scores[tab.game.player] + tab.game.turn_total >= 130
        tab.play("h" if wins or tab.advice.better == "hold" else "r")
    tab.open_review()
    assert [choices.lines for choices in tab.reviewer.report.choices] == [[], []]


def test_the_review_lists_each_of_a_persons_costly_choices_a_line_each():
    tab = Tab(seed=7).start(50, "classic", opponent="easy")
    while tab.wait().game.winner is None:
        tab.play("h" if tab.game.turn_total else "r")
    tab.open_review()
    (choices,) = tab.reviewer.report.choices
    holds = [step for step in tab.match.steps() if step.before.player == 0 and not step.after.dice]
    costs = [float(line.split()[-1].rstrip("%")) for line, _ in choices.lines]
    assert (len(costs), costs) == (len(holds), sorted(costs, reverse=True))
    assert all(why.startswith("Rolling was better") for _, why in choices.lines)


def test_each_players_own_mistakes_count_against_them():
    tab = Tab(seed=7).start(50, "classic", opponent="perfect")
    while tab.wait().game.winner is None:
        tab.play("h" if tab.game.turn_total else "r")
    heading, start, _, own, others, end = tab.open_review().causes
    assert (heading[2], start[1:]) == ("Duchess", ["54.6%", "45.4%"])
    assert (own[0], own[1][0], own[2]) == ("Own mistakes", "−", "0.0%")
    assert (others[1:], end[1:]) == (["0.0%", own[1].replace("−", "+")], ["0%", "100%"])


def test_the_computer_waits_for_its_table_while_people_play_on():
    tab = Tab(seed=seed_for(5, "h", 4))
    tab.worker.seconds = 30
    tab.start(40, "classic", opponent="perfect").coach.toggle()
    tab.play("rh")
    assert (tab.wait(29).moves, tab.is_solved) == ("5 h", False)
    assert (tab.advice.why, tab.advice.roll) == ("Solving this game: 0%", "")
    assert (tab.wait(3).moves[:5], tab.is_solved) == ("5 h 4", True)


def test_past_the_limit_no_worker_starts_and_the_notice_goes_when_the_target_is_in_reach():
    tab = Tab().start(5000, "mover", opponent="perfect").wait()
    assert "a winning score of 300 or less" in tab.notice
    assert tab.worker.jobs == []
    tab.flow.change_target("20")
    assert (tab.wait().notice, tab.is_solved) == ("", True)


def test_without_the_worker_the_game_goes_on_and_does_not_count_against_perfect():
    tab = Tab(seed=seed_for("h", 5, 4, 6))
    tab.device.has_a_worker = False
    tab.start(40, opponent="perfect").play("h")
    assert (tab.wait().moves[:5], tab.match.is_approximate) == ("h 5 4", True)
    assert "could not start" in tab.notice
    tab.device.has_a_worker = True
    assert (tab.press("unsolved").wait().notice, len(tab.device.solved)) == ("", 1)
    assert tab.scene.seat_texts["level"][1] == "now perfect"
    tab = tab.reload()
    while tab.wait().game.winner is None:
        tab.play("rh")
    assert list(tab.records.lines) == ["(approximate)"]
    tab.flow.rematch()
    while tab.wait().game.winner is None:
        tab.play("rh")
    assert list(tab.records.lines) == ["(approximate)", "perfect"]
    assert tab.text("#record") == tab.records.lines["perfect"]


def test_where_nobody_can_finish_the_coach_says_so():
    def quick(roll):
        left = roll.target - roll.score - roll.turn_total - roll.faces[0]
        return BUST if roll.faces == (1,) or left < 0 else add(roll.faces[0])

    VARIANTS["quick"] = Variant(quick, "Exactly", target=6)
    tab = Tab(seed=seed_for(5, "h", 5)).start()
    tab.coach.toggle()
    assert "%" in tab.wait().advice.roll
    tab.play("rhrh")
    assert "nobody can win" in tab.advice.why
    assert tab.advice.roll == ""
    assert tab.advice.better == ""


@pytest.mark.parametrize("seats", [1, 2, 3])
@pytest.mark.parametrize(("face", "said"), [(6, "Holding wins"), (4, "There is no choice")])
def test_with_no_exact_chance_the_coach_still_knows_when_there_is_one_move(seats, face, said):
    tab = Tab(seed=seed_for(face))
    tab.device.has_a_worker = False
    tab.start(4, "wild", players=["human"] * seats).coach.toggle()
    tab.play("r")
    assert tab.wait().advice.why.startswith(said)
    assert tab.advice[:3] == ("", "", "")


def test_with_no_exact_chance_the_coach_says_when_holding_loses():
    tab = Tab(seed=seed_for(6, 6, 2)).start(variant="final_say", players=["human"] * 3)
    tab.coach.toggle()
    tab.play("rrhhr")
    assert (tab.advice.why, tab.advice.better) == ("Holding loses the game.", "")


def test_a_roll_is_not_weighed_against_banking_where_a_hold_does_not_bank():
    def double(position):
        return end_turn(position.score + 2 * position.turn_total)

    VARIANTS["quick"] = Variant(VARIANTS["classic"].rule, "Double", on_hold=double)
    tab = Tab(seed=seed_for(6)).start(players=["human"] * 3)
    tab.coach.toggle()
    tab.play("r")
    assert "a swing of 12" in tab.advice.why
    assert "On balance" not in tab.advice.why
