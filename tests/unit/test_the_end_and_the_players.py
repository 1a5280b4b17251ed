"""A game ends with a verdict and a stronger computer to play, and its players can be changed."""

import pytest

from pig_core.match import Seat
from pig_core.players import STRATEGIES
from pig_web.game.prompt import Answer
from pig_web.players.reseating import reseat
from stand_ins import Tab, numbers_in, seed_for

pytestmark = pytest.mark.usefixtures("sample_rules")


@pytest.mark.parametrize(("players", "has_a_worker"), [(3, True), (1, True), (2, False)])
def test_where_nothing_is_exact_there_is_no_verdict_and_no_fuss(players, has_a_worker):
    tab = Tab(seed=seed_for(6)).start(5, players=["human"] * players)
    tab.device.has_a_worker = has_a_worker
    assert (tab.play("rh").winner, tab.wait().text("#verdict"), tab.notice) == (0, "", "")


def test_one_tap_plays_the_weakest_computer_and_the_ladder_follows_the_file():
    STRATEGIES["bold"] = lambda position: position.turn_total < 30
    tab, offers = Tab(seed=seed_for(6)).tap("computer"), []
    assert (tab.game.variant.id, tab.match.seats[1].player) == ("classic", "easy")
    tab.start(5, opponent="easy")
    for _ in range(4):
        tab.play("rh")
        offers.append(tab.text(".btn-next"))
        if tab.scene.offer:
            tab.scene.offer()
    assert offers[:2] == ["Play Barley (steady)", "Play Computer (bold)"]
    assert offers[2].startswith("Play Duchess (")
    assert offers[3] == ""


def test_a_name_is_corrected_in_every_tab_and_a_computer_takes_over():
    tab = Tab(seed=seed_for(5, "h", 6, 6)).start(10, names=["Anm", "Bo"])
    other = tab.another()
    tab.play("rh")
    reseat(tab.page, tab.match.id, (("Ann", "human"), ("Bo", "human")))
    assert other.wait().match.seats[0].name == "Ann"
    reseat(other.page, other.match.id, (("Ann", "human"), ("Bo", "easy")))
    other.close()
    tab = tab.reload().wait()
    assert (tab.game.scores, tab.game.winner) == ((5, 12), 1)
    assert "Pip" in tab.status
    assert (tab.records.lines, tab.earlier()) == ({}, [])


def test_alone_a_best_that_is_beaten_is_said_to_be():
    tab, said = Tab(seed=seed_for(6, "h", "h", 6, seats=1)), []
    for moves in "hhrh", "rh", "rh":
        tab.start(5, players=["human"]).play(moves)
        said.append(tab.text("#record"))
    assert [line.startswith("A new best!") for line in said] == [False, True, False]


def test_a_seats_wins_go_with_whoever_leaves_it():
    tab = Tab(seed=seed_for(6)).start(5, names=["Al", "Bo"], opponent="steady")
    tab.play("rh")
    tab.flow.rematch()
    tab.match.earlier_wins = (2, 1)
    reseat(tab.page, tab.match.id, (("Alan", "human"), ("Bo", "steady")))
    assert tab.match.wins == (2, 1)
    reseat(tab.page, tab.match.id, (("Alan", "easy"), ("Bo", "steady")))
    assert tab.match.wins == (0, 1)
    del STRATEGIES["steady"]
    assert tab.reload().match.wins == (0, 0)


@pytest.mark.parametrize("has_played", [False, True])
def test_the_prompt_keeps_the_familys_names_through_games_against_the_computer(has_played):
    family = (Seat("Ann"), Seat("Bo"), Seat("Cy"))
    tab = Tab(seed=seed_for(6))
    if has_played:
        tab.answer(Answer("ok", "", "quick", family))
    tab.answer(Answer("computer", "5", "quick", family)).play("rh")
    tab.scene.offer()
    assert tab.match.seats == (Seat("Ann"), Seat("", "steady"))
    tab = tab.reload()
    assert tab.tap("ok").match.seats == family
    assert tab.start(names=["Ann", "Bo"]).tap("ok").match.seats == family[:2]


def test_a_name_that_is_corrected_against_the_computer_is_corrected_in_the_family():
    tab = Tab().answer(Answer("computer", "", "quick", (Seat("Ann"), Seat("Bo"), Seat("Cy"))))
    reseat(tab.page, tab.match.id, (Seat("Annie"), tab.match.seats[1]))
    assert tab.tap("ok").match.seats == (Seat("Annie"), Seat("Bo"), Seat("Cy"))


def test_shared_text_at_three_seats_gives_no_computer_a_persons_score():
    tab = Tab(seed=seed_for(4, "h", 6, seats=3)).start(
        5, names=["Al", "Bo"], players=["human", "human", "easy"]
    )
    tab.play("rhrh")
    tab.sharer.result()
    assert tab.sent[0][0].startswith("Bo won Quick, ")
    assert numbers_in(tab.sent[0][0]) == [6, 4]
    assert "Pip" not in tab.sent[0][0]


def test_one_tap_says_why_it_plays_other_rules_than_the_prompt_showed():
    said = Tab().tap("computer").status
    assert said.startswith("This is Classic, as Quick is too short for holding to matter.")
