"""The solver as a textbook would write it: value iteration over every state of the real engine.

It is slow, so give it a small target. The fast solver must agree with it, and the tests check that.

>>> from pig_core import init
>>> start = init("classic", target=5)
>>> round(max(solve(start)[start].values()), 4)
0.797
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from pig_core.game import Game, hold, roll
from pig_core.moves import legal_moves, may_hold, sensible_moves
from pig_core.odds.added_fields import added_fields
from pig_core.players import Strategy, move_of
from pig_core.rules import HOLD, Move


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
) -> dict[Game, dict[Move, float]]:
    """Return the mover's chance to win after each move, in every state of a game for two.

    In place of a strategy, None does the best that can be done against the other player. A game
    that never ends is worth `endless` to the first player.
    """
    # 1. Give a number to each state, and note where each of its moves can lead.
    states, numbers, added = [start], {start: 0}, added_fields(start)

    def number_of(game: Game) -> int:
        game = _cut_short(game, cuts, added)
        if game not in numbers:
            numbers[game] = len(states)
            states.append(game)
        return numbers[game]

    values: list[float] = []  # by number: the chance that the first player wins
    decisions = []
    for number, game in enumerate(states):  # the list grows as we go
        if game.winner is not None:
            values.append(1.0 if game.winner == 0 else 0.0)
        elif min(game.scores) >= game.target + cuts.points:
            values.append(0.5)
        else:
            values.append(endless)  # which is only a first guess
            leads_to = {move: defaultdict[int, float](float) for move in legal_moves(game)}
            for move in leads_to:
                for after, chance in _results(game, move):
                    leads_to[move][number_of(after)] += chance
            player = players[game.player]
            choices = [move_of(player, game)] if player else sensible_moves(game)
            decisions.append((number, game, leads_to, choices))

    # 2. Work out each state's value from those that it leads to. Repeat until nothing changes.
    def worth(results: dict[int, float]) -> float:
        return sum([chance * values[to] for to, chance in results.items()])

    change = 1.0
    while change > 1e-10:
        change = 0.0
        for number, game, leads_to, choices in reversed(decisions):
            best = max if game.player == 0 else min  # the second player wants a low value
            value = best([worth(leads_to[move]) for move in choices])
            change = max(change, abs(value - values[number]))
            values[number] = value
    return {
        game: {move: _for_the_mover(game, worth(leads_to[move])) for move in leads_to}
        for _, game, leads_to, _ in decisions
    }


def _results(game: Game, move: Move) -> Iterator[tuple[Game, float]]:
    """Yield each game that this move can lead to, with its chance."""
    if move == HOLD:
        yield hold(game), 1.0
        return
    die = game.variant.die
    for faces in die.all_throws(move.dice):
        chance = die.ways_to_throw(faces) / die.ways_in_all(move.dice)
        yield roll(game, *faces, button=move.button), chance


def _cut_short(game: Game, cuts: Cuts, added: dict[str, Any]) -> Game:
    """Return the state that stands for this one, so that the list of states has an end.

    A field that a fork has `added`, such as a count of busts, is taken to have no effect on play.
    """
    if game.turn_total >= cuts.points:
        game = hold(replace(game, must_roll=False))
    elif may_hold(game) and game.scores[game.player] + game.turn_total >= game.target:
        held = hold(game)
        game = held if held.winner == game.player else game  # nobody rolls on when that wins
    rolls, round = min(game.rolls, cuts.rolls), min(game.round, cuts.round)
    return replace(game, dice=game.previous or (), rolls=rolls, round=round, **added)


def _for_the_mover(game: Game, value: float) -> float:
    """Turn the first player's chance into that of the player to move."""
    return value if game.player == 0 else 1 - value
