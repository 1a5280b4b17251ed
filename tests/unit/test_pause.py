"""A tap is ignored for a moment after the turn passes, and hurries a computer."""

import pytest

from stand_ins import Tab, seed_for

pytestmark = pytest.mark.usefixtures("sample_rules")


def test_a_press_lengthens_the_pause_but_never_past_a_second():
    tab = Tab(seed=seed_for(5, 1, "h", 4)).start()
    for wait in 0.1, 0.5, 0.15, 0.3, 0.3, 0.3:
        tab.wait(wait).flow.roll(by_hand=True)
    assert (tab.moves, tab.allowed) == ("5 1", set())
    assert tab.wait(0.1).allowed == {"roll", "hold"}
    tab.flow.hold(by_hand=True)
    tab.flow.roll()  # a script is never held back
    assert tab.moves == "5 1 h 4"


def test_a_press_hurries_one_turn_and_never_moves_for_the_person():
    tab = Tab(seed=seed_for("h", 2, 3, 4, seats=3)).start(players=["human", "easy", "easy"])
    tab.play("h")
    tab.wait(0.5).flow.roll(by_hand=True)
    assert tab.wait(0.2).moves == "h 2 3 4 h"
    assert [step.move.faces for step in tab.match.turn] == [(2,), (3,), (4,)]
    assert tab.wait(0.9).moves == "h 2 3 4 h"
    for _ in range(30):
        tab.wait(0.15).flow.hold(by_hand=True)
        if tab.game.player == 0:
            break
    assert (tab.game.player, tab.game.round) == (0, 2)


def test_one_tap_too_many_after_a_bust_does_not_hurry_the_computer():
    tab = Tab(seed=seed_for(5, 1, 4, 5)).start(opponent="easy")
    for _ in range(3):
        tab.wait(0.41 if not tab.moves else 0.2).flow.roll(by_hand=True)
    assert tab.wait(0.5).moves == "5 1"


@pytest.mark.parametrize("pace", [0.1, 0.3, 0.8])
def test_someone_who_hurries_the_computer_and_keeps_tapping_gets_to_roll(pace):
    tab = Tab(seed=seed_for("h", 4, 5, "h", 3)).start(opponent="easy")
    tab.play("h")
    while tab.wait(pace).match.computers_turn:
        tab.flow.roll(by_hand=True)
    for _ in range(round(1 / pace) + 1):
        tab.flow.roll(by_hand=True)
        tab.wait(pace)
    assert tab.moves.startswith("h 4 5 h 3")


@pytest.mark.parametrize("press", ["roll", "hold", "rematch"])
def test_after_a_win_rematch_waits_until_the_presses_have_stopped_for_a_second(press):
    tab = Tab(seed=seed_for("h", 4, 5)).start(5, opponent="easy")
    tab.play("h")
    for _ in range(10):
        getattr(tab.wait(0.8).flow, press)(by_hand=True)
    assert (tab.moves, tab.wait(0.9).allowed) == ("h 4 5 h", set())
    assert tab.wait(0.11).allowed == {"rematch"}
