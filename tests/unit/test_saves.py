import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from forks import DATA
from pig_core import VARIANTS, WIPE, add
from pig_core.rules import Variant
from pig_web.saving.format import Unusable, decode, encode
from pig_web.words.status import position

pytestmark = pytest.mark.usefixtures("sample_rules")

VERSION_1 = (DATA / "save-v1.json").read_text("utf-8")
VERSION_2 = (DATA / "save-v2.json").read_text("utf-8")
VERSION_3 = (DATA / "save-v3.json").read_text("utf-8")


def changed(**fields):
    return json.dumps(json.loads(VERSION_1) | fields)


def test_a_version_1_save_opens_whole():
    match, message = decode(VERSION_1)
    game = match.game
    assert (game.variant.id, game.target, game.scores) == ("classic", 50, (11, 4))
    assert (game.player, game.turn_total, game.dice) == (1, 3, (3,))
    assert (
        [seat.name for seat in match.seats],
        " ".join(move.notation for move in match.moves),
        message,
    ) == (
        ["Zoë", "Bo"],
        "6 5 h 4 h 1 3",
        "",
    )
    assert match.to_move == "human"
    assert [match.throw().faces for _ in range(4)] == [(3,), (1,), (3,), (2,)]


def test_a_version_2_save_opens_whole():
    match, message = decode(VERSION_2)
    assert (match.to_move, match.computers_turn, message) == ("steady", True, "")
    assert match.game == decode(VERSION_1)[0].game
    assert decode(encode(match))[0] == match


def test_a_person_takes_over_from_a_strategy_that_is_gone():
    match, message = decode(VERSION_2.replace("steady", "bold"))
    assert (match.to_move, match.game.scores, len(match.moves)) == ("human", (11, 4), 7)
    assert "“bold” is gone" in message


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("", "damaged"),
        ("null", "damaged"),
        (VERSION_1[:-30], "damaged"),
        (changed(now={}), "damaged"),
        (changed(version=99), "newer version"),
        (changed(variant="gone"), r"\(11 to 4\) uses the rule set “gone”"),
        (changed(moves="h " * 60_000), "too large"),
        ("[" * 5000, "too large"),
    ],
    ids=lambda value: value[:16],
)
def test_an_unusable_save_says_why(text, why):
    with pytest.raises(Unusable, match=why):
        decode(text)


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
    match, message = decode(VERSION_1)
    assert (match.game.scores, match.game.turn_total, match.game.player) == ((11, 4), 3, 1)
    assert variant.can_roll(match.game.previous)
    assert "same scores" in message


JUNK = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner, max_size=2)
    ),
    max_leaves=4,
)
FIELDS = [*json.loads(VERSION_3), *(f"now.{name}" for name in json.loads(VERSION_3)["now"])]


@pytest.mark.parametrize("field", FIELDS)
@given(junk=JUNK)
def test_junk_in_any_field_is_refused_or_gives_a_sound_game(field, junk):
    save = json.loads(VERSION_3)
    (save["now"] if "." in field else save)[field.removeprefix("now.")] = junk
    try:
        match, _ = decode(json.dumps(save))
    except Unusable:
        return
    assert position(match)
    assert decode(encode(match))[0].game == match.game
    assert match.play(match.throw()).after.target == match.game.target


def test_a_version_3_save_opens_whole():
    match, message = decode(VERSION_3)
    assert (match.game.scores, match.game.player, match.game.rolls) == ((0, 11, 4), 1, 1)
    assert match.seats == (("Zoë", "human"), ("Bo", "steady"), ("", "human"))
    assert (match.first, match.wins, len(match.moves), message) == (1, (1, 0, 0), 7, "")
    assert json.loads(encode(match)) == json.loads(VERSION_3)
