"""A game as it is being played: who plays it, its dice and its moves. No DOM here."""

import random
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from pig_core import Game, hold, roll, set_target
from pig_core.players import HUMAN

# Saving and reopening must not slow down in a marathon, so only this many moves are remembered.
MAX_MOVES = 2000
MAX_NAME = 20
SEEDS = 2**64

HOLD = "h"  # the other moves are a roll, "4" or "2,6", and a new target, "t150"


class Step(NamedTuple):
    before: Game
    move: str
    after: Game

    @property
    def is_roll(self) -> bool:
        return self.move[0].isdecimal()

    @property
    def ends_turn(self) -> bool:
        return self.before.player != self.after.player


def apply(game: Game, move: str) -> Game:
    if move == HOLD:
        return hold(game)
    if move.startswith("t"):
        return set_target(game, int(move[1:]))
    return roll(game, *map(int, move.split(",")))


def _fresh_seed() -> int:
    return random.SystemRandom().randrange(SEEDS)


@dataclass
class Match:
    start: Game  # the state before the oldest remembered move
    names: tuple[str, str] = ("", "")
    seed: int = field(default_factory=_fresh_seed)
    throws: int = 0
    id: int = field(default_factory=_fresh_seed)
    opponent: str = HUMAN  # who plays Player 2

    def __post_init__(self) -> None:
        self.game = self.start
        self.moves: deque[str] = deque()
        self.last_turns: list[Step | None] = [None, None]  # how each player's last turn ended

    @property
    def has_computer(self) -> bool:
        return self.opponent != HUMAN

    @property
    def computers_turn(self) -> bool:
        return self.has_computer and self.game.player == 1 and self.game.winner is None

    def name(self, player: int) -> str:
        if player == 1 and self.has_computer:
            return "Computer"
        return self.names[player] or f"Player {player + 1}"

    def throw(self) -> str:
        """The next roll. It follows from the seed and the count, so a reload can't change it."""
        dice = random.Random(self.throws * SEEDS + self.seed)
        self.throws += 1
        variant = self.game.variant
        return ",".join(str(dice.randint(1, variant.sides)) for _ in range(variant.dice))

    def play(self, move: str) -> Step:
        """Make a move. If the rule raises, nothing has changed."""
        step = Step(self.game, move, apply(self.game, move))
        if len(self.moves) == MAX_MOVES:
            self.start = apply(self.start, self.moves[0])
            self.moves.popleft()
        self.moves.append(move)
        self.game = step.after
        if step.ends_turn:
            self.last_turns[step.before.player] = step
        return step

    def steps(self) -> Iterator[Step]:
        game = self.start
        for move in list(self.moves):
            step = Step(game, move, apply(game, move))
            yield step
            game = step.after
