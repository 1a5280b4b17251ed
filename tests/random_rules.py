"""Seeded rule sets that mix every feature, on dice and targets small enough for the textbook."""

import random
from dataclasses import replace

from pig_core import BUST, WIPE, add, end_turn, equal_turns, last_turn, rounds
from pig_core.rules import Variant


def random_rule(seed):
    """Make a rule whose faces depend on three random features. A 4 always adds, so it can end."""
    rng = random.Random(seed)
    features = rng.sample(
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
    ending = [rng.choice(ends[:1] * 4 + ends) for _ in range(8)]
    choices = [ending, *([rng.choice(adds * 3 + ends) for _ in range(8)] for _ in range(2))]

    def rule(roll):
        if roll.faces == (4,):
            return add(2)
        case = sum(bool(feature(roll)) << place for place, feature in enumerate(features))
        return choices[roll.faces[0] - 1][case](roll)

    return Variant(rule, "Random", sides=4, weights=rng.choice([None, (2, 1, 1, 3)]))


def random_climb(seed):
    """Make a rule whose rolls always add or end the turn, so that its graph has no loops."""
    rng = random.Random(seed)
    features = rng.sample(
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
    choices = [[rng.choice(each) for _ in range(4)] for each in (ends, adds, adds * 2 + ends)]

    def rule(roll):
        if roll.faces == (4,):
            return add(2)
        # A feature is read only if the one before it is false, so what is read varies too.
        case = next((n for n, feature in enumerate(features) if feature(roll)), 3)
        return choices[roll.faces[0] - 1][case](roll)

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
    """Give a random rule a hold and an ending. Seeds 0 to 34 go through every pairing."""
    variant, ending = random_rule(seed), ENDINGS[seed % len(ENDINGS)]
    usual_rule = variant.rule  # a rule that named `variant` would be slow to solve
    first_round_doubles = ending in ENDINGS[-2:] and seed % 2

    def rule(roll):
        if roll.turn_total >= 4:  # or the textbook would have too many states
            return BUST
        if first_round_doubles and roll.faces == (4,) and roll.round == 1:
            return add(4)
        return usual_rule(roll)

    return replace(variant, rule=rule, on_hold=HOLDS[seed % len(HOLDS)], ending=ending)
