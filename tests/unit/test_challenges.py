"""A shared result opens the game that was played."""

import pytest

from pig_web.words.links import challenge
from stand_ins import Tab, seed_for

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
    tab.page.share.result(tab.match)
    return tab.sent[-1][1]


def accepted(tab):
    return tab.answer(tab.form._replace(button="ok"))


def test_every_seat_the_starter_and_the_dice_come_with_it_and_no_name():
    players = ["human", "easy", "human", "perfect", "steady"]
    tab = finished(Tab().start(12, "wild", ["Annabel", "", "Cyril"], players=players))
    tab.controller.rematch()
    url = link_from(finished(tab))
    friend = accepted(Tab().follow(url))
    assert ("Annabel" in url, friend.match.start.player, friend.address.asked) == (False, 1, {})
    assert [seat.player for seat in friend.match.seats] == players
    assert finished(friend).moves == tab.moves
    assert friend.start().match.seed != tab.match.seed


def test_it_has_the_target_that_was_in_force_at_the_end():
    tab = Tab().start(500, "mover")
    tab.controller.change_target("9")
    assert accepted(Tab().follow(link_from(finished(tab)))).game.target == 9


def test_it_is_offered_over_a_game_of_ones_own_which_is_kept():
    url = link_from(finished(Tab(seed=seed_for(6, 5)).start(10, opponent="easy")))
    own = Tab(seed=seed_for(5)).start()
    own.play("rh")
    friend = own.follow(url)
    assert (friend.asking, friend.game) == (True, own.game)
    assert "The result to beat is 11 against 0, in 1 round." in accepted(friend).status
    assert friend.reload().earlier() == ["Quick, 5 to 0"]


def test_both_results_are_shown_at_the_end_and_only_for_the_same_game():
    url = link_from(finished(Tab(seed=seed_for(6, 5, 4)).start(10, opponent="easy")))
    friend = accepted(Tab().follow(url)).reload()
    friend.play("rrrh")
    said = "The challenge was 11 against 0, in 1 round. Yours is 15 against 0, in 1 round."
    assert challenge(friend.match) == f"{said} Your margin is better by 4."
    other = Tab().follow(url)
    assert other.answer(other.form._replace(button="ok", target="5")).match.to_beat is None


def test_a_workshop_game_comes_with_its_very_rule_set_and_strategy():
    tab = Tab()
    tab.open_workshop().type(STRATEGY).play()
    tab.open_workshop().type(OTHER_RULE + RULE).play()
    ids = {entry.title: entry.id for entry in tab.menu}
    url = link_from(finished(tab.start(20, ids["Sevens"], opponent=ids["easy"])))
    friend = Tab().follow(url)
    assert "This is a challenge. The result to beat is" in friend.editor.offer
    friend.editor.flow.accept()
    friend.editor.wait().play()
    assert (friend.match.seats, friend.match.to_beat) == (tab.match.seats, tab.match.result)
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
    assert (f"Ignored ?{bad[0]}=" in tab.status, len(tab.match.seats)) == (True, 2)
