"""A game as it is being played: who plays it, its dice, and the moves made."""

import random
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from pig_core.asking import ask_hold, ask_rule
from pig_core.endings import rounds_of
from pig_core.game import Game, hold, init, position_in, roll, roll_in, set_target
from pig_core.players import HUMAN
from pig_core.rules import WIPE, EndTurn, Faces, Outcome

# Saving and reopening must not slow down in a marathon, so only this many moves are remembered.
MAX_MOVES = 2000
MAX_NAME = 20
SEED_LIMIT = 2**64
SHORT_SEED_LIMIT = 10**12  # the seeds that we choose are short enough for a link
_ROLLS_KEPT = 40  # of one turn
_TURNS_KEPT = 120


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
    if notation == Hold.notation:
        return Hold()
    return Throw(tuple(map(int, notation.split(","))))


class Step(NamedTuple):
    before: Game
    move: Move
    after: Game

    @property
    def ends_turn(self) -> bool:
        before, after = self.before, self.after
        has_passed = before.player != after.player or before.round != after.round
        return has_passed or after.winner is not None

    @property
    def is_losing_roll(self) -> bool:
        """Whether it is a roll that ended the turn and cost something, if only the turn."""
        gain = self.gain(self.before.player)
        if not (isinstance(self.move, Throw) and self.ends_turn) or gain > 0:
            return False
        if gain or self.before.turn_total:
            return True
        # One that sets the roller's score is no bust, even where there is nothing to bank or rob.
        outcome = self.outcome
        return outcome == WIPE or not isinstance(outcome, EndTurn) or outcome.score is None

    @property
    def outcome(self) -> Outcome | None:
        """What the rule set said of this roll, or of this hold if it has its own."""
        game = self.before
        with suppress(Exception):
            if isinstance(self.move, Throw):
                return ask_rule(game.variant, roll_in(game, self.move.faces))
            if isinstance(self.move, Hold) and game.variant.on_hold and game.turn_total:
                return ask_hold(game.variant, position_in(game))
        return None

    def gain(self, seat: int) -> int:
        """The change in this seat's banked score."""
        return self.after.scores[seat] - self.before.scores[seat]


class EndedTurn(NamedTuple):
    end: Step
    totals: list[int]  # after each roll that kept it going


class Seat(NamedTuple):
    name: str = ""
    player: str = HUMAN  # or the id of a strategy


def wins_kept(
    wins: tuple[int, ...], before: tuple[Seat, ...], after: tuple[Seat, ...]
) -> tuple[int, ...]:
    """Give each seat's earlier wins after a change of seats. Whoever takes over has none."""
    return tuple(
        won if before[seat].player == after[seat].player else 0 for seat, won in enumerate(wins)
    )


class Result(NamedTuple):
    """How a game went for one player."""

    score: int
    rival: int  # the best of the other scores
    rounds: int


@dataclass
class Match:
    start: Game  # the state before the oldest remembered move
    seats: tuple[Seat, ...] = (Seat(), Seat())
    seed: int = 0
    throws: int = 0
    id: int = 0
    earlier_wins: tuple[int, ...] = ()  # how many games each seat had won at this table
    forgotten: int = 0  # how many moves came before `start`
    to_beat: Result | None = None  # someone else's, with the same dice
    is_approximate: bool = False  # whether the best computer has had to move without a solution
    is_for_a_class: bool = False  # a game of rounds at one seat, played by a whole room
    daily: int = 0  # if it is a day's game, that day, counted from 1970
    edits: int = 0  # how many times its seats have been changed, or a hold taken back
    has_changed_hands: bool = False  # a seat has another player, so it counts toward nothing

    def __post_init__(self) -> None:
        self.game = self.start
        self.moves: deque[Move] = deque()
        self.ended_turns: deque[EndedTurn] = deque(maxlen=_TURNS_KEPT)
        # The rolls of this turn. They stay until the next turn's first move.
        self.turn: deque[Step] = deque(maxlen=_ROLLS_KEPT)

    @property
    def wins(self) -> tuple[int, ...]:
        earlier = self.earlier_wins or (0,) * len(self.seats)
        return tuple(won + (seat == self.game.winner) for seat, won in enumerate(earlier))

    @property
    def to_move(self) -> str:
        return self.seats[self.game.player].player

    @property
    def is_alone(self) -> bool:
        return len(self.seats) == 1

    @property
    def can_be_won(self) -> bool:
        """At one seat, a game of rounds only ends, whatever the total."""
        return not self.is_alone or rounds_of(self.game.variant.ending) is None

    @property
    def could_be_for_a_class(self) -> bool:
        return not self.can_be_won and self.to_move == HUMAN

    @property
    def can_hold(self) -> bool:
        """A class has no pass, which would use up a round for everyone."""
        return not self.game.must_roll and (self.game.turn_total > 0 or not self.is_for_a_class)

    @property
    def can_take_back(self) -> bool:
        """A class's hold, until the next roll. Nobody has then seen any more of the dice."""
        return self.is_for_a_class and bool(self.moves) and self.moves[-1] == Hold()

    @property
    def has_lost_moves(self) -> bool:
        """Whether earlier moves were dropped because they did not fit rules that were edited."""
        return self.forgotten > 0 and len(self.moves) < MAX_MOVES

    def reseat(self, seats: tuple[Seat, ...]) -> None:
        """Correct the names, or let someone else take over."""
        if [seat.player for seat in seats] != [seat.player for seat in self.seats]:
            self.has_changed_hands, self.to_beat = True, None
        self.earlier_wins = wins_kept(self.earlier_wins, self.seats, seats)
        self.seats, self.edits = seats, self.edits + 1
        self.is_for_a_class &= self.could_be_for_a_class

    def without_its_last_move(self) -> "Match":
        """Give the same game one move earlier. That is an edit, which makes it the newer one."""
        match = replace(self, edits=self.edits + 1)
        for move in list(self.moves)[:-1]:
            match.play(move)
        return match

    def end_of_latest_turn(self, seat: int) -> Step | None:
        steps = (turn.end for turn in reversed(self.ended_turns))
        return next((step for step in steps if step.before.player == seat), None)

    def latest_to_affect(self, seat: int) -> Step | None:
        """The end of this seat's latest turn, or of a later one that changed its score."""
        steps = (turn.end for turn in reversed(self.ended_turns))
        return next((step for step in steps if step.before.player == seat or step.gain(seat)), None)

    def rematch(self, id: int) -> "Match":
        """The same table with the next seat starting. Its dice follow from these, but differ."""
        first = (self.game.first + 1) % len(self.seats)
        game = init(self.game.variant, self.game.target, len(self.seats))
        seed = random.Random(f"after {self.seed}").randrange(SHORT_SEED_LIMIT)
        game = replace(game, player=first, first=first)
        return Match(game, self.seats, seed, 0, id, self.wins, is_for_a_class=self.is_for_a_class)

    @property
    def margin(self) -> tuple[int, int]:
        """In a finished game, the winner's score and the best of the others."""
        winner, scores = self.game.winner, self.game.scores
        assert winner is not None
        return scores[winner], max(scores[:winner] + scores[winner + 1 :], default=0)

    @property
    def best_person(self) -> int | None:
        """In a finished game: the winner, or if that is a computer, the best-placed person."""
        winner, scores = self.game.winner, self.game.scores
        people = [number for number, seat in enumerate(self.seats) if seat.player == HUMAN]
        if winner is None or winner in people:
            return winner
        return max(people, key=scores.__getitem__, default=None)

    @property
    def result(self) -> Result | None:
        """That person's. A computer has none."""
        if self.best_person is None or self.has_changed_hands:
            return None
        mine = replace(self.game, player=self.best_person)
        return Result(mine.scores[mine.player], mine.opponent_score, mine.round)

    @property
    def computers_turn(self) -> bool:
        return self.to_move != HUMAN and self.game.winner is None

    @property
    def computer_beat_a_person(self) -> bool:
        winner = self.game.winner
        if winner is None or self.seats[winner].player == HUMAN:
            return False
        return any(seat.player == HUMAN for seat in self.seats)

    def throw(self) -> Throw:
        """The next roll. It follows from the seed and the count, so a reload can't change it."""
        dice = random.Random(self.throws * SEED_LIMIT + self.seed)
        self.throws += 1
        return Throw(self.game.variant.throw(dice))

    def play(self, move: Move) -> Step:
        """Make a move. If the rule raises, nothing has changed."""
        step = Step(self.game, move, move.apply(self.game))
        if len(self.moves) == MAX_MOVES:
            self.start = self.moves[0].apply(self.start)
            self.moves.popleft()
            self.forgotten += 1
        self.moves.append(move)
        self.game = step.after
        if isinstance(move, NewTarget):  # it is then another game
            self.to_beat = None
        if step.before.previous is None and not isinstance(move, NewTarget):
            self.turn.clear()
        if isinstance(move, Throw):
            self.turn.append(step)
        if step.ends_turn:
            totals = [each.after.turn_total for each in self.turn if not each.ends_turn]
            self.ended_turns.append(EndedTurn(step, totals))
        return step

    def steps(self) -> Iterator[Step]:
        game = self.start
        for move in list(self.moves):
            step = Step(game, move, move.apply(game))
            yield step
            game = step.after
