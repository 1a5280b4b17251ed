"""A match is a game as it is being played: who plays it, its dice, and the moves made so far.

A `Game` is one moment, and never changes. A `Match` holds the latest one, and how it came about.
"""

import random
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple

from pig_core.asking import ask_hold, ask_rule
from pig_core.dice import Faces
from pig_core.endings import rounds_of
from pig_core.game import Game, hold, init, position_in, roll, roll_in, set_target
from pig_core.moves import usual_roll
from pig_core.players import HUMAN
from pig_core.rules import HOLD, WIPE, EndTurn, Move, Outcome

# Saving and reopening must not slow down in a marathon, so only this many moves are remembered.
MAX_MOVES = 2000
MAX_NAME = 20
SEED_LIMIT = 2**64
SHORT_SEED_LIMIT = 10**12  # the seeds that we choose are short enough for a link
_ROLLS_KEPT = 40  # of one turn
_TURNS_KEPT = 120


@dataclass(frozen=True)
class Throw:
    """The move of rolling, together with the faces that came up."""

    faces: Faces
    button: int = 0  # 0 for Roll, and from 1 for the rule set's own, so a save outlasts a label

    @cached_property
    def notation(self) -> str:
        faces = ",".join(map(str, self.faces))
        return f"{self.button}:{faces}" if self.button else faces

    def label(self, game: Game) -> str:
        """Return the label of the button that was pressed, which is empty for Roll."""
        return game.variant.button_labels[self.button - 1] if self.button else ""

    def apply(self, game: Game) -> Game:
        return roll(game, *self.faces, button=self.label(game))


@dataclass(frozen=True)
class Hold:
    """The move of holding."""

    notation = "h"

    def apply(self, game: Game) -> Game:
        return hold(game)


@dataclass(frozen=True)
class NewTarget:
    """The move of changing the winning score, as Pig 3.0 allows."""

    target: int

    @property
    def notation(self) -> str:
        return f"t{self.target}"

    def apply(self, game: Game) -> Game:
        return set_target(game, self.target)


# A `Move` is what a player chooses. Once it has been made, it also has the faces that came up.
MadeMove = Throw | Hold | NewTarget


def read_move(notation: str) -> MadeMove:
    """Turn a move as it is saved, such as "2,6", "1:4", "h" or "t150", back into a move."""
    if notation.startswith("t"):
        return NewTarget(int(notation[1:]))
    if notation == Hold.notation:
        return Hold()
    button, _, faces = notation.rpartition(":")
    return Throw(tuple(map(int, faces.split(","))), int(button or 0))


class Step(NamedTuple):
    """A move that has been made, with the game before it and the game after it."""

    before: Game
    move: MadeMove
    after: Game

    @property
    def choice(self) -> Move:
        """Return what the player chose, if this was a roll or a hold."""
        if isinstance(self.move, Throw):
            return Move(len(self.move.faces), self.move.label(self.before))
        return HOLD

    @property
    def ends_turn(self) -> bool:
        before, after = self.before, self.after
        has_passed = before.player != after.player or before.round != after.round
        return has_passed or after.winner is not None

    @property
    def is_losing_roll(self) -> bool:
        """Tell whether this was a roll that ended the turn and cost something, if only the turn."""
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
        """Ask the rule set again what it said of this move. A plain hold has no outcome."""
        game = self.before
        with suppress(Exception):
            if isinstance(self.move, Throw):
                return ask_rule(game.variant, roll_in(game, self.move.faces), self.choice.button)
            if isinstance(self.move, Hold) and game.variant.on_hold and game.turn_total:
                return ask_hold(game.variant, position_in(game))
        return None

    def gain(self, seat: int) -> int:
        """Return how much this step changed a seat's banked score."""
        return self.after.scores[seat] - self.before.scores[seat]


class EndedTurn(NamedTuple):
    end: Step
    totals: list[int]  # the turn total after each roll that kept the turn going


class Seat(NamedTuple):
    name: str = ""
    player: str = HUMAN  # or the id of a computer's strategy


def dealt(seed: int, game: Game, count: int) -> Faces:
    """Return what this many dice show, if they are thrown next in this game.

    That follows from the seed, the player's place in the order, the round and the number of the
    roll. So nobody's choice in another turn can change it, and nor can a reload.
    """
    place = (game.player - game.first) % len(game.scores)
    generator = random.Random(f"{seed} {place} {game.round} {game.rolls}")
    return game.variant.die.throw(count, generator)


def wins_kept(
    wins: tuple[int, ...], before: tuple[Seat, ...], after: tuple[Seat, ...]
) -> tuple[int, ...]:
    """Return each seat's earlier wins after a change of seats. Whoever takes over has none."""
    return tuple(
        won if before[seat].player == after[seat].player else 0 for seat, won in enumerate(wins)
    )


@dataclass
class Match:
    """One game from its start to its end. `game` is where it stands now, and `play` moves it on."""

    start: Game  # the state before the oldest remembered move
    seats: tuple[Seat, ...] = (Seat(), Seat())
    seed: int = 0  # all of the dice follow from this
    throws: int = 0  # how often they have been thrown
    id: int = 0
    earlier_wins: tuple[int, ...] = ()  # how many games each seat had won at this table
    forgotten: int = 0  # how many moves came before `start`
    is_approximate: bool = False  # the best computer has had to move without a solution
    # A seat has another player, or the game another rule set, so it counts toward nothing.
    has_changed_hands: bool = False
    # These two let a save tell which of two copies of a match is the later one.
    edits: int = 0  # how often it has been changed by something other than a move
    taken_back: int = 0  # how many moves have been undone
    # How many dice each seat last chose to throw, where it had a choice. 0 if it has not chosen.
    dice_chosen: tuple[int, ...] = ()
    # Whatever a feature of the page wants saved with this match. The values must suit JSON.
    extras: dict[str, Any] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.game = self.start
        # How often a rule has just failed. Each try gets other dice, so the player is not stuck.
        self.failed_rolls = 0
        self.moves: deque[MadeMove] = deque()
        self.ended_turns: deque[EndedTurn] = deque(maxlen=_TURNS_KEPT)
        # The rolls of this turn. They stay until the next turn's first move.
        self.turn: deque[Step] = deque(maxlen=_ROLLS_KEPT)

    @property
    def dice_to_throw(self) -> int:
        """Return how many dice Roll throws now: the nearest number to what this seat last chose."""
        game = self.game
        if chosen := self.dice_chosen and self.dice_chosen[game.player]:
            return min(game.dice_counts, key=lambda count: abs(count - chosen))
        return usual_roll(game).dice

    def choose_dice(self, count: int) -> None:
        """Note how many dice the player to move wants, for now and for their later turns."""
        if len(self.game.dice_counts) > 1:
            chosen = list(self.dice_chosen or (0,) * len(self.seats))
            chosen[self.game.player] = count
            self.dice_chosen = tuple(chosen)

    def throw(self, move: Move | None = None) -> Throw:
        """Throw the dice for this move, or else for Roll."""
        variant, (count, label) = self.game.variant, move or Move(self.dice_to_throw)
        faces = dealt(self.seed + self.failed_rolls, self.game, count)
        self.throws += 1
        button = variant.button_labels.index(label) + 1 if label else 0
        return Throw(faces, button)

    def play(self, move: MadeMove) -> Step:
        """Make a move, and remember it. If the rule raises an error, nothing has changed."""
        step = Step(self.game, move, move.apply(self.game))
        if len(self.moves) == MAX_MOVES:
            self.start = self.moves[0].apply(self.start)
            self.moves.popleft()
            self.forgotten += 1
        self.moves.append(move)
        self.game, self.failed_rolls = step.after, 0
        if step.before.previous is None and not isinstance(move, NewTarget):
            self.turn.clear()
        if isinstance(move, Throw):
            self.turn.append(step)
        if step.ends_turn:
            totals = [each.after.turn_total for each in self.turn if not each.ends_turn]
            self.ended_turns.append(EndedTurn(step, totals))
        return step

    def steps(self) -> Iterator[Step]:
        """Go through every remembered move again, from the first."""
        game = self.start
        for move in list(self.moves):
            step = Step(game, move, move.apply(game))
            yield step
            game = step.after

    def rematch(self, id: int) -> "Match":
        """Make the next match at this table. The next seat starts, and the dice are new."""
        first = (self.game.first + 1) % len(self.seats)
        game = init(self.game.variant, self.game.target, len(self.seats))
        seed = random.Random(f"after {self.seed}").randrange(SHORT_SEED_LIMIT)
        start = replace(game, player=first, first=first)
        return Match(start, self.seats, seed, 0, id, self.wins, dice_chosen=self.dice_chosen)

    def reseat(self, seats: tuple[Seat, ...]) -> None:
        """Correct the names, or let someone else take over a seat."""
        if [seat.player for seat in seats] != [seat.player for seat in self.seats]:
            self.has_changed_hands = True
        self.earlier_wins = wins_kept(self.earlier_wins, self.seats, seats)
        self.seats = seats

    def without_its_last_move(self) -> "Match":
        """Return this match as it was one move earlier."""
        match = replace(self, taken_back=self.taken_back + 1)
        for move in list(self.moves)[:-1]:
            match.play(move)
        return match

    def end_of_latest_turn(self, seat: int) -> Step | None:
        steps = (turn.end for turn in reversed(self.ended_turns))
        return next((step for step in steps if step.before.player == seat), None)

    def latest_to_affect(self, seat: int) -> Step | None:
        """Find the end of this seat's latest turn, or of a later one that changed its score."""
        steps = (turn.end for turn in reversed(self.ended_turns))
        return next((step for step in steps if step.before.player == seat or step.gain(seat)), None)

    @property
    def wins(self) -> tuple[int, ...]:
        """Count each seat's wins at this table, this game included."""
        earlier = self.earlier_wins or (0,) * len(self.seats)
        return tuple(won + (seat == self.game.winner) for seat, won in enumerate(earlier))

    @property
    def to_move(self) -> str:
        """Tell who plays the seat whose turn it is: "human", or a computer's id."""
        return self.seats[self.game.player].player

    @property
    def is_over(self) -> bool:
        return self.game.winner is not None

    @property
    def is_alone(self) -> bool:
        return len(self.seats) == 1

    @property
    def can_be_won(self) -> bool:
        """Tell whether anyone can win. At one seat, a game of rounds only ends."""
        return not self.is_alone or rounds_of(self.game.variant.ending) is None

    @property
    def has_lost_moves(self) -> bool:
        """Tell whether earlier moves were dropped because they did not fit edited rules."""
        return self.forgotten > 0 and len(self.moves) < MAX_MOVES

    @property
    def margin(self) -> tuple[int, int]:
        """Return the winner's score and the best of the others, in a finished game."""
        winner, scores = self.game.winner, self.game.scores
        assert winner is not None
        return scores[winner], max(scores[:winner] + scores[winner + 1 :], default=0)

    @property
    def best_person(self) -> int | None:
        """Find the seat of the best-placed person in a finished game, if any person played."""
        winner, scores = self.game.winner, self.game.scores
        people = [number for number, seat in enumerate(self.seats) if seat.player == HUMAN]
        if winner is None or winner in people:
            return winner
        return max(people, key=scores.__getitem__, default=None)

    @property
    def computers_turn(self) -> bool:
        return self.to_move != HUMAN and not self.is_over

    @property
    def computer_beat_a_person(self) -> bool:
        winner = self.game.winner
        if winner is None or self.seats[winner].player == HUMAN:
            return False
        return any(seat.player == HUMAN for seat in self.seats)
