"""A rule or a strategy means the same to the solver and the check as it does in play."""

import collections
import copy
import dataclasses
import functools
import json
import math
import operator
import pickle

import pytest

from cookbook import cookbook
from pig_core import BUST, Position, Roll, add
from pig_core.check.games import try_rule_set
from pig_core.odds.array_safety import unsafe_line
from pig_core.recorder import Recorder
from pig_core.require import Unlocated
from pig_core.rules import Variant
from pig_core.solver import solve
from pig_web.workshop import sandbox
from solving import assert_exact, duel, holds_at, in_the_page, plain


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
        return Variant(lambda roll: add(2) if is_first(roll) else plain(roll), "Kind", sides=3)

    expected = solve(kind(lambda roll: roll.turn_total == 0), 5).first_player_wins
    assert solve(kind(is_first), 5).first_player_wins == pytest.approx(expected, abs=1e-7)
    with pytest.raises(Unlocated):
        try_rule_set(Variant(lambda r: plain(r) if is_first(r) else None, "Late", sides=3))


@pytest.mark.parametrize("name", FIRST_ROLL)
def test_every_way_of_reading_a_position_is_seen(name):
    def rates(player):
        return duel(player, holds_at(5), Variant(plain, "Plain", sides=3), 7)

    assert rates(FIRST_ROLL[name]) == pytest.approx(rates(lambda p: p.turn_total == 0), abs=1e-9)


def test_a_rule_that_prints_its_roll_is_solved(capsys):
    def chatty(roll):
        print(roll)
        return plain(roll)

    solution = in_the_page(Variant(chatty, "Chatty"), 100)
    assert solution.first_player_wins == pytest.approx(0.5305927, abs=1e-7)
    assert "roll.faces=(6,), roll.previous=(2,), roll.turn_total=2\n" in capsys.readouterr().out


def guarded(score):
    try:
        return 6 // score
    except Exception:
        return 4


def as_json(score):
    try:
        return len(json.dumps(score))
    except TypeError:
        return 9


def by_pattern(score):
    match score:
        case int(0 | 5):
            return 3
    return 0


SEVEN, KINDS = 7, [lambda number: type(number).__name__]
BONUSES = {
    "str": lambda score: 2 * ("3" in str(score)),
    "format": lambda score: len(f"{score:x}" + "%d" % score),  # noqa: UP031
    "isinstance": lambda score: 3 * isinstance(score, int),
    "type": lambda score: 3 * (type(score) is int and score > 2),
    "type, rarely": lambda score: 3 * (score == 7 and type(score) is int),
    "is, rarely": lambda score: 3 * (score is SEVEN),
    "a helper's type": lambda score: 3 * (score == 7 and KINDS[0](score) == "int"),
    "zero": lambda score: 6 // score if score else 1,
    "floats": lambda score: math.ceil(score / 4) + int(score * 0.7) + (score / 3 == 1),
    "power": lambda score: score**2 % 5 + 2**score % 3,
    "overflow": lambda score: (score * 10**9 * 10**9 * 10**9 + 10**30) % 7,
    "divide": lambda score: round(score / 2),
    "math": lambda score: math.floor(math.sqrt(score)) + math.gcd(score, 4),
    "dict": lambda score: {0: 3, 4: 1}.get(score, 0) + [1, 0, 2][score % 3],
    "range": lambda score: sum(range(score)) % 4 + (score in range(2, 5)),
    "sum of tests": lambda score: (score > 2) + (score > 4) + (2.5 < score),  # noqa: SIM300
    "negative": lambda score: (3 - score) // 2 % -3 + abs(-score) % 2 + 2,
    "bits": lambda score: (score & 1) + (score >> 2) + score.bit_length(),
    "try": guarded,
    "json": as_json,
    "match": by_pattern,
    "cache": functools.cache(lambda score: score % 3),
}


def with_a_bonus(field, bonus):
    """Make a rule set in which a 2 earns a bonus, which depends on this field of the roll."""

    def by_score(roll):
        extra = bonus(roll.score) if roll.faces == (2,) else 0
        return BUST if 1 in roll.faces else add(1 + extra)

    def by_rolls(roll):
        return BUST if 1 in roll.faces else add(1 + bonus(roll.rolls))

    return Variant(by_score if field == "score" else by_rolls, "Bonus", sides=3)


def looked_up(bonus):
    """Return the same bonus as a look-up in a list, which the solver can take no shortcut with."""
    bonuses = [bonus(number) for number in range(20)]
    return lambda number: bonuses[number]


@pytest.mark.parametrize("field", ["score", "rolls"])
def test_a_bonus_that_is_looked_up_agrees_with_the_textbook(field):
    variant = with_a_bonus(field, looked_up(BONUSES["divide"]))
    assert_exact(solve(variant, 9), variant, 9, rolls=9 if field == "rolls" else 1)


@pytest.mark.parametrize(
    ("field", "name"),
    [
        *(("score", name) for name in BONUSES),
        *(("rolls", n) for n in ("str", "type", "is, rarely", "divide", "try", "json", "dict")),
    ],
)
def test_anything_done_with_a_score_or_a_count_gives_the_same_as_looking_it_up(field, name):
    found = solve(with_a_bonus(field, BONUSES[name]), 12)
    expected = solve(with_a_bonus(field, looked_up(BONUSES[name])), 12)
    assert found.stored.chances(0) == pytest.approx(expected.stored.chances(0), abs=2)


@pytest.mark.parametrize(
    "function",
    [
        *(BONUSES[name] for name in ("str", "divide", "math", "dict", "range", "floats")),
        lambda r: r.previous is None or all(n > r.score for n in r.others),
        lambda r: add(collections.Counter(r.faces)[6]) if r.score else plain(r),
    ],
)
def test_ordinary_arithmetic_is_safe_with_score_arrays(function):
    assert unsafe_line(function) is None


def test_so_is_all_of_the_cookbook_as_the_workshop_runs_it():
    variants, strategies = sandbox.run(cookbook().source)
    functions = [*strategies.values(), *(f for each in variants.values() for f in each.functions)]
    assert len(functions) > 20
    assert [each.__name__ for each in functions if unsafe_line(each) is not None] == []


@pytest.mark.parametrize(
    ("test", "highest"),
    [
        (lambda r: r.rolls < 3, 3),
        (lambda r: r.rolls == SEVEN or r.rolls > 2, 7),
        (lambda r: 1 if r.rolls else 2, 0),
        (lambda r: 3 < r.rolls, 3),  # noqa: SIM300
        (lambda r: [(9 if r.faces else 1) < r.rolls, r.faces, r.target], math.inf),
        (lambda r: r.score + 1 < r.rolls, math.inf),
        (lambda r: r.rolls + 1 < 3, math.inf),
        (lambda r: r.rolls < r.score, math.inf),
        (lambda r: r.rolls < 2.5, math.inf),
        (lambda r: max(map(operator.attrgetter("rolls"), [r])) < 3, math.inf),
    ],
)
def test_a_count_is_told_apart_only_as_far_as_it_is_compared(test, highest):
    recorder = Recorder()
    for _ in range(100):  # as Python makes code that has run often into other code
        recorder.watched(test)(Roll((1,)))
    assert recorder.highest["rolls"] == highest


def test_a_rule_may_fail_where_no_game_can_go():
    def rule(roll):
        if roll.memory:  # which is set only when there is a score
            return add(1 + 6 // roll.score, memory=1) if roll.faces == (3,) else BUST
        return BUST if 1 in roll.faces else add(2, memory=int(roll.score > 0))

    variant = Variant(rule, "AddSizeChecks", sides=3)
    assert_exact(solve(variant, 9), variant, 9)


def test_a_cached_rule_is_solved_like_any_other():
    solution = solve(Variant(functools.cache(plain), "Cached"))
    assert solution.first_player_wins == pytest.approx(0.530592725, abs=1e-7)
