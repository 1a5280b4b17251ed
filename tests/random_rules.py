"""Seeded rule sets that mix every feature, on dice and targets small enough for the textbook."""

import random
from dataclasses import replace

from pig_core import BUST, WIPE, add, end_turn, equal_turns, last_turn, rounds
from pig_core.rules import Variant


def random_rule(seed):
    """Face 4 always adds, so that someone can win. The others hang on three random features."""
    dice = random.Random(seed)
    features = dice.sample(
        [
            lambda r: r.previous == (2,),
            lambda r: r.turn_total % 2,
            lambda r: r.rolls == 1,
            lambda r: r.memory,
            lambda r: r.score < r.opponent_score,
            lambda r: r.score % 2,
            lambda r: r.target - r.opponent_score < 3,
        ],
        3,
    )
    ends = [
        lambda r: BUST,
        lambda r: WIPE,
        lambda r: end_turn(r.score + r.turn_total + 1),
        lambda r: end_turn(opponent_score=r.opponent_score + r.turn_total),
        lambda r: end_turn(r.score + 1, r.opponent_score - 1),
        lambda r: end_turn(r.opponent_score, r.score),
        lambda r: end_turn(r.score - 1),
        lambda r: end_turn(2),
    ]
    adds = [lambda r, n=n: add(n) for n in (-2, 0, 1, 3)]
    adds += [lambda r: add(1, must_roll=True), lambda r: add(1, memory=1 - r.memory)]
    ending = [dice.choice(ends[:1] * 4 + ends) for _ in range(8)]
    table = [ending, *([dice.choice(adds * 3 + ends) for _ in range(8)] for _ in range(2))]

    def rule(roll):
        if roll.faces == (4,):
            return add(2)
        case = sum(bool(feature(roll)) << place for place, feature in enumerate(features))
        return table[roll.faces[0] - 1][case](roll)

    return Variant(rule, "Random", sides=4, weights=dice.choice([None, (2, 1, 1, 3)]))


def random_climb(seed):
    """Every roll adds or ends the turn, so turns at different scores can share a graph."""
    dice = random.Random(seed)
    features = dice.sample(
        [
            lambda r: r.previous == (2,),
            lambda r: r.rolls == 1,
            lambda r: r.memory,
            lambda r: r.turn_total > 3,
            lambda r: r.score < r.opponent_score,
            lambda r: r.score + r.turn_total > r.opponent_score,
            lambda r: r.score + r.turn_total == r.target - 2,
            lambda r: r.turn_total == r.opponent_score,
        ],
        3,
    )
    ends = [
        lambda r: BUST,
        lambda r: end_turn(r.score - r.turn_total // 2),
        lambda r: end_turn(r.score + r.turn_total, r.opponent_score - 1),
    ]
    adds = [lambda r: add(1), lambda r: add(5), lambda r: add(1, memory=1)]
    table = [[dice.choice(each) for _ in range(4)] for each in (ends, adds, adds * 2 + ends)]

    def rule(roll):
        if roll.faces == (4,):
            return add(2)
        # A feature is read only if the one before it is false, so what is read varies too.
        case = next((n for n, feature in enumerate(features) if feature(roll)), 3)
        return table[roll.faces[0] - 1][case](roll)

    return Variant(rule, "Random climb", sides=4)


def _banked(position):
    return position.score + position.turn_total


HOLDS = [
    None,
    lambda p: end_turn(_banked(p), others=[0 if n == _banked(p) else n for n in p.others]),
    lambda p: end_turn(p.score + (p.turn_total + 1) // 2),
    lambda p: end_turn(_banked(p) + (p.rolls == 1)),
    lambda p: BUST if p.previous == (3,) else end_turn(_banked(p)),
    lambda p: (
        end_turn(_banked(p), p.opponent_score - 1) if p.turn_total > 2 else end_turn(_banked(p))
    ),
    lambda p: WIPE if _banked(p) == 2 else end_turn(_banked(p)),
]
ENDINGS = [None, last_turn, equal_turns, rounds(1), rounds(2)]


def random_rule_set(seed):
    """Seeds in a row go through every pairing of a hold and an ending."""
    variant, ending = random_rule(seed), ENDINGS[seed % len(ENDINGS)]
    first_round_doubles = ending in ENDINGS[-2:] and seed % 2

    def rule(roll):
        if roll.turn_total >= 4:  # or the textbook would have too many states
            return BUST
        if first_round_doubles and roll.faces == (4,) and roll.round == 1:
            return add(4)
        return variant.rule(roll)

    return replace(variant, rule=rule, on_hold=HOLDS[seed % len(HOLDS)], ending=ending)
