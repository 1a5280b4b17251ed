"""Two to six seats take turns, play rematches, and keep a record and their settings."""

import json

import pytest

from forks import DATA
from pig_core import Game, hold, init, next_player, roll, set_target
from pig_core.game import position_in
from pig_web.game.words.common import bare_name
from stand_ins import Device, Tab, seed_for

pytestmark = pytest.mark.usefixtures("sample_rules")


def test_turns_go_round_in_seat_order_and_the_first_to_the_target_wins():
    game = init("quick", 10, players=3)
    players = [(game := next_player(game)).player for _ in range(4)]
    assert players == [1, 2, 0, 1]
    won = hold(roll(roll(hold(roll(game, 4)), 5), 5))
    assert (won.scores, won.winner) == ((0, 4, 10), 2)


@pytest.mark.parametrize("players", [0, 7, "3"])
def test_other_numbers_of_players_are_refused(players):
    with pytest.raises(ValueError, match="players must be a whole number from 1 to 6"):
        init("quick", players=players)


@pytest.mark.parametrize(("player", "leader"), [(0, 1), (1, 3), (2, 3), (3, 1)])
def test_the_opponent_is_the_leader_and_among_equals_the_next_to_play(player, leader):
    game = Game(init("mover").variant, 30, (2, 9, 5, 9), player)
    assert (game.opponent, position_in(game).opponent_score) == (leader, 9)
    with pytest.raises(ValueError, match="not above every score"):
        set_target(game, 9)


def test_computers_alone_play_to_the_end_and_no_choice_is_judged():
    tab = Tab(seed=1).start(players=["perfect", "easy", "steady"])
    assert "against its leading rival, which is approximate" in tab.status
    assert tab.wait(1).scene.seat_texts["level"][1:] == ["easy", "steady"]
    assert tab.wait(600).match.is_over
    assert ["Duchess", "Pip", "Barley"][tab.game.winner] in tab.status
    tab.open_review()
    assert "no choice is judged" in tab.reviewer.report.note
    assert len(tab.reviewer.report.chart.lines) == 3
    assert len(tab.reviewer.report.causes) == 4
    assert tab.notice == ""


def test_six_seats_survive_a_reload():
    tab = Tab(seed=2).start(names=["[" * 20] * 6, players=["human"] * 5 + ["easy"])
    game = tab.play("rhrhrhr")
    assert (tab.another().game, tab.another().match.seats) == (game, tab.match.seats)


def test_a_rematch_keeps_the_table_moves_the_start_on_and_keeps_a_tally():
    tab = Tab(seed=seed_for(6)).start(2, "wild", ["Ann", "Bo", "Cy"])
    starts, seeds = [], set()
    for _ in range(4):
        starts.append(tab.game.player)
        seeds.add(tab.match.seed)
        while tab.game.winner is None:
            tab.play("rh")
        tab = tab.reload()
        tab.flow.rematch()
    assert (starts, len(seeds), sum(tab.match.wins)) == ([0, 1, 2, 0], 4, 4)
    assert (tab.game.target, tab.game.variant.id, tab.asking) == (2, "wild", False)
    assert tab.start().match.wins == (0, 0)


def test_a_rematch_needs_a_result():
    tab = Tab().start()
    match = tab.match
    tab.flow.rematch()
    assert tab.match is match


def test_the_result_and_its_review_survive_cancel_and_a_reload():
    tab = Tab(seed=seed_for(6)).start(5)
    won = tab.play("rh")
    tab = tab.start(button="cancel").reload()
    tab.open_review()
    assert (tab.game, tab.asking, tab.match.wins) == (won, False, (1, 0))
    assert "’s chance to win began" in tab.reviewer.report.chart.summary


def test_the_record_counts_each_game_against_a_computer_once():
    tab = Tab(seed=seed_for(6))
    tab.start(5, opponent="easy").play("rh")
    tab = tab.reload()
    tab.start(5, opponent="easy").play("h")
    tab = tab.reload(seed=seed_for("h", 6)).start(5, opponent="easy")
    tab.play("h")
    assert tab.wait().reload().text("#record") == "Against Pip: won 1, lost 1"
    tab.start(5).play("rh")
    assert json.loads(tab.device["record"])["against"] == {"easy": [1, 1]}


def test_beating_a_computer_offers_the_next_one_up():
    tab = Tab(seed=seed_for(6)).start(5, "classic", ["Ann"], "easy")
    for stronger in "steady", "perfect":
        assert tab.text(".btn-next") == ""
        tab.play("rh")
        assert tab.text(".btn-next") != ""
        tab.scene.offer()
        assert tab.game == init("classic", 5)
        assert tab.match.seats == (("Ann", "human"), ("", stronger))
    tab.play("rh")
    assert (tab.game.winner, tab.text(".btn-next")) == (0, "")


def test_new_game_warns_before_it_ends_a_series():
    tab = Tab(seed=seed_for(6)).start(5)
    tab.play("rh")
    tab.flow.new_game()
    assert tab.note == ""
    tab.start(button="cancel").flow.rematch()
    while tab.game.winner is None:
        tab.play("rh")
    tab.flow.new_game()
    assert "ends the series" in tab.note


@pytest.mark.parametrize(
    ("names", "players", "shown"),
    [
        (["Ann", "ann"], ["human"] * 2, ["Ann (1)", "ann (2)"]),
        (["Ann", "Bo", "Ann"], ["human"] * 3, ["Ann (1)", "Bo", "Ann (3)"]),
        (["Al", "Al", "Al (1)"], ["human"] * 3, ["Al (1)", "Al (2)", "Al (1) (3)"]),
        (["Pip", ""], ["human", "easy"], ["Pip (1)", "Pip (2)"]),
        (["", "", ""], ["easy", "human", "easy"], ["Pip 1", "You", "Pip 3"]),
        (["Player 2", ""], ["human"] * 2, ["Player 2 (1)", "Player 2 (2)"]),
    ],
)
def test_no_two_seats_have_one_name(names, players, shown):
    seats = Tab().start(names=names, players=players).match.seats
    assert [bare_name(seats, seat) for seat in range(len(seats))] == shown


@pytest.mark.parametrize(
    ("target", "others", "is_exact"), [(12, 0, True), (12, 1, False), (301, 0, False)]
)
def test_the_best_computer_is_called_approximate_everywhere_or_nowhere(target, others, is_exact):
    tab = Tab(seed=1).start(target, players=["human", "perfect", *["human"] * others])
    level = tab.wait().scene.seat_texts["level"][1]
    while tab.wait().game.winner is None:
        tab.play("h")
    tab.sharer.result()
    for said in filter(None, [level, tab.text("#record"), tab.sent[0][0]]):
        assert ("approximate" not in said) == is_exact


def test_a_links_settings_wait_for_a_new_game_and_apply_once():
    tab = Tab().start().reload(variant="wild", seed=3)
    assert tab.notice == "The link is for a new game of Wild."
    assert tab.notices["unused_link"].label == "Open"
    tab.start(variant="classic")
    assert tab.address.asked == {"seed": "3"}
    tab.flow.new_game()
    assert tab.form.variant == "classic"


def test_sound_starts_off_and_is_remembered():
    tab = Tab(seed=seed_for(5, 1)).start()
    tab.play("r")
    assert tab.heard == []
    tab.sound.toggle()
    tab = tab.reload()
    tab.play("rh")
    assert len({tuple(notes) for notes in tab.heard}) == 2


def test_settings_of_both_versions_open_whole():
    old, new = (Device(settings=(DATA / f"settings-v{n}.json").read_text("utf-8")) for n in (1, 2))
    Tab(old).page.settings.set("sound", True)
    assert json.loads(old["settings"]) == json.loads(new["settings"])


def test_a_rematch_needs_a_game():
    tab = Tab()
    tab.flow.rematch()
    assert tab.device == {}
