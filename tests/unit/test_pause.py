"""The pause after the turn passes, and hurrying the computer."""

import pytest

from stand_ins import Tab, seed_for

pytestmark = pytest.mark.usefixtures("sample_rules")


def test_each_press_in_the_pause_starts_it_again():
    tab = Tab(seed=seed_for(5, 1, 4)).start()
    for wait in [0.1, 0.5, 0.15] + [0.3] * 5:
        tab.wait(wait).controller.roll(by_hand=True)
    assert (tab.moves, tab.allowed) == ("5 1", set())
    assert tab.wait(0.41).allowed == {"roll", "hold"}
    tab.controller.hold(by_hand=True)
    tab.controller.roll()  # a script is never held back
    assert tab.moves == "5 1 h 4"


def test_a_press_hurries_one_turn_and_never_moves_for_the_person():
    tab = Tab(seed=seed_for(2, 3, 4, 5)).start(players=["human", "easy", "easy"])
    tab.play("h")
    tab.wait(0.5).controller.roll(by_hand=True)
    assert tab.wait(0.2).moves == "h 2 3 4 h"
    assert [step.move.faces for step in tab.match.turn] == [(2,), (3,), (4,)]
    assert tab.wait(0.9).moves == "h 2 3 4 h"
    for _ in range(30):
        tab.wait(0.15).controller.hold(by_hand=True)
    assert (
        tab.game.player,
        tab.game.turn_total,
        tab.match.end_of_latest_turn(0).before.scores[1],
    ) == (
        0,
        0,
        0,
    )


def test_one_tap_too_many_after_a_bust_does_not_hurry_the_computer():
    tab = Tab(seed=seed_for(5, 1, 4, 5)).start(opponent="easy")
    for _ in range(3):
        tab.wait(0.41 if not tab.moves else 0.2).controller.roll(by_hand=True)
    assert (tab.wait(0.5).moves, "rolled a 1" in tab.status) == ("5 1", True)


@pytest.mark.parametrize("press", ["roll", "hold", "rematch"])
@pytest.mark.parametrize("target", [5, 30])
def test_a_slow_stream_of_presses_stops_at_the_end_of_a_hurried_turn(press, target):
    tab = Tab(seed=seed_for(4, 5)).start(target, opponent="easy")
    tab.play("h")
    for _ in range(10):
        getattr(tab.wait(0.8).controller, press)(by_hand=True)
    assert (tab.moves, tab.allowed) == ("h 4 5 h", set())
    assert tab.wait(1.01).allowed
