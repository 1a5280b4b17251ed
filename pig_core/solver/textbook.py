"""The solver as a textbook would write it: value iteration over every state of the real engine.

It is slow, so give it a small target. The fast solver must agree with it, and the tests check that.

>>> from pig_core import init
>>> start = init("classic", target=5)
>>> round(solve(start)[start].best, 4)
0.797
"""

from collections import defaultdict
from dataclasses import replace
from typing import Any, NamedTuple

from pig_core.game import Game, hold, position_in, roll
from pig_core.odds.added_fields import added_fields
from pig_core.odds.solution import Chances
from pig_core.players import Strategy, only_move


class Cuts(NamedTuple):
    """A game has endlessly many states, so these say where to stop. Higher is more exact."""

    rolls: int = 1  # a turn of more rolls counts as having this many
    round: int = 1  # a later round counts as this one
    points: int = 100  # a turn is held at this total, and a game this far past its target is a draw


def solve(
    start: Game,
    players: tuple[Strategy | None, Strategy | None] = (None, None),
    cuts: Cuts = Cuts(),  # noqa: B008
    endless: float = 0.5,
) -> dict[Game, Chances]:
    """Return the chances of the player to move, in every state that a game for two can reach.

    In place of a strategy, None does the best that can be done against the other player. A game
    that never ends is worth `endless` to the first player.
    """
    # 1. Give a number to each state, and note where each of its moves can lead.
    states, numbers, rules = [start], {start: 0}, start.variant
    throws = {faces: rules.ways_to_roll(faces) / rules.ways_in_all for faces in rules.all_faces()}
    added = added_fields(start)

    def number_of(game: Game) -> int:
        game = _cut_short(game, cuts, added)
        if game not in numbers:
            numbers[game] = len(states)
            states.append(game)
        return numbers[game]

    values: list[float] = []  # by number: the chance that the first player wins
    moves = []
    for number, game in enumerate(states):  # the list grows as we go
        if game.winner is not None:
            values.append(1.0 if game.winner == 0 else 0.0)
        elif min(game.scores) >= game.target + cuts.points:
            values.append(0.5)
        else:
            values.append(endless)  # which is only a first guess
            rolled = defaultdict[int, float](float)
            for faces, chance in throws.items():
                rolled[number_of(roll(game, *faces))] += chance
            held = None if game.must_roll else number_of(hold(game))
            moves.append((number, game, rolled, held, _fixed_choice(game, players[game.player])))

    # 2. Work out each state's value from those that it leads to. Repeat until nothing changes.
    found, change = {}, 1.0
    while change > 1e-10:
        change = 0.0
        for number, game, rolled, held, rolls in reversed(moves):
            rolling = sum([chance * values[to] for to, chance in rolled.items()])
            holding = rolling if held is None else values[held]
            if rolls is None:  # the first player wants a high value, and the second a low one
                value = max(rolling, holding) if game.player == 0 else min(rolling, holding)
            else:
                value = rolling if rolls else holding
            change = max(change, abs(value - values[number]))
            values[number], found[number] = value, (rolling, holding)
    return {states[number]: _for_the_mover(states[number], *found[number]) for number in found}


def _fixed_choice(game: Game, player: Strategy | None) -> bool | None:
    """Return True if the player will roll, False for a hold, or None for whichever is better."""
    rolls = only_move(game)
    return player(position_in(game)) if rolls is None and player else rolls


def _cut_short(game: Game, cuts: Cuts, added: dict[str, Any]) -> Game:
    """Return the state that stands for this one, so that the list of states has an end.

    A field that a fork has `added`, such as a count of busts, is taken to have no effect on play.
    """
    if game.turn_total >= cuts.points:
        game = hold(replace(game, must_roll=False))
    elif game.scores[game.player] + game.turn_total >= game.target:
        held = hold(game)
        game = held if held.winner == game.player else game  # nobody rolls on when that wins
    rolls, round = min(game.rolls, cuts.rolls), min(game.round, cuts.round)
    return replace(game, dice=game.previous or (), rolls=rolls, round=round, **added)


def _for_the_mover(game: Game, rolling: float, holding: float) -> Chances:
    """Turn the first player's two chances into those of the player to move."""
    if game.player == 1:
        rolling, holding = 1 - rolling, 1 - holding
    return Chances(rolling, None if game.must_roll else holding)
