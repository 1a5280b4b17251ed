"""Each notice says what has happened, if a feature's own tests have not checked that already."""

from dataclasses import replace

import pytest

from pig_core import VARIANTS, add
from pig_core.odds.review import Review
from pig_core.players import STRATEGIES
from pig_core.rules import Variant
from stand_ins import Tab, numbers_in, seed_for

pytestmark = pytest.mark.usefixtures("sample_rules")


def fails(_):
    return 1 / 0


def test_a_game_that_is_replaced_can_be_brought_back():
    tab = Tab(seed=seed_for(5)).start()
    tab.play("rh")
    notice = tab.start(players=["human"]).notices["replaced"]
    assert notice.text.startswith("The game at ")
    assert (numbers_in(notice.text), notice.label) == ([5, 0], "Undo")
    tab.play("r")
    assert tab.start().notice == "The game was replaced."


def test_a_new_version_is_offered():
    tab = Tab().start()
    tab.updates.offer()
    assert (tab.notice, tab.notices["update"].label) == ("A new version is ready.", "Switch")


def test_a_player_that_is_gone_is_named():
    tab = Tab().start(opponent="steady")
    del STRATEGIES["steady"]
    assert tab.reload().notice == "The player “steady” is gone, so a person takes over."


def test_an_error_in_the_page_is_admitted():
    tab = Tab().start()
    tab.errors = []
    tab.page.failed(KeyError("oops"))
    assert tab.notice.startswith("There is a mistake in this page’s code.\n")


@pytest.mark.parametrize(
    ("part", "moves", "said"),
    [
        ("rule", "r", "The rule fails failed on a roll of 5. Nothing changed."),
        ("on_hold", "rh", "The rule quick failed on a hold. Nothing changed."),
    ],
)
def test_a_rule_that_fails_in_play_is_named(part, moves, said):
    VARIANTS["quick"] = replace(VARIANTS["quick"], **{part: fails})
    tab = Tab(seed=seed_for(5)).start()
    tab.play(moves)
    assert tab.notices["rules"].text.startswith(said)


def test_a_rule_that_fails_in_the_solver_is_named():
    def quick(roll):
        return add(6 // (6 - roll.faces[0]))

    VARIANTS["quick"] = Variant(quick, "Quick")
    tab = Tab().start(10, opponent="perfect").wait()
    assert tab.notice.startswith("Quick can’t be solved, as its rule failed.")
    assert "ZeroDivisionError" in tab.notice


def test_a_review_that_fails_says_so(monkeypatch):
    monkeypatch.setattr(Review, "add", lambda review, step: fails(step))
    tab = Tab(seed=seed_for(5)).start(5)
    tab.play("rh")
    tab.open_review()
    assert tab.notice.startswith("This game can’t be reviewed.\n")


def test_a_game_that_the_solver_refuses_is_named():
    def quick(roll):
        return add(0)

    VARIANTS["quick"] = Variant(quick, "Quick")
    tab = Tab().start(10, opponent="perfect").wait()
    assert tab.notice.startswith("This game of Quick can’t be solved here.")


def test_a_link_that_waits_for_a_new_game_says_so():
    assert Tab().start().reload(target=50).notice == "The link’s game has not been started."


@pytest.mark.parametrize(
    ("name", "value", "why"),
    [
        ("variant", "<b>", "this version of the site has no such rule set."),
        ("opponent", "me", "this version of the site has no such player."),
        ("seats", "human,me", "it must list 1 to 6 players that this site has."),
        ("first", "2", "there is no such seat. They are counted from 0."),
        ("target", "0", "it must be a number from 1 to 1,000,000."),
        ("seed", "abc", "it must be a whole number."),
        ("beat", "1,x", "it must be three whole numbers."),
    ],
)
def test_a_bad_part_of_a_link_is_ignored_with_the_reason(name, value, why):
    assert Tab(**{name: value}).start().notice == f"Ignored ?{name}={value}: {why}"


def test_every_bad_part_of_a_link_is_named():
    notice = Tab(seed="abc", target="0").start().notice
    assert "?seed=abc" in notice
    assert "?target=0" in notice
