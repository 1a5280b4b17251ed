"""Today's game is the same for everyone, has one try, and counts toward a streak."""

import json

import pytest

from forks import DATA
from pig_core import VARIANTS
from pig_web.daily.daily import day_of
from pig_web.players.reseating import reseat
from stand_ins import DAY, SITE, Device, Tab, numbers_in

pytestmark = pytest.mark.usefixtures("sample_rules")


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
        assert "tomorrow" not in tab.text("#record")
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


def test_share_leads_with_the_accuracy_and_gives_away_no_name_and_no_dice():
    tab = Tab().tap("daily")
    reseat(tab.page, tab.match.id, (("Ann", "human"), ("", "perfect")))
    while tab.wait().game.winner is None:
        tab.play("h" if tab.game.turn_total >= (8 if tab.game.round % 2 else 20) else "r")
    verdict, solution = tab.text("#verdict"), tab.page.solutions.of(tab.game)
    tab = tab.reload().wait(0.011)
    tab.sharer.result()
    text, url, _ = tab.sent[0]
    date, accuracy, squares = text.splitlines()
    assert (date, url) == ("Pig, 2027-01-15", f"{SITE}?daily=2027-01-15")
    assert "Ann" not in text
    assert numbers_in(accuracy) == numbers_in(verdict)[:1]
    costs = [0.0] * len(squares)
    for step in tab.match.steps():
        chances = solution.chances_by_move(step.before)
        if step.before.player == 0:
            costs[step.before.round - 1] += max(chances.values()) - chances[step.choice]
    assert squares == "".join("🟩🟨🟥"[(cost >= 0.002) + (cost >= 0.01)] for cost in costs)
    assert len(set(squares)) > 1


def test_a_link_gives_its_own_day_whenever_it_is_opened():
    ours = Tab().tap("daily").match
    friend = days_later(Tab(), 3).follow(f"{SITE}?daily=2027-01-15")
    assert friend.daily.label() == "One try, which adds to no streak"
    assert (friend.tap("daily").match.seed, friend.notice) == (ours.seed, "")
    accuracy = numbers_in(finished(friend).text("#verdict"))[0]
    assert friend.daily.history.days() == {day_of(ours): (accuracy, True)}
    assert friend.daily.history.longest_streak() == 0


def test_a_day_has_one_try_even_once_its_save_has_gone():
    tab = finished(days_later(Tab(), 1).follow(f"{SITE}?daily=2027-01-15").tap("daily"))
    for _ in range(14):
        finished(tab.start(2))
    tab = tab.follow(f"{SITE}?daily=2027-01-15").tap("daily")
    assert day_of(tab.match) == 0
    assert "your one try" in tab.notice


@pytest.mark.parametrize("date", ["2027-01-16", "2028-01-15", "2027-02-30", "1969-12-31", "soon"])
def test_a_day_that_has_begun_nowhere_is_refused(date):
    tab = Tab(daily=date)  # at 8 in the morning in Greenwich, which is 22:00 in Kiribati
    assert (tab.form.card, "begun somewhere" in tab.notice) == ("", True)


def test_tomorrows_game_from_a_friend_in_the_east_counts_toward_the_streak():
    tab = finished(Tab().tap("daily"))
    tab.device.time += 3 * 3600
    tab = finished(tab.follow(f"{SITE}?daily=2027-01-16").tap("daily"))
    assert tab.text("#record") == "Streak: 2 days."
    assert days_later(tab, 1).daily.label() == "See your result"


def test_a_clock_that_was_once_a_year_ahead_does_not_stop_the_streak():
    tab = days_later(Tab(), 365).tap("daily")
    tab.play("r")
    tab = days_later(tab, -366)
    for _ in range(3):
        tab = days_later(tab, 1).tap("daily")
        tab.play("r")
    assert tab.daily.history.streak(tab.clock.day()) == 3


def test_a_tab_that_is_left_open_offers_the_new_day():
    tab = finished(Tab().tap("daily"))
    assert "Come back tomorrow" in tab.text("#record")
    tab.wait(DAY)
    assert "Come back tomorrow" not in tab.text("#record")
    tab.scene.offer()
    assert day_of(tab.match) == tab.clock.day()


def test_a_stored_daily_game_and_its_streak_open_whole():
    tab = Tab(Device(json.loads((DATA / "storage-with-daily.json").read_text("utf-8"))))
    assert (day_of(tab.match), tab.match.seats[0].name) == (20833, "Ann")
    assert tab.daily.history.streak(20833) == 1


def test_an_old_streak_carries_on():
    tab = Tab(Device(streak='{"version": 1, "day": 20832, "days": 41}')).tap("daily")
    tab.play("r")
    assert (tab.daily.history.streak(20833), tab.daily.history.longest_streak()) == (42, 42)


def test_a_stored_history_opens_whole():
    history = Tab(Device(days=(DATA / "days-v1.json").read_text("utf-8"))).daily.history
    assert history.days() == {
        20828: (91, False),
        20829: (None, False),
        20830: (100, True),
        20832: (97, False),
    }
    assert (history.streak(20833), history.streak(20834), history.longest_streak()) == (1, 0, 2)


def test_a_day_that_was_played_while_storage_was_full_is_still_on_time():
    tab = finished(Tab().tap("daily"))
    del tab.device["days"]
    (played,) = days_later(tab, 2).wait().daily.history.days().values()
    assert (played.accuracy > 0, played.is_late) == (True, False)


def test_after_tomorrows_game_todays_is_offered():
    tab = Tab()
    tab.device.time += 3 * 3600
    tab = finished(tab.follow(f"{SITE}?daily=2027-01-16").tap("daily"))
    assert numbers_in(tab.text("#record")) == [1]
    tab.scene.offer()
    assert finished(tab).text("#record").startswith("Streak: 2 days.")


def test_a_result_that_is_shared_before_it_is_judged_says_who_won():
    tab = finished(Tab().tap("daily")).reload()
    tab.sharer.result()
    assert tab.sent[0][0].splitlines()[1] == ["I won.", "I lost."][tab.game.winner]
