"""One seat is for playing alone against one's best, or for a whole class at once."""

import json
import re
from dataclasses import replace

import pytest

from forks import DATA
from pig_core import BUST, VARIANTS, WIPE, add, end_turn, hold, init, roll, rounds
from pig_core.game import position_in
from pig_core.rules import Variant
from pig_web.classroom.classroom import is_for_a_class
from pig_web.records.fingerprint import fingerprint
from stand_ins import Device, Tab, numbers_in, seed_for

pytestmark = pytest.mark.usefixtures("sample_rules")


def alone(variant, *faces, target="", player="human", device=None):
    return Tab(device, seed=seed_for(*faces, seats=1)).start(target, variant, players=[player])


def a_class(variant, *faces):
    tab = Tab(seed=seed_for(*faces, seats=1), variant=variant, seats="human")
    return tab.answer(tab.form._replace(button="ok"))


def test_there_is_no_opponent_and_what_is_done_to_others_is_ignored():
    outcomes = {1: end_turn(5, 99), 2: end_turn(7, others=[50]), 3: add(3)}
    game = init(Variant(lambda roll: outcomes[roll.faces[0]], "Mine", sides=3), 20, players=1)
    assert (position_in(game).opponent_score, position_in(game).others) == (0, ())
    game = hold(roll(roll(roll(game, 1), 2), 3))
    assert (game.scores, game.player, game.round, game.winner) == ((10,), 0, 4, None)


@pytest.mark.parametrize("player", ["human", "easy", "perfect"])
@pytest.mark.parametrize("variant", ["quick", "wild", "final_say", "two_rounds"])
def test_any_rule_set_is_played_to_its_end_with_no_figure_that_needs_an_opponent(variant, player):
    tab, said = alone(variant, 5, player=player), []
    tab.coach.toggle()
    while tab.wait(1).game.winner is None:
        tab.play("h" if tab.game.turn_total > 9 and not tab.game.must_roll else "r")
        said += [tab.status, str(tab.advice), tab.text("#stake")]
    tab = tab.reload()
    tab.sharer.result()
    said += [tab.status, tab.notice, tab.sent[0][0], str(tab.open_review()[4:8])]
    assert re.findall(r"%|to win|against|[Ff]irst to|to beat|perfect", " ".join(said)) == []
    assert tab.device.solved == {}


def test_the_result_is_the_turns_taken_with_the_fewest_on_this_device():
    tab = alone("quick", 1, 6, target=5)
    tab.play("rrh")
    assert tab.status == "6 in 2 turns!"
    for moves, fewest in ("rh", 1), ("hhrh", 1):
        tab = alone("quick", *moves[:-2], 6, target=5, device=tab.device)
        tab.play(moves)
        assert tab.reload().text("#record") == f"Fewest turns to 5 on this device: {fewest}"


def test_a_stored_best_opens_and_gives_way_only_to_a_better_one():
    device = Device(best=(DATA / "best-v1.json").read_text("utf-8"))
    for moves, said in (
        ("rhh", "Best total on this device: 9"),
        ("rrhh", "A new best! The old one was 9."),
    ):
        tab = alone("two_rounds", 6, 5, device=device)
        tab.play(moves)
        assert tab.text("#record").startswith(said)
    assert json.loads(device["best"])["results"] == {"quick:30": 4, "two_rounds": 11}


def twice(roll):
    return BUST if 1 in roll.faces else add(sum(roll.faces) * (2 if roll.faces == (2,) else 1))


@pytest.mark.parametrize(
    "change", [{"rule": twice}, {"ending": rounds(3)}, {"weights": (2, 1, 1, 1, 1, 9)}]
)
def test_a_best_goes_when_its_rules_change(change):
    tab = alone("two_rounds", 6, 5)
    tab.play("rrhh")
    VARIANTS["two_rounds"] = replace(VARIANTS["two_rounds"], **change)
    tab = tab.reload()
    assert tab.text("#record") == ""
    tab.start(variant="two_rounds", players=["human"]).play("hhh")
    assert numbers_in(tab.text("#record")) == [0]


@pytest.mark.parametrize(
    "is_wiped", [lambda r: r.faces == r.previous == (6, 6), lambda r: r.score > 150]
)
def test_a_rare_change_of_the_rule_is_noticed_too(is_wiped):
    plain = Variant(lambda roll: BUST if 1 in roll.faces else add(sum(roll.faces)), "P", dice=2)
    edited = replace(plain, rule=lambda roll: end_turn(0) if is_wiped(roll) else plain.rule(roll))
    assert fingerprint(plain, 200) != fingerprint(edited, 200)


def test_a_stored_best_outlasts_an_edit_that_changes_no_play():
    def two_rounds(roll):
        return end_turn(say="Oh!") if roll.faces == (1,) else add(roll.faces[0])

    VARIANTS["two_rounds"] = Variant(two_rounds, "Renamed", ending=rounds(2))
    device = Device(best=(DATA / "best-v1-rules.json").read_text("utf-8"))
    tab = alone("two_rounds", 6, device=device)
    tab.play("rhh")
    assert numbers_in(tab.text("#record")) == [11]


def test_a_game_that_began_under_other_rules_sets_no_best():
    tab = alone("two_rounds", 2)
    tab.play("rh")
    VARIANTS["two_rounds"] = replace(VARIANTS["two_rounds"], rule=twice)
    tab = tab.reload()
    assert tab.play("h").winner == 0
    assert tab.text("#record") == ""
    assert "best" not in tab.device


def test_a_result_alone_is_a_challenge_too():
    tab = alone("two_rounds", 6, 5)
    tab.play("rhh")
    tab.sharer.result()
    friend = Tab().follow(tab.sent[0][1])
    friend.answer(friend.form._replace(button="ok")).play("rrhh")
    assert numbers_in(friend.text("#challenge")) == [6, 11]


def test_a_class_is_told_what_each_roll_means_and_its_card_keeps_every_pot():
    def stinker(roll):
        return {1: BUST, 2: WIPE}.get(roll.faces[0], add(roll.faces[0]))

    VARIANTS["stinker"] = Variant(stinker, "Stinker", ending=rounds(3))
    tab = a_class("stinker", 5, 4, "h", 6, 1, 3, 2)
    said = [tab.status]
    for move in "rrhrrrr":
        tab.play(move)
        said.append(tab.status)
    assert said[0].endswith("Everyone stands, until they sit down to bank the pot.")
    assert re.fullmatch(r"Rolled \D*4\D* The pot is 9.", said[2])
    assert said[3].startswith("Everyone has sat down. Round 2 is next")
    assert "Anyone still standing scores nothing this round. Round 3 is next" in said[5]
    assert "Anyone still standing loses their whole score. That was the last round." in said[7]
    _, held, bust, wiped = tab.reload().scene.card
    assert held == ["1", "5, 9", "Hold"]
    assert (bust[:2], numbers_in(bust[2])) == (["2", "6"], [1])
    assert (wiped[:2], numbers_in(wiped[2])) == (["3", "3"], [2])
    assert wiped[2].endswith("(wipe)")


def test_the_card_of_a_larger_table_has_a_column_for_each_seat():
    tab = Tab(seed=seed_for(5, "h", 1, 4)).start(variant="two_rounds", names=["Al", "Bo"])
    tab.play("rhrrh")
    assert tab.scene.card == [["Round", "Al", "Bo"], ["1", "5", "0"], ["2", "4", ""]]


@pytest.mark.parametrize("pace", [0.3, 0.7, 5])
def test_a_clicker_starts_the_next_class_game_at_a_second_press_at_any_pace(pace):
    tab = a_class("two_rounds", 5, 5)
    tab.play("rhrh")
    winners = []
    for wait in 0.6, 0.6, pace:
        tab.wait(wait).classroom.forward(by_hand=True)
        winners.append(tab.game.winner)
    assert (winners, is_for_a_class(tab.match), tab.text("#record")) == ([0, 0, None], True, "")


def test_two_presses_of_the_clicker_50_ms_apart_count_as_one():
    tab = a_class("two_rounds", 5, 4, 3)
    for wait in 1, 0.05, 0.25, 0.05:
        tab.wait(wait).classroom.forward(by_hand=True)
    assert tab.moves == "5 4"
    tab.play("hrh")
    for wait in 5, 0.05:
        tab.wait(wait).classroom.forward(by_hand=True)
    assert tab.match.is_over


def test_the_tick_for_a_class_outlasts_a_game_of_another_rule_set():
    def play(tab, variant, **changes):
        tab.flow.new_game()
        return tab.answer(tab.form._replace(button="ok", variant=variant, **changes))

    tab = play(a_class("two_rounds", 5), "classic").reload()
    assert not is_for_a_class(tab.match)
    assert is_for_a_class(play(tab, "two_rounds").match)
    play(play(tab, "two_rounds", ticked=()), "classic")
    assert not is_for_a_class(play(tab, "two_rounds").match)


def test_a_stored_tick_opens():
    tab = Tab(Device(settings=(DATA / "settings-v2-ticked.json").read_text("utf-8")))
    assert tab.form.ticked == ("for_a_class",)


def test_a_class_cannot_hold_with_no_pot_and_can_take_a_hold_back_until_the_next_roll():
    tab = a_class("two_rounds", 5, 4, "h", 3, 2)
    assert (tab.play("hrhh").round, tab.wait().allowed) == (2, {"roll"})
    tab = tab.reload()
    for _ in range(2):
        tab.classroom.take_back()
    assert (tab.game.round, tab.game.turn_total, tab.earlier()) == (1, 5, [])
    tab = tab.reload()
    assert tab.play("rhr").turn_total == 3
    tab.classroom.take_back()
    assert tab.play("h").winner == 0
    tab.classroom.take_back()
    assert (tab.reload().play("r").turn_total, tab.moves) == (5, "5 4 h 3 2")


@pytest.mark.parametrize("then", ["", "r"])
def test_another_tab_follows_a_hold_that_is_taken_back(then):
    tab = a_class("two_rounds", 5, 4)
    tab.play("rh")
    other = tab.another()
    tab.classroom.take_back()
    game = tab.play(then)
    assert (other.wait().game, other.notice, other.earlier()) == (game, "", [])


def test_earlier_games_tells_a_finished_class_game_from_an_unfinished_one():
    for moves, end in ("rhr", "round 2"), ("rhrh", "finished"):
        tab = a_class("two_rounds", 5, 4)
        tab.play(moves)
        tab.start().earlier()
        assert [row.heading for row in tab.rows] == [f"Two Rounds, for a class, {end}"]


def test_the_class_link_carries_on_with_its_game():
    tab = a_class("two_rounds", 5, 4)
    tab.play("r")
    tab = tab.reload(variant="two_rounds", seats="human")
    tab.classroom.forward(by_hand=True)
    assert (tab.asking, tab.notice, tab.game.turn_total) == (False, "", 9)


def test_someone_alone_is_no_class_and_an_older_save_is_as_it_was():
    tab = alone("two_rounds", 5)
    tab.play("r")
    assert not is_for_a_class(tab.reload().match)
    stored = (DATA / "save-v3-class.json").read_text("utf-8")
    for save in stored, stored.replace('"for_a_class": true, ', ""):
        match = Tab(Device(game=save)).match
        assert is_for_a_class(match)
        assert match.game.turn_total == 5
