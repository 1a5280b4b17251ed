"""A rule or a strategy means the same to the solver and the check as it does in play."""

import copy
import dataclasses
import functools
import pickle

import pytest

from pig_core import BUST, Position, Roll, add
from pig_core.check.probe import check_rule
from pig_core.require import RuleError
from pig_core.rules import Variant
from pig_core.solver import solve
from pig_core.solver.step4_answer.duel import duel
from pig_core.watched import Watcher
from pig_core.work import finish
from solving import fits_in_the_page


def plain(roll):
    return BUST if 1 in roll.faces else add(sum(roll.faces))


def matched(seen):
    match seen:
        case Roll(turn_total=0) | Position(turn_total=0):
            return True
    return False


FIRST_ROLL = {
    "replace": lambda seen: dataclasses.replace(seen, previous=None).turn_total == 0,
    "vars": lambda seen: vars(seen)["turn_total"] == 0,
    "repr": lambda seen: "turn_total=0," in repr(seen).replace(")", ","),
    "str": lambda seen: "turn_total=0," in f"{seen},",
    "copy": lambda seen: copy.copy(seen).turn_total == 0,
    "type": lambda seen: type(seen) in (Roll, Position) and seen.turn_total == 0,
    "match": matched,
}


@pytest.mark.parametrize(
    "is_first",
    [
        *FIRST_ROLL.values(),
        lambda roll: roll in {dataclasses.replace(roll, turn_total=0)},
        lambda roll: dataclasses.asdict(roll)["turn_total"] == 0,
        lambda roll: pickle.loads(pickle.dumps(roll)).turn_total == 0,
        lambda roll: print(end="") or roll.turn_total == 0,
    ],
)
def test_every_way_of_reading_a_roll_is_seen(is_first):
    def kind(is_first):
        return Variant(lambda roll: add(2) if is_first(roll) else plain(roll), "Kind")

    expected = solve(kind(lambda roll: roll.turn_total == 0), 8).first_player_wins
    assert solve(kind(is_first), 8).first_player_wins == pytest.approx(expected, abs=1e-7)
    with pytest.raises(RuleError, match="returned nothing"):
        finish(check_rule(Variant(lambda r: plain(r) if is_first(r) else None, "Late")))


@pytest.mark.parametrize("name", FIRST_ROLL)
def test_every_way_of_reading_a_position_is_seen(name):
    def rates(player):
        return finish(
            duel(player, lambda position: position.turn_total < 5, Variant(plain, "P"), 9)
        )

    assert rates(FIRST_ROLL[name]) == pytest.approx(rates(lambda p: p.turn_total == 0), abs=1e-9)


def test_a_rule_that_prints_its_roll_is_solved(capsys):
    def chatty(roll):
        print(roll)
        return plain(roll)

    assert fits_in_the_page(Variant(chatty, "Chatty"), 100)
    assert solve(Variant(chatty, "Chatty")).first_player_wins == pytest.approx(0.5305927, abs=1e-7)
    assert "roll.faces=(6,), roll.previous=(2,), roll.turn_total=9\n" in capsys.readouterr().out


def test_copying_a_roll_reads_only_what_is_read_of_the_copy():
    watcher = Watcher(lambda roll: plain(dataclasses.replace(copy.copy(roll), previous=None)))
    watcher.ask(Roll((2,)))
    assert watcher.read == {"faces"}


def test_a_cached_rule_is_solved_like_any_other():
    assert solve(Variant(functools.cache(plain), "Cached")).first_player_wins == pytest.approx(
        0.530592725, abs=1e-7
    )
