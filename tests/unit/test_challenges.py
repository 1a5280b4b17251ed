"""A shared result opens the game that was played, as a challenge."""

import re
from dataclasses import replace

import pytest

from pig_core import VARIANTS
from pig_web.challenge.result import result_of, to_beat_in
from pig_web.workshop.excerpt import excerpt
from pig_web.workshop.passing_on import from_fragment
from stand_ins import SITE, Tab, numbers_in, seed_for

pytestmark = pytest.mark.usefixtures("sample_rules")

RULE = '''@variant("Sevens", target=12)
def classic(roll):
    """Each roll is 7."""
    return BUST if 1 in roll.faces else add(7)
'''
OTHER_RULE = RULE.replace("classic", "eights").replace("7", "8")
STRATEGY = "@strategy\ndef easy(position):\n    return position.turn_total < 3\n"


def finished(tab):
    while tab.wait().game.winner is None:
        tab.play("rrh")
    return tab


def link_from(tab):
    tab.sharer.result()
    return tab.sent[-1][1]


def accepted(tab):
    return tab.answer(tab.form._replace(button="ok"))


def test_every_seat_the_starter_and_the_dice_come_with_it_and_no_name():
    players = ["human", "easy", "human", "perfect", "steady"]
    tab = finished(Tab().start(12, "wild", ["Annabel", "", "Cyril"], players=players))
    tab.flow.rematch()
    url = link_from(finished(tab))
    friend = accepted(Tab().follow(url))
    assert "Annabel" not in url
    assert friend.match.start.player == 1
    assert friend.address.asked == {}
    assert [seat.player for seat in friend.match.seats] == players
    assert finished(friend).moves == tab.moves
    assert friend.start().match.seed != tab.match.seed


def test_it_has_the_target_that_was_in_force_at_the_end():
    tab = Tab().start(500, "mover")
    tab.flow.change_target("9")
    assert accepted(Tab().follow(link_from(finished(tab)))).game.target == 9


def test_it_is_offered_over_a_game_of_ones_own_which_is_kept():
    url = link_from(finished(Tab(seed=seed_for(6, 5)).start(10, opponent="easy")))
    own = Tab(seed=seed_for(5)).start()
    own.play("rh")
    friend = own.follow(url)
    assert (friend.asking, friend.game) == (True, own.game)
    assert to_beat_in(accepted(friend).match.extras) == (11, 0, 1)
    assert friend.reload().earlier() == [("quick", 5, 0)]


def test_both_results_are_shown_at_the_end_and_only_for_the_same_game():
    url = link_from(finished(Tab(seed=seed_for(6, 5, 4)).start(10, opponent="easy")))
    friend = accepted(Tab().follow(url))
    assert "The result to beat is 11 against 0, in 1 round." in friend.status
    friend = friend.reload()
    friend.play("rrrh")
    said = "The challenge was 11 against 0, in 1 round. Yours is 15 against 0, in 1 round."
    assert friend.text("#challenge") == f"{said} Your margin is better by 4."
    other = Tab().follow(url)
    assert other.form.card == "challenge"
    assert to_beat_in(other.tap("cancel").tap("ok").match.extras) is None


def test_a_workshop_game_comes_with_its_very_rule_set_and_strategy():
    tab = Tab()
    tab.open_workshop().check(STRATEGY).play()
    tab.open_workshop().check(OTHER_RULE + RULE).play()
    ids = {entry.title: entry.id for entry in tab.menu}
    url = link_from(finished(tab.start(20, ids["Sevens"], opponent=ids["easy"])))
    friend = Tab().follow(url)
    assert friend.editor.offer.startswith("This is a challenge.")
    assert numbers_in(friend.editor.offer) == list(result_of(tab.match))
    friend.editor.flow.accept()
    friend.editor.wait().play()
    assert friend.match.seats == tab.match.seats
    assert to_beat_in(friend.match.extras) == result_of(tab.match)
    assert (finished(friend).moves, friend.game.variant.title) == (tab.moves, "Sevens")


def test_a_released_link_still_opens_its_game():
    tab = accepted(Tab(variant="wild", target=12, opponent="steady", seed=5))
    assert (tab.game.target, tab.match.seats[1].player, tab.match.seed) == (12, "steady", 5)


@pytest.mark.parametrize(
    "bad",
    [("seats", "human,me"), ("seats", "human," * 6 + "easy"), ("first", "2"), ("beat", "1,x")],
)
def test_a_bad_part_is_ignored_with_a_message(bad):
    tab = accepted(Tab(**dict([bad])))
    tab.play("rhrh")
    assert f"?{bad[0]}=" in tab.notices["bad_link"].text
    assert len(tab.match.seats) == 2


CLASS = """Mr Smith: hand them in by ten please
def enough(position):
    return position.turn_total >= 99  # Ann's secret
@strategy
def ann(position):
    limit = 7
    return position.turn_total < limit
limit = 3
from math import floor
LIMITS = {False: 4}
LIMITS[True] = 9
limit += 1
def enough(position, least=limit):
    return position.turn_total >= max(least, floor(LIMITS[position.opponent_score > 5]))
@strategy
def bo(position):
    return not enough(position)
print(limit, "from Cy")
"""


def text_in(url):
    (text,) = from_fragment("#" + url.partition("#")[2])
    return text


@pytest.mark.parametrize(
    ("name", "left_out"), [("bo", "Smith ann 99 Ann Cy"), ("ann", "Smith bo enough LIMITS += Cy")]
)
def test_a_result_carries_only_what_its_game_uses_and_plays_the_same(name, left_out):
    tab = finished(Tab().open_workshop().check(CLASS).play(against=name))
    url = link_from(tab)
    assert [word for word in left_out.split() if word in text_in(url)] == []
    friend = Tab().follow(url)
    friend.editor.flow.accept()
    friend.editor.wait().play()
    assert finished(friend).moves == tab.moves
    assert to_beat_in(friend.match.extras) == result_of(tab.match)
    assert link_from(friend) == url


def test_a_rule_sets_hold_and_ending_come_with_it():
    text = "def half(p):\n    return end_turn(p.score + 1)\n\n\nEND = rounds(2)\n\n\n"
    text += "@variant('Mine', on_hold=half, ending=END)\ndef mine(roll):\n    return add(2)\n"
    assert excerpt(STRATEGY + text + OTHER_RULE, {"mine"}) == text


def test_only_the_helper_that_runs_comes_along_and_no_chat_after_a_return():
    pupil = (
        "def limit():\n    return {1}\n\n\n@strategy\ndef {0}(p):\n    return p.rolls < limit()\n"
    )
    found = excerpt(pupil.format("ann", 7) + "    Dev: rubbish\n" + pupil.format("bo", 9), {"ann"})
    assert [word in found for word in ("7", "9", "bo", "Dev")] == [False, True, False, False]


CROWD = "?variant=quick&target=30&seats=human,easy,human,perfect,human&first=1&seed=923314740421"


def test_yours_is_a_persons_result_when_a_computer_wins():
    tab = accepted(Tab().follow(f"{SITE}{CROWD}&beat=30,18,2"))
    while tab.wait().game.winner is None:
        tab.play("h" if tab.play("r").previous else "")
    best, top = max(tab.game.scores[::2]), max(tab.game.scores)
    assert tab.match.computer_beat_a_person
    assert best < top
    assert numbers_in(tab.text("#challenge"))[3:5] == [best, top]
    assert "Your margin is worse" in tab.text("#challenge")
    assert f"&beat={best},{top}," in link_from(tab)
    assert f"had {best}." in tab.sent[-1][0]


def test_a_game_between_computers_is_no_challenge():
    tab = finished(Tab().start(10, players=["easy", "steady"]))
    assert "beat" not in link_from(tab)
    assert "better" not in tab.sent[-1][0]


def a_challenge(variant):
    return Tab().follow(f"{SITE}?variant={variant}&target=50&seats=human,human&seed=7&beat=50,9,4")


def test_a_challenge_stops_counting_once_its_game_is_changed():
    tab = accepted(a_challenge("mover"))
    tab.flow.change_target("5")
    assert "no longer counts" in tab.notice
    assert (finished(tab).text("#challenge"), to_beat_in(tab.reload().match.extras)) == ("", None)
    tab = accepted(a_challenge("classic"))
    tab.play("r")
    VARIANTS["classic"] = replace(VARIANTS["classic"], rule=VARIANTS["wild"].rule, dice=2)
    assert to_beat_in(tab.reload().match.extras) is None


@pytest.mark.parametrize("has_a_game", [False, True])
def test_cancel_keeps_a_challenge_and_says_so(has_a_game):
    tab = a_challenge("classic")
    if has_a_game:
        tab.another().start().play("r")
    tab.answer(tab.form._replace(button="cancel"))
    assert to_beat_in(tab.match.extras) is None
    assert tab.match.seed != 7
    assert "challenge has not been started" in tab.notice
    match = accepted(tab.press("unused_link")).match
    assert to_beat_in(match.extras) == (50, 9, 4)
    assert match.seed == 7
    assert "unused_link" not in tab.notices


def test_closing_the_workshop_keeps_its_challenge_too():
    friend = Tab().follow(link_from(finished(Tab().open_workshop().check(RULE).play())))
    friend.editor.close()
    friend.wait().tap("cancel")
    friend.press("unused_link").editor.flow.accept()
    assert to_beat_in(friend.editor.wait().play().match.extras)


LINK = f"{SITE}?variant=quick&target=10&seats=human,human&seed={seed_for(6, 5)}&beat=11,0,1"


@pytest.mark.parametrize("moves", ["", "r", "rrh"])
@pytest.mark.parametrize("has_played_another", [False, True])
def test_its_link_opened_again_carries_on(moves, has_played_another):
    tab = accepted(Tab().follow(LINK))
    game, id = tab.play(moves), tab.match.id
    if moves and has_played_another:
        tab.start().play("r")
    again = tab.follow(LINK)
    assert (again.game, again.match.id, again.asking) == (game, id, False)
    assert "unused_link" not in again.notices
    assert again.address.asked == {}
    assert tab.follow(LINK.replace("target=10", "target=12")).form.card == "challenge"


def test_play_on_the_card_of_a_challenge_that_has_been_begun_carries_on_too():
    waiting = Tab().follow(LINK)
    game = accepted(waiting.follow(LINK)).play("r")
    early = Tab(waiting.device, waiting.form._replace(button="ok"), **waiting.address.asked)
    assert (accepted(waiting).game, early.game, waiting.earlier()) == (game, game, [])


def test_a_workshop_challenge_opened_again_carries_on_without_the_workshop():
    url = link_from(finished(Tab().open_workshop().check(RULE).play()))
    friend = Tab().follow(url)
    friend.editor.flow.accept()
    friend.editor.wait().play().play("r")
    again = friend.follow(url)
    assert (again.match.id, again.editor, again.asking) == (friend.match.id, None, False)


@pytest.mark.parametrize(
    ("variant", "beat", "shown", "ending"),
    [
        ("quick", "5,0,2", "2 turns", "You did better."),
        ("quick", "9,0,1", "1 turn", "It is a tie."),
        ("two_rounds", "5,0,2", "5", "You did better."),
        ("two_rounds", "7,0,2", "7", "The challenger did better."),
    ],
)
def test_what_to_beat_is_shown_all_through_and_then_who_did_better(variant, beat, shown, ending):
    tab = accepted(Tab(variant=variant, target=5, seats="human", seed=seed_for(6), beat=beat))
    for move in "rhh":
        is_shown = tab.text("#last-turn").startswith(f"To beat: {shown}.")
        assert is_shown == (tab.game.winner is None)
        tab.play(move)
    assert tab.text("#challenge").endswith(ending)


def test_shared_text_calls_a_computer_by_its_name():
    won = finished(Tab(seed=seed_for(6, 5)).start(10, opponent="easy"))
    lost = finished(Tab(seed=seed_for(1, 6, 5)).start(5, players=["human", "perfect"]))
    for tab, name in (won, "Pip"), (lost, "Duchess"):
        link_from(tab)
        assert re.findall("Pip|Duchess|easy|perfect", tab.sent[0][0]) == [name]
