"""Today's game is the same for everyone, has one try, and counts toward a streak."""

import json

import pytest

from forks import DATA
from pig_core import VARIANTS
from pig_web.daily import streak
from pig_web.daily.daily import day_of
from pig_web.players.reseating import reseat
from stand_ins import SITE, Device, Tab, numbers_in

pytestmark = pytest.mark.usefixtures("sample_rules")

DAY = 86_400


def finished(tab):
    while tab.wait().game.winner is None:
        tab.play("h" if tab.game.turn_total >= 20 else "r")
    return tab


def days_later(tab, days):
    tab.device.time += days * DAY
    return tab.reload()


def test_everyone_has_the_same_game_on_one_date_whatever_they_had_chosen():
    tab = Tab(seed=5).start(12, "wild", ["Ann", "Bo"])
    tab.coach.toggle()
    match, other = tab.tap("daily").match, Tab().tap("daily").match
    assert (match.seed, match.start, match.seats) == (other.seed, other.start, other.seats)
    assert match.game.variant.id == "classic"
    assert match.game.target == 100
    assert match.seats[1].player == "perfect"
    tab.coach.toggle()
    assert not tab.wait().advice
    assert "without the coach" in tab.status
    assert days_later(Tab(), 1).tap("daily").match.seed != match.seed
    tab.tap("ok")
    assert tab.game.variant.id == "wild"
    assert tab.match.seats[0].name == "Ann"
    assert tab.advice


def test_a_fork_without_quick_pig_plays_its_own_rules():
    del VARIANTS["quick"], VARIANTS["classic"]
    assert Tab().tap("daily").game.variant.id == "mover"


def test_there_is_one_try_which_resumes_and_displaces_nothing():
    tab = Tab().start()
    tab.play("rh")
    own = tab.game
    tab.tap("daily").play("r")
    moves = tab.moves
    assert tab.press("replaced").game == own
    tab.earlier()
    assert tab.rows[0].heading.startswith("Daily game")
    assert (tab.rows[0].delete, tab.daily.label()) == (None, "Carry on")
    result = finished(tab.reload().tap("daily")).moves
    assert result.startswith(moves)
    for _ in range(14):  # more than the finished games that are kept
        finished(tab.start(2))
    assert (tab.tap("daily").moves, tab.daily.label()) == (result, "See your result")
    again = tab.follow(f"{SITE}?daily")
    assert (again.asking, again.game.winner, again.address.asked) == (False, tab.game.winner, {})


def test_its_link_offers_it_even_over_a_game():
    tab = Tab().start()
    tab.play("r")
    friend = tab.follow(f"{SITE}?daily")
    assert (friend.form.card, friend.tap("cancel").game) == ("daily", tab.game)
    assert friend.tap("ok").form.card == ""


def test_the_streak_counts_days_in_a_row_and_a_later_day_offers_its_game():
    tab, streaks = finished(Tab().tap("daily")), []
    assert tab.another().text(".btn-next") == ""
    for days in 1, 1, 2:
        tab = days_later(tab, days)
        assert tab.text(".btn-next") == "Play today’s game"
        assert "Streak" not in tab.text("#record")
        tab.scene.offer()
        streaks.append(finished(tab).text("#record").partition(".")[0])
    assert streaks == ["Streak: 2 days", "Streak: 3 days", "Streak: 1 day"]
    plain = finished(Tab().start(5))
    assert plain.text(".btn-next") == ""
    assert days_later(plain, 1).text(".btn-next") == "Play today’s game"
    unfinished = days_later(Tab().tap("daily"), 1)
    assert unfinished.notice == "There is a new game for today."
    assert unfinished.notices["daily"].label == "Play today’s game"
    assert day_of(unfinished.press("daily").match) == unfinished.clock.day()


@pytest.mark.parametrize("topic", ["daily", "replaced"])
def test_a_notice_that_puts_a_game_on_the_table_closes_the_prompt(topic):
    tab = days_later(Tab().tap("daily"), 1)
    if topic == "replaced":
        tab.play("r")
        tab.start()
    tab.flow.new_game()
    assert day_of(tab.press(topic).match)
    assert not tab.asking


def test_share_gives_a_few_lines_with_no_names_even_straight_after_a_reload():
    tab = Tab().tap("daily")
    reseat(tab.page, tab.match.id, (("Ann", "human"), ("", "perfect")))
    verdict = finished(tab).text("#verdict")
    tab = tab.reload().wait(0.011)
    tab.sharer.result()
    text, url, _ = tab.sent[0]
    date, score, cost, marks = text.splitlines()
    assert date == "Pig, 2027-01-15"
    assert url == f"{SITE}?daily"
    assert "Ann" not in text
    assert numbers_in(score) == list(tab.game.scores)
    assert cost.startswith("My choices cost")
    assert numbers_in(cost) == numbers_in(verdict)[:1]
    turns = [end for end, _ in tab.match.ended_turns if end.before.player == 0]
    assert marks == "".join("🟥" if end.is_losing_roll else "🟩" for end in turns)


def test_a_stored_daily_game_and_its_streak_open_whole():
    tab = Tab(Device(json.loads((DATA / "storage-with-daily.json").read_text("utf-8"))))
    assert (day_of(tab.match), tab.match.seats[0].name) == (20833, "Ann")
    assert streak.days_on(tab.storage, 20833) == 1
