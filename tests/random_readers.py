"""Seeded games whose rule, hold, ending and strategies read many things, in many ways."""

import random
from typing import NamedTuple

from pig_core import BUST, add, end_turn, equal_turns, last_turn, rounds
from pig_core.rules import Variant

LIMIT = 2
# Each is true in some positions, and false in others. Both a roll and a position have these fields.
TESTS = [
    lambda s: s.score < s.opponent_score,
    lambda s: s.score < 2,
    lambda s: s.score + s.turn_total > max(s.others),
    lambda s: s.opponent_score % 2 == 1,
    lambda s: round((s.opponent_score - s.score) / 2) == 1,
    lambda s: int(s.score * 0.7) == 1,
    lambda s: s.score in {1, 4},
    lambda s: "3" in f"{s.score} {s.opponent_score}",
    lambda s: s.score == 2 and type(s.opponent_score) is int,
    lambda s: s.rolls == 1,
    lambda s: s.rolls < LIMIT,
    lambda s: not s.rolls,
    lambda s: s.rolls % 2 == 0,
    lambda s: s.rolls > s.score,
    lambda s: type(s.rolls) is int and s.rolls >= 2,
    lambda s: s.round == 2,
    lambda s: s.round > 3,
    lambda s: s.round < 60,
    lambda s: s.round % 3 == 0,
    lambda s: s.round in {2, 5},
    lambda s: s.turn_total < s.round / 2,
    lambda s: s.previous == (2,),
]
ENDINGS = [
    None,
    last_turn,
    equal_turns,
    rounds(2),
    rounds(3),
    lambda b: max(b.scores) >= b.target or b.round > 50,
    lambda b: max(b.scores) >= b.target and b.round % 2 == 0,
    lambda b: b.round > 3 or str(max(b.scores)) in "4 5 6",
]
LONGEST_TURN = 3  # in points, after which any roll loses, so that the textbook has few states


class RandomGame(NamedTuple):
    variant: Variant
    first: object
    second: object
    cuts: dict  # at which the textbook is exact for it


def random_game(seed):
    """Make a rule set and two strategies. Seeds in a row go through the endings.

    For every other eight seeds, only the strategies read anything.
    """
    rng = random.Random(seed)
    doubles, banks, bonus, *for_the_strategies = tests = rng.choices(TESTS, k=7)
    is_plain = seed // len(ENDINGS) % 2

    def rule(roll):
        if roll.faces == (1,) or roll.turn_total >= LONGEST_TURN:
            return BUST
        if is_plain or roll.faces == (2,):
            return add(roll.faces[0] - 1)
        if banks(roll):
            return end_turn(roll.score + roll.turn_total + 1)
        return add(2 if doubles(roll) else 1)

    def hold(position):
        return end_turn(position.score + position.turn_total + bonus(position))

    def strategy(one, other):
        return lambda position: position.turn_total < 1 + one(position) + other(position)

    on_hold, ending = None if is_plain else rng.choice([None, hold]), ENDINGS[seed % len(ENDINGS)]
    variant = Variant(rule, "Random", sides=3, target=3, on_hold=on_hold, ending=ending)
    cuts = {"rolls": LONGEST_TURN, "points": 22}
    in_use = for_the_strategies if is_plain else tests
    if ending in ENDINGS[5:] or any("round" in function.__code__.co_names for function in in_use):
        cuts["round"] = 20
    first, second = strategy(*for_the_strategies[:2]), strategy(*for_the_strategies[2:])
    return RandomGame(variant, first, second, cuts)
