"""A game goes from the prompt to a win, with whatever is typed on the way."""

import json

import pytest

from pig_core import init
from pig_core.match import Seat
from pig_web.game.prompt import Answer
from stand_ins import Tab, numbers_in, seed_for

pytestmark = pytest.mark.usefixtures("sample_rules")


def test_a_first_visit_asks_and_nothing_moves_until_it_is_answered():
    tab = Tab()
    assert (tab.asking, tab.allowed, tab.play("rh"), tab.device) == (True, set(), init("quick"), {})


@pytest.mark.parametrize(
    ("typed", "target", "said"),
    [
        ("", 30, "First to 30 wins. That is the default."),
        (" 42 ", 42, "First to 42 wins."),
        ("50abc", 50, "“50abc” reads as 50"),
        ("1 000", 1000, "reads as 1000"),
        ("<i>x</i>", 30, "“<i>x</i>” does not start with a number. First to 30"),
        ("-5", 30, "less than 1"),
        ("9" * 5000, 30, "more than 1,000,000"),
    ],
    ids=lambda value: str(value)[:10],
)
def test_the_prompts_readings(typed, target, said):
    tab = Tab().start(typed)
    assert (tab.game, tab.asking) == (init("quick", target), False)
    assert said in tab.status


def test_cancelling_takes_the_default_or_returns_to_the_game():
    tab = Tab(seed=seed_for(5, 4)).start(77, "classic", button="cancel")
    before = tab.play("rhr")
    assert (before.target, before.scores) == (100, (5, 0))
    assert tab.start(77, button="cancel").game == before
    assert tab.note.startswith("Play moves the game in progress (")
    assert numbers_in(tab.note) == [5, 0]


def test_an_answer_given_before_python_is_ready_is_used():
    tab = Tab(early=Answer("ok", "1,000", "classic", (Seat(" Ann  B "), Seat())))
    assert tab.game == init("classic", 1000)
    assert tab.match.seats[0].name == "Ann B"
    assert not tab.asking


def test_the_next_player_is_announced_after_a_bust_or_a_hold_but_not_a_win():
    tab = Tab(seed=seed_for(6, 1, 5, "h", 6)).start(6)
    banners = []
    for move in "rrrhrh":
        tab.banner = None
        tab.play(move)
        banners.append(tab.banner)
    assert banners == [None, 1, None, 0, None, None]


def test_after_a_win_nothing_moves_until_a_new_game():
    tab = Tab(seed=seed_for(6)).start(5)
    won = tab.play("rh")
    assert won.winner == 0
    assert tab.wait().allowed == {"rematch"}
    assert tab.play("rh") == won
    assert tab.moves == "6 h"
    assert tab.start().game == init("quick")


def test_a_forbidden_hold_is_not_a_move():
    tab = Tab(seed=seed_for(4, 5)).start(variant="wild")
    assert (tab.play("rhrh").scores, tab.moves) == ((9, 0), "4 5 h")


def test_moving_the_target():
    tab = Tab(seed=seed_for(6, 5)).start(60, "mover")
    tab.play("rhr")
    for typed, target, said in [
        ("7", 7, "7"),
        ("6", 7, "stays 7: 6 is not above both scores"),
        ("many", 7, "The winning score stays 7."),
        ("many", 7, "many"),
        ("-5", 7, "-5"),
        ("", 100, "100"),
    ]:
        tab.flow.change_target(typed)
        assert (tab.game.target, tab.game.scores, tab.game.turn_total) == (target, (6, 0), 5)
        assert said in tab.status


def test_dice_repeat_only_with_a_seed():
    def dice(**query):
        tab = Tab(**query).start(1000)
        tab.play("r" * 30)
        return tab.moves

    assert dice(seed=7) == dice(seed=7)
    assert dice() != dice()


def test_names_and_rules_are_remembered_but_not_the_target():
    settings = json.loads(Tab().start(5, "wild", ("Ann", "Bo")).device["settings"])
    assert (settings["variant"], settings["seats"][1]) == ("wild", ["Bo", "human"])
    assert "target" not in settings


@pytest.mark.parametrize("name", ["سلمى", "\u202eAnn", "\u2069\u202eAnn"])
def test_a_name_turns_no_words_but_its_own(name):
    tab = Tab(seed=seed_for(5)).start(names=[name])
    tab.play("r")
    assert f"\u2068{name.lstrip(chr(0x2069))}\u2069" in tab.status
