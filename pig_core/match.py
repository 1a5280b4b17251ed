"""A game as it is being played: who plays it, its dice, and the moves made."""

import random
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from pig_core.game import Game, hold, roll, set_target
from pig_core.players import HUMAN
from pig_core.rules import Faces

# Saving and reopening must not slow down in a marathon, so only this many moves are remembered.
MAX_MOVES = 2000
MAX_NAME = 20
SEEDS = 2**64


@dataclass(frozen=True)
class Throw:
    faces: Faces

    def apply(self, game: Game) -> Game:
        return roll(game, *self.faces)


@dataclass(frozen=True)
class Hold:
    def apply(self, game: Game) -> Game:
        return hold(game)


@dataclass(frozen=True)
class NewTarget:
    target: int

    def apply(self, game: Game) -> Game:
        return set_target(game, self.target)


Move = Throw | Hold | NewTarget


class Step(NamedTuple):
    before: Game
    move: Move
    after: Game

    @property
    def ends_turn(self) -> bool:
        return self.before.player != self.after.player


@dataclass
class Match:
    start: Game  # the state before the oldest remembered move
    names: tuple[str, str] = ("", "")
    seed: int = 0
    throws: int = 0
    id: int = 0
    opponent: str = HUMAN  # who plays Player 2

    def __post_init__(self) -> None:
        self.game = self.start
        self.moves: deque[Move] = deque()
        self.last_turns: list[Step | None] = [None, None]  # how each player's last turn ended

    @property
    def begun(self) -> bool:
        """Not by its moves alone: those are dropped if the rules are edited."""
        return bool(self.moves or self.throws or any(self.game.scores))

    @property
    def computers_turn(self) -> bool:
        return self.opponent != HUMAN and self.game.player == 1 and self.game.winner is None

    def throw(self) -> Throw:
        """The next roll. It follows from the seed and the count, so a reload can't change it."""
        dice = random.Random(self.throws * SEEDS + self.seed)
        self.throws += 1
        variant = self.game.variant
        return Throw(tuple(dice.randint(1, variant.sides) for _ in range(variant.dice)))

    def play(self, move: Move) -> Step:
        """Make a move. If the rule raises, nothing has changed."""
        step = Step(self.game, move, move.apply(self.game))
        if len(self.moves) == MAX_MOVES:
            self.start = self.moves[0].apply(self.start)
            self.moves.popleft()
        self.moves.append(move)
        self.game = step.after
        if step.ends_turn:
            self.last_turns[step.before.player] = step
        return step

    def steps(self) -> Iterator[Step]:
        game = self.start
        for move in list(self.moves):
            yield Step(game, move, game := move.apply(game))
