"""The page's flow, words and features, for rule sets with many dice, a choice, or buttons."""

import json
from dataclasses import replace

import pytest

from cookbook import SHIPPED, cookbook
from forks import ROOT
from pig_core import VARIANTS, init, rounds
from pig_core.match import Match, Seat, Throw
from pig_core.players import STRATEGIES
from pig_core.rules import HOLD, Move
from pig_web.classroom.classroom import is_for_a_class
from pig_web.game.words.endings import help
from pig_web.records.fingerprint import fingerprint
from saves import reopened
from stand_ins import Tab, numbers_in, seed_for

GAMBLE = "Double or nothing"


@pytest.fixture(autouse=True)
def with_these_rule_sets(sample_rules):
    VARIANTS.update({id: SHIPPED[id] for id in ("hog", "stop_or_go")})
    VARIANTS.update({id: cookbook().variants[id] for id in ("gambler", "one_or_two")})


def test_each_seat_keeps_its_number_of_dice_through_a_reload_and_a_rematch():
    tab = Tab(seed=1).start(12, "hog")
    assert tab.text("#dice-count") == "5"
    assert tab.flow.choose_dice(2)
    assert not tab.flow.choose_dice(11)
    assert numbers_in(tab.status) == [2]
    tab = tab.reload()
    assert (len(tab.play("r").dice), tab.text("#dice-count")) == (2, "5")
    tab.flow.choose_dice(10)
    assert [len(tab.play("r").dice) for _ in range(2)] == [10, 2]
    while tab.game.winner is None:
        tab.play("r")
    tab.flow.rematch()
    assert (tab.game.player, tab.text("#dice-count")) == (1, "10")


def test_hog_has_no_hold_and_a_plain_game_has_nothing_new():
    tab = Tab().start(variant="hog").wait(1)
    before = tab.game
    assert (tab.play("h"), tab.allowed, tab.scene.hidden[".btn-hold"]) == (before, {"roll"}, True)
    hidden = tab.start().scene.hidden
    assert not hidden[".btn-hold"]
    assert all(hidden[part] for part in ("#dice-choice", "#extra-moves", "#roll-counted"))


def test_nobody_chooses_the_computers_dice():
    STRATEGIES["easy"] = lambda position: 3
    tab = Tab().start(variant="hog", players=["easy", "human"])
    assert not tab.flow.choose_dice(9)
    assert tab.text("#dice-count") == ""
    assert len(tab.wait(5).game.dice) == 3


def test_dice_that_are_set_aside_are_counted_and_saved():
    tab = Tab(seed=3).start(variant="stop_or_go")
    points = tab.play("r").turn_total
    assert numbers_in(tab.status)[-2:] == [points, 10 - points]
    tab = tab.reload()
    assert numbers_in(tab.text("#set-aside")) == [points, 10]
    assert tab.text("#dice-count") == str(10 - points)
    assert len(tab.play("r").dice) == 10 - points
    assert (tab.play("h").dice_counts, tab.text("#set-aside")) == ((10,), "")


def test_dice_that_were_set_aside_are_not_carried_into_edited_rules():
    tab = Tab(seed=3).start(variant="stop_or_go")
    points = tab.play("r").turn_total
    VARIANTS["stop_or_go"] = replace(VARIANTS["stop_or_go"], dice=2)
    game = tab.reload().game
    assert (game.turn_total, game.dice_counts, len(game.previous)) == (points, (2,), 2)


def test_a_button_is_offered_while_hold_would_bank():
    tab = Tab(seed=seed_for(5, 4)).start(variant="gambler").wait(1)
    assert tab.flow.roll(button=GAMBLE) is None
    tab.play("r")
    assert tab.allowed == {"roll", "hold", "button"}
    assert tab.flow.roll(button=GAMBLE).after.scores == (10, 0)
    assert tab.status.startswith(GAMBLE)
    assert tab.reload().match.moves[-1] == Throw((4,), button=1)
    assert f"{GAMBLE}: A 4, 5 or 6" in help(tab.game.variant)


def test_a_save_with_a_choice_a_button_and_dice_set_aside_opens_whole():
    saves = json.loads((ROOT / "tests/data/saves-v3-more-ways.json").read_text("utf-8"))
    (hog, *hog_trouble), (gambler, *gambler_trouble), (aside, *aside_trouble) = (
        reopened(json.dumps(save)) for save in saves
    )
    assert hog_trouble == gambler_trouble == aside_trouble == [[], False]
    assert (hog.dice_chosen, hog.dice_to_throw) == ((2, 7), 2)
    assert (gambler.game.scores, [step.choice for step in gambler.steps()][-1]) == (
        (10, 0),
        Move(1, GAMBLE),
    )
    assert (aside.game.turn_total, aside.game.dice_counts) == (6, (4,))


def test_the_coach_ticks_the_best_number_of_dice_beside_the_chosen_one():
    tab = Tab().start(variant="hog")
    tab.coach.toggle()
    tab.wait(600).flow.choose_dice(10)
    assert (tab.advice.roll, tab.advice.more) == ("10 dice: 51.8% to win", "✓ 6 dice: 53.1%")
    assert (tab.advice.hold, tab.advice.dice) == ("", 6)
    assert numbers_in(tab.advice.why) == [10, 83.8, 40, 16.2]  # no 1 is (5/6)**10, and a die is 4
    tab.flow.choose_dice(6)
    assert (tab.advice.roll[0], tab.advice.more) == ("✓", "")


def test_with_three_seats_the_coach_speaks_of_the_chosen_dice_in_points():
    tab = Tab().start(variant="hog", players=["human"] * 3)
    tab.coach.toggle()
    tab.flow.choose_dice(2)
    assert numbers_in(tab.advice.why) == [2, 11, 36, 8, 25, 36, 5.6]
    assert tab.advice.better == ""


def test_the_coach_ticks_a_button_when_that_is_best():
    tab = Tab(seed=seed_for(6)).start(variant="gambler")
    tab.coach.toggle()
    tab.match.game = replace(tab.game, scores=(0, 48), turn_total=19)
    tab.wait(600).play("r")
    assert (tab.advice.better, tab.advice.more[: len(GAMBLE) + 3]) == ("more", f"✓ “{GAMBLE}")


def test_the_review_names_the_better_number_of_dice():
    tab = Tab(seed=1).start(30, "hog")
    while tab.game.winner is None:
        tab.flow.choose_dice(1)
        tab.play("r")
    line, why = tab.open_review().choices[0].lines[0]
    assert line.startswith("Rolling 1 die at ")
    assert " dice was better" in why


@pytest.mark.parametrize("name", ["hog", "gambler", "one_or_two"])
def test_duchess_makes_the_best_move(name):
    tab = Tab(seed=2).start(variant=name, players=["perfect", "perfect"]).wait(3600)
    solution = tab.page.solutions.of(tab.game)
    assert tab.match.is_over
    for step in tab.match.steps():
        chances = solution.chances_by_move(step.before)
        assert chances[step.choice] == pytest.approx(max(chances.values()), abs=1e-6)


@pytest.mark.parametrize("players", [["perfect"], ["perfect", "steady", "easy"]])
def test_computers_finish_hog_at_any_table_and_never_pass(players):
    tab = Tab(seed=2).start(variant="hog", players=players).wait(3600)
    assert (tab.match.is_over, tab.notice) == (True, "")
    assert HOLD not in [step.choice for step in tab.match.steps()]
    assert next(tab.match.steps()).choice in (Move(5), Move(6))  # which score the same on average


def test_a_game_with_nothing_to_hold_is_not_for_a_class():
    VARIANTS["hog"] = replace(VARIANTS["hog"], ending=rounds(3))
    assert not is_for_a_class(Match(init("hog", players=1), (Seat(),)))


def test_a_best_starts_afresh_when_a_button_or_the_choice_of_dice_is_edited():
    gambler, hog = VARIANTS["gambler"], VARIANTS["hog"]
    edits = replace(gambler, buttons={GAMBLE: hog.rule}), replace(hog, dice=range(1, 10))
    assert len({fingerprint(each, 50) for each in (gambler, hog, *edits)}) == 4
    assert init(edits[1]).dice_counts[-1] == 9
