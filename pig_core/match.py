"""A game as it is being played: who plays it, its dice, and the moves made."""

import random
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from pig_core.game import Game, hold, init, roll, set_target
from pig_core.players import HUMAN
from pig_core.rules import Faces

# Saving and reopening must not slow down in a marathon, so only this many moves are remembered.
MAX_MOVES = 2000
MAX_NAME = 20
SEEDS = 2**64
FRESH_SEEDS = 10**12  # those that we choose are short enough for a link
_TURN_KEPT = 40


@dataclass(frozen=True)
class Throw:
    faces: Faces

    @cached_property
    def notation(self) -> str:
        return ",".join(map(str, self.faces))

    def apply(self, game: Game) -> Game:
        return roll(game, *self.faces)


@dataclass(frozen=True)
class Hold:
    notation = "h"

    def apply(self, game: Game) -> Game:
        return hold(game)


@dataclass(frozen=True)
class NewTarget:
    target: int

    @property
    def notation(self) -> str:
        return f"t{self.target}"

    def apply(self, game: Game) -> Game:
        return set_target(game, self.target)


Move = Throw | Hold | NewTarget


def read_move(notation: str) -> Move:
    if notation.startswith("t"):
        return NewTarget(int(notation[1:]))
    return Hold() if notation == Hold.notation else Throw(tuple(map(int, notation.split(","))))


class Step(NamedTuple):
    before: Game
    move: Move
    after: Game

    @property
    def ends_turn(self) -> bool:
        return self.before.player != self.after.player or self.after.winner is not None


class Seat(NamedTuple):
    name: str = ""
    player: str = HUMAN  # or the id of a strategy


@dataclass
class Match:
    start: Game  # the state before the oldest remembered move
    seats: tuple[Seat, ...] = (Seat(), Seat())
    seed: int = 0
    throws: int = 0
    id: int = 0
    first: int = 0  # the seat that started
    earlier_wins: tuple[int, ...] = ()  # how many games each seat had won at this table

    def __post_init__(self) -> None:
        self.game = self.start
        self.moves: deque[Move] = deque()
        self.last_turns: dict[int, Step] = {}  # how each player's last turn ended
        self.turn: deque[Step] = deque(
            maxlen=_TURN_KEPT
        )  # its rolls, until the next turn's first move

    @property
    def wins(self) -> tuple[int, ...]:
        earlier = self.earlier_wins or (0,) * len(self.seats)
        return tuple(won + (seat == self.game.winner) for seat, won in enumerate(earlier))

    @property
    def to_move(self) -> str:
        return self.seats[self.game.player].player

    def rematch(self, id: int) -> "Match":
        """The same table with the next seat starting. Its dice follow from these, but differ."""
        first = (self.first + 1) % len(self.seats)
        game = replace(init(self.game.variant, self.game.target, len(self.seats)), player=first)
        seed = random.Random(f"after {self.seed}").randrange(FRESH_SEEDS)
        return Match(game, self.seats, seed, 0, id, first, self.wins)

    @property
    def begun(self) -> bool:
        """Not by its moves alone: those are dropped if the rules are edited."""
        return bool(self.moves or self.throws or any(self.game.scores) or any(self.wins))

    @property
    def computers_turn(self) -> bool:
        return self.to_move != HUMAN and self.game.winner is None

    def throw(self) -> Throw:
        """The next roll. It follows from the seed and the count, so a reload can't change it."""
        dice = random.Random(self.throws * SEEDS + self.seed)
        self.throws += 1
        return Throw(self.game.variant.throw(dice))

    def play(self, move: Move) -> Step:
        """Make a move. If the rule raises, nothing has changed."""
        step = Step(self.game, move, move.apply(self.game))
        if len(self.moves) == MAX_MOVES:
            self.start = self.moves[0].apply(self.start)
            self.moves.popleft()
        self.moves.append(move)
        self.game = step.after
        if step.before.previous is None and not isinstance(move, NewTarget):
            self.turn.clear()
        if isinstance(move, Throw):
            self.turn.append(step)
        if step.ends_turn:
            self.last_turns[step.before.player] = step
        return step

    def steps(self) -> Iterator[Step]:
        game = self.start
        for move in list(self.moves):
            yield Step(game, move, game := move.apply(game))
