"""Work out what the next roll can gain or lose, by having the engine play every possible roll."""

from enum import Enum, auto
from random import Random
from typing import NamedTuple

from pig_core.game import Game, roll
from pig_core.odds.alike import MOST_TO_GROUP, grouped_throws
from pig_core.rules import Move

_MOST_ROLLS = 216  # that are played out during a click


class Effect(Enum):
    """The kinds of thing that a roll can do."""

    ADDS = auto()  # to the turn total, or takes from it, and the turn goes on
    BUSTS = auto()  # it loses the turn total and no more
    WIPES = auto()
    COSTS = auto()  # a part of the banked score as well
    BANKS = auto()
    TAKES = auto()  # from another player
    GIVES = auto()


class Stake(NamedTuple):
    """Sums up all the rolls that have one effect."""

    effect: Effect
    ways: int
    swing: float  # their average `swing`
    others: float  # the average change in the other players' scores
    varies: bool  # whether their swings differ


class Stakes(NamedTuple):
    """Sums up all that one way to roll can do, with one Stake for each effect."""

    move: Move
    each: list[Stake]
    ways: int  # in all

    @property
    def balance(self) -> float:
        """What a roll is worth on average, against banking the turn total now."""
        return sum(stake.ways * stake.swing for stake in self.each) / self.ways


def stakes_of(game: Game, move: Move) -> Stakes | None:
    """Return the stakes of a way to roll, or None if it has too many throws or the rule fails."""
    die = game.variant.die
    if die.number_of_throws(move.dice) > MOST_TO_GROUP:
        return None
    found: dict[Effect, list[tuple[int, Game]]] = {effect: [] for effect in Effect}
    try:
        examples = list(grouped_throws(game.variant.rule_for(move.button), die, move.dice))
        if len(examples) > _MOST_ROLLS:
            return None
        for faces, ways in examples:
            after = roll(game, *faces, button=move.button)
            found[_effect(game, after)].append((ways, after))
    except Exception:  # that is for the real roll to report
        return None
    each = [_average(effect, game, rolls) for effect, rolls in found.items() if rolls]
    return Stakes(move, each, die.ways_in_all(move.dice))


def average_gain(game: Game, move: Move) -> float:
    """Return what a way to roll gains on average. With too many throws, it uses a sample."""
    if stakes := stakes_of(game, move):
        return stakes.balance
    rng = Random(0)
    throws = (game.variant.die.throw(move.dice, rng) for _ in range(_MOST_ROLLS))
    return (
        sum(swing(game, roll(game, *faces, button=move.button)) for faces in throws) / _MOST_ROLLS
    )


def swing(before: Game, after: Game) -> int:
    """Return what a move gained the player, counting the turn total, plus what the others lost."""
    had = before.scores[before.player] + before.turn_total
    return after.scores[before.player] + after.turn_total - had - _others_gain(before, after)


def _others_gain(before: Game, after: Game) -> int:
    return sum(after.scores[seat] - before.scores[seat] for seat in before.other_seats)


def _effect(before: Game, after: Game) -> Effect:
    had, has = before.scores[before.player], after.scores[before.player]
    if after.previous:
        return Effect.ADDS
    if others := _others_gain(before, after):
        return Effect.GIVES if others > 0 else Effect.TAKES
    if has == had:
        return Effect.BUSTS
    if has > had:
        return Effect.BANKS
    return Effect.COSTS if has else Effect.WIPES


def _average(effect: Effect, before: Game, rolls: list[tuple[int, Game]]) -> Stake:
    """Sum up the rolls that have one effect, given each one's weight and the game after it."""
    ways = sum(weight for weight, _ in rolls)
    swings = sum(weight * swing(before, after) for weight, after in rolls)
    others = sum(weight * _others_gain(before, after) for weight, after in rolls)
    varies = len({swing(before, after) for _, after in rolls}) > 1
    return Stake(effect, ways, swings / ways, others / ways, varies)
