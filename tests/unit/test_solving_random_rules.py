"""The solver and its duels agree with the textbook, on seeded rule sets that mix every feature."""

import pytest

from pig_core.odds.limits import NeverEnds
from pig_core.solver import solve
from random_rules import random_climb, random_rule, random_rule_set
from solving import assert_exact, by_the_textbook, duel, starter_wins

STUCK = 2, 6  # seeds of `random_rule` under which both players do best to pass for ever
# Between them these have every hold and every ending. Most others are refused, or slow.
RULE_SETS = 1, 5, 6, 10, 12, 15, 16, 18, 20, 21, 22, 25, 26, 27, 28
# Every hold with no ending and with a last turn, and each with one or two of the slower endings.
DUELS = [*range(0, 35, 5), *range(1, 35, 5), 2, 8, 14, 17, 18, 22, 24, 27, 28, 33]


@pytest.mark.parametrize(
    ("make", "seed", "target", "points"),
    [
        *((random_rule, seed, min(4, 3 + seed % 3), 24) for seed in range(16) if seed not in STUCK),
        *((random_climb, seed, 7, 100) for seed in range(4)),
        *((random_rule_set, seed, 3 + seed % 3, 32) for seed in RULE_SETS),
    ],
)
def test_every_position_agrees_with_the_textbook(make, seed, target, points):
    variant = make(seed)
    assert_exact(solve(variant, target), variant, target, rolls=2, points=points)


@pytest.mark.parametrize("seed", STUCK)
def test_a_refused_rule_really_has_no_one_value(seed):
    variant, target = random_rule(seed), 3 + seed % 3
    with pytest.raises(NeverEnds):
        solve(variant, target)
    low, high = (
        by_the_textbook(variant, target, endless=n, rolls=2, points=16) for n in (0.0, 1.0)
    )
    assert max(abs(high[game].roll - low[game].roll) for game in low) > 0.001


@pytest.mark.parametrize(
    ("make", "seed", "target"),
    [
        *((random_rule, seed, 4) for seed in range(100, 106)),
        *((random_climb, seed, 6) for seed in range(4)),
        *((random_rule_set, seed, 3) for seed in DUELS),
    ],
)
def test_a_duel_agrees_with_the_textbook(make, seed, target):
    def counts(position):
        return position.rolls < 2

    def chases(position):
        return position.turn_total < target // 2 + 1 + (position.opponent_score > position.score)

    variant = make(seed)
    expected = starter_wins(variant, target, (counts, chases), rolls=2, points=18)
    assert duel(counts, chases, variant, target)[0] == pytest.approx(expected, abs=1e-6)
