"""Value iteration over the states that the real engine reaches. It shares no solver code."""

from collections import Counter
from dataclasses import replace
from math import prod

import pytest

from pig_core import Game, hold, init, roll
from pig_core.endings import rounds_of
from pig_core.game import position_in
from pig_core.players import only_move


def brute_force(
    variant, target, strategies=None, rolls=1, overshoot=100, endless=0.5, last_round=0
):
    """Player 1's chance after rolling and after holding, in each state.

    Neither the rule nor a strategy may tell apart turns of `rolls` rolls or more, nor read the
    round past `last_round`. What is `overshoot` points out of the way is cut short.
    A game that goes on for ever counts as `endless`.
    """
    last_round = last_round or (rounds_of(variant.ending) or 0) + 1

    def tidy(game):
        """A state, or its value if that is as good as known."""
        if game.winner is not None:
            return 1.0 - game.winner
        if game.turn_total >= overshoot:
            return tidy(hold(replace(game, must_roll=False)))
        if (
            game.scores[game.player] + game.turn_total >= target
            and hold(game).winner == game.player
        ):
            return 1.0 - game.player
        if min(game.scores) >= target + overshoot:  # after one tie upon another
            return 0.5
        count, round = min(game.rolls, rolls), min(game.round, last_round)
        return replace(game, dice=game.previous or (), rolls=count, round=round)

    weights = variant.weights or [1] * variant.sides
    falls = {f: prod(weights[n - 1] / sum(weights) for n in f) for f in variant.all_faces()}
    numbers, states, moves = {1.0: 0, 0.0: 1, 0.5: 2}, [1.0, 0.0, 0.5], {}

    def number(state):
        if state not in numbers:
            numbers[state] = len(states)
            states.append(state)
        return numbers[state]

    number(init(variant, target))
    for index, game in enumerate(states):
        if isinstance(game, Game):
            rolled = Counter()
            for faces, chance in falls.items():
                rolled[number(tidy(roll(game, *faces)))] += chance
            held = None if game.must_roll else number(tidy(hold(game)))
            choice = only_move(game)
            if strategies and choice is None:
                choice = strategies[game.player](position_in(game))
            moves[index] = game, list(rolled.items()), held, choice

    values, chances, change = [1.0, 0.0, 0.5] + [endless] * len(moves), {}, 1
    while change > 1e-10:
        change = 0
        for index, (game, rolled, held, choice) in reversed(moves.items()):
            rolling = sum([values[then] * chance for then, chance in rolled])
            holding = None if held is None else values[held]
            if choice is None:
                value = (min if game.player else max)(rolling, holding)
            else:
                value = rolling if choice else holding
            change = max(change, abs(value - values[index]))
            values[index], chances[index] = value, (rolling, holding)
    return {moves[index][0]: pair for index, pair in chances.items()}


def assert_exact(solution, variant, target, **options):
    assert solution.is_exact_at(init(variant, target))
    for game, expected in brute_force(variant, target, **options).items():
        is_near = max(game.scores[game.player] + game.turn_total, *game.scores) < target + 3
        if is_near:
            assert solution.is_exact_at(game), f"no figure for {game}"
            mine = [c if c is None or not game.player else 1 - c for c in expected]
            assert list(solution.chances(game)) == pytest.approx(mine, abs=1e-6), game
