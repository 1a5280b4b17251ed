"""A save of any version opens whole, or is refused with its reason."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from forks import DATA
from pig_core import VARIANTS, WIPE, add, end_turn, init
from pig_core.match import Match, read_move
from pig_core.rules import Variant
from pig_web.game.words.status import position
from pig_web.saving.format import Fault, Unusable, read
from saves import reopened, text_of

pytestmark = pytest.mark.usefixtures("sample_rules")

VERSION_1 = (DATA / "save-v1.json").read_text("utf-8")
VERSION_2 = (DATA / "save-v2.json").read_text("utf-8")
VERSION_3 = (DATA / "save-v3.json").read_text("utf-8")
VERSION_3_DATED = (DATA / "save-v3-dated.json").read_text("utf-8")


def changed(**fields):
    return json.dumps(json.loads(VERSION_1) | fields)


def test_a_version_1_save_opens_whole():
    match, gone, dropped = reopened(VERSION_1)
    game = match.game
    assert (game.variant.id, game.target, game.scores) == ("classic", 50, (11, 4))
    assert (game.player, game.turn_total, game.dice) == (1, 3, (3,))
    assert [seat.name for seat in match.seats] == ["Zoë", "Bo"]
    assert " ".join(move.notation for move in match.moves) == "6 5 h 4 h 1 3"
    assert (gone, dropped) == ([], False)
    assert match.to_move == "human"
    assert match.play(match.throw()).before.round == 2


def test_a_version_2_save_opens_whole():
    match, gone, dropped = reopened(VERSION_2)
    assert (match.to_move, match.computers_turn, gone, dropped) == ("steady", True, [], False)
    assert match.game == reopened(VERSION_1)[0].game
    assert reopened(text_of(match))[0] == match


def test_a_person_takes_over_from_a_strategy_that_is_gone():
    match, gone, dropped = reopened(VERSION_2.replace("steady", "bold"))
    assert (match.to_move, match.game.scores, len(match.moves)) == ("human", (11, 4), 7)
    assert (gone, dropped) == (["bold"], False)


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("", Fault.DAMAGED),
        ("null", Fault.DAMAGED),
        (VERSION_1[:-30], Fault.DAMAGED),
        (changed(now={}), Fault.DAMAGED),
        (changed(version=99), Fault.NEWER),
        (changed(variant="gone"), Fault.RULES_GONE),
        (changed(moves="h " * 60_000), Fault.TOO_LARGE),
        ("[" * 5000, Fault.TOO_LARGE),
    ],
    ids=lambda value: str(value)[:16],
)
def test_an_unusable_save_says_why(text, why):
    with pytest.raises(Unusable) as refusal:
        reopened(text)
    assert refusal.value.fault is why


@pytest.mark.parametrize(
    "edited",
    [
        {"rule": lambda roll: add(1)},
        {"rule": lambda roll: WIPE},
        {"rule": lambda roll: 1 / 0},
        {"rule": lambda roll: add(1), "dice": 3, "sides": 2},
    ],
)
def test_an_edited_rule_set_continues_from_the_same_scores(edited):
    VARIANTS["classic"] = variant = Variant(title="Edited", **edited)
    match, gone, dropped = reopened(VERSION_1)
    assert (match.game.scores, match.game.turn_total, match.game.player) == ((11, 4), 3, 1)
    assert match.game.previous in variant.die.all_throws(variant.dice)
    assert (gone, dropped, match.forgotten) == ([], True, 7)


JUNK = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner, max_size=2)
    ),
    max_leaves=4,
)
FIELDS = [*json.loads(VERSION_3_DATED), *(f"now.{name}" for name in json.loads(VERSION_3)["now"])]


@pytest.mark.parametrize("field", FIELDS)
@settings(max_examples=30)
@given(junk=JUNK)
def test_junk_in_any_field_is_refused_or_gives_a_sound_game(field, junk):
    save = json.loads(VERSION_3_DATED)
    (save["now"] if "." in field else save)[field.removeprefix("now.")] = junk
    try:
        match, *_ = reopened(json.dumps(save))
    except Unusable:
        return
    assert position(match)
    assert reopened(text_of(match))[0].game == match.game
    assert match.play(match.throw()).after.target == match.game.target


@pytest.mark.parametrize("text", [VERSION_3, VERSION_3_DATED], ids=["first", "dated"])
def test_a_version_3_save_opens_whole(text):
    match, gone, dropped = reopened(text)
    assert (match.game.scores, match.game.player, match.game.rolls) == ((0, 11, 4), 1, 1)
    assert match.seats == (("Zoë", "human"), ("Bo", "steady"), ("", "human"))
    assert match.game.first == 1
    assert match.wins == (1, 0, 0)
    assert len(match.moves) == 7
    assert gone == []
    assert not dropped
    saved_again = json.loads(text_of(match, time=1798200000))
    added = {"approximate": False, "edits": 0, "taken_back": 0, "changed_hands": False}
    added["dice_chosen"] = []
    assert saved_again["start"].pop("next_dice") == saved_again["now"].pop("next_dice") == []
    assert saved_again == json.loads(VERSION_3_DATED) | added


def test_a_game_that_the_best_computer_played_for_points_opens_whole():
    match, _, dropped = reopened((DATA / "save-v3-approximate.json").read_text("utf-8"))
    assert (match.is_approximate, match.game.scores, dropped) == (True, (0, 11, 4), False)


def test_a_saved_challenge_opens_whole():
    match, _, dropped = reopened((DATA / "save-v3-challenge.json").read_text("utf-8"))
    assert (match.extras["to_beat"], match.game.scores, dropped) == ([52, 31, 4], (0, 11, 4), False)


@pytest.mark.parametrize("scores", [(30, 31), (5, 31), (40, 2), (0, 0), (10**900, 10**900)])
def test_whatever_the_engine_can_reach_a_save_can_hold(scores):
    def quick(roll):
        return end_turn(*scores)

    VARIANTS["quick"] = Variant(quick, "Any", target=30)
    match = Match(init("quick"))
    match.play(match.throw())
    restored, _, dropped = reopened(text_of(match))
    assert (restored.game, restored.game.scores, dropped) == (match.game, scores, False)


def after(moves, **fields):
    match = Match(init("classic", 1_000_000), **fields)
    for move in moves.split():
        match.play(read_move(move))
    return read(text_of(match))


def test_a_save_continues_another_only_if_it_has_all_of_its_moves():
    marathon = "2 h " * 1500
    for later, earlier in ("5 h", "5"), ("5 h", ""), (marathon + "h", marathon), (marathon, "2 h"):
        assert after(later).continues(after(earlier))
        assert not after(earlier).continues(after(later))
    for one, other in ("5 h", "5 4"), (marathon + "h h", marathon + "3"):
        assert not after(one).continues(after(other))
        assert not after(other).continues(after(one))
    assert not after("5 h", id=1).continues(after("5", id=2))
