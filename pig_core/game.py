"""The engine. It has the four steps of a game: init, next_player, roll and hold.

A `Game` never changes: each step returns a new one. The dice are thrown elsewhere and passed in, so
the page, the tests and the solver all run these same functions.
"""

from dataclasses import dataclass, replace
from typing import Any

from pig_core import require
from pig_core.asking import ask_ending, ask_hold, ask_rule
from pig_core.dice import Faces, in_order
from pig_core.endings import Board
from pig_core.rules import MAX_TARGET, VARIANTS, EndTurn, Outcome, Position, Roll, Variant

MAX_PLAYERS = 6


@dataclass(frozen=True)
class Game:
    """The whole state of a game at one moment.

    A field that you add keeps its value from turn to turn. To reset it for each turn, add it to
    `at_start_of_turn`.
    """

    variant: Variant
    target: int
    scores: tuple[int, ...] = (0, 0)  # one for each seat
    player: int = 0  # whose turn it is, or who has won
    turn_total: int = 0
    dice: Faces = ()  # the faces on the table; a losing roll stays until the next move
    must_roll: bool = False
    rolls: int = 0  # in this turn so far
    memory: int = 0  # what the last of them passed to `add`
    first: int = 0  # the seat that started
    round: int = 1
    has_ended: bool = False  # true once the rule set's own ending has said so
    next_dice: tuple[int, ...] = ()  # what this turn's last roll passed to `add` as `dice`

    @property
    def dice_counts(self) -> tuple[int, ...]:
        """The numbers of dice that may be thrown now. If there are several, the player chooses."""
        return self.next_dice or self.variant.dice_counts

    @property
    def buttons(self) -> tuple[str, ...]:
        """The labels of the rule set's own buttons, which are offered while Hold would bank."""
        return self.variant.button_labels if self.turn_total and not self.must_roll else ()

    @property
    def previous(self) -> Faces | None:
        """The faces of this turn's last roll, or None before its first."""
        return self.dice if self.rolls else None

    @property
    def other_seats(self) -> list[int]:
        """The other players' seats, starting with whoever plays next."""
        return [*range(self.player + 1, len(self.scores)), *range(self.player)]

    @property
    def others(self) -> tuple[int, ...]:
        """The other players' scores, starting with whoever plays next."""
        return self.scores[self.player + 1 :] + self.scores[: self.player]

    @property
    def opponent(self) -> int:
        """The seat of the other player with the highest score; among equals, the next to play."""
        return max(self.other_seats, key=self.scores.__getitem__, default=self.player)

    @property
    def opponent_score(self) -> int:
        """The highest of the other scores, or 0 for someone who plays alone."""
        return max(self.others, default=0)

    @property
    def winner(self) -> int | None:
        """The seat of the winner, or None while the game goes on."""
        if self.variant.ending:
            return self.player if self.has_ended else None
        return self.player if self.scores[self.player] >= self.target else None


class TargetReached(ValueError):
    """The target can't be moved to a score that someone already has."""


def init(variant: str | Variant, target: int | None = None, players: int = 2) -> Game:
    """Start a game under the rule set with this id."""
    if isinstance(variant, str):
        if variant not in VARIANTS:
            known = ", ".join(VARIANTS)
            raise ValueError(f"There is no rule set {variant!r}. Choose from {known}.")
        variant = VARIANTS[variant]
    if target is None:
        target = variant.target
    require.between("target", target, 1, MAX_TARGET)
    require.between("players", players, 1, MAX_PLAYERS)
    return Game(variant, target, (0,) * players)


def next_player(game: Game) -> Game:
    """Pass the turn. Points that were not banked are lost."""
    if game.winner is not None:
        return game
    return _end_turn(game, game.scores[game.player], game.opponent_score)


def roll(game: Game, *faces: int, button: str = "") -> Game:
    """Play a roll of these faces, one for each die. `button` is the label of a rule set's own."""
    variant = game.variant
    if len(faces) not in game.dice_counts or not variant.die.can_show(faces):
        counts = " or ".join(map(str, game.dice_counts))
        raise ValueError(f"{variant.id} rolls {counts} of 1 to {variant.sides}, not {faces}")
    if game.winner is not None:
        return game
    if button and button not in game.buttons:
        raise ValueError(f"{variant.id} does not offer a button {button!r} now")
    faces = in_order(faces)
    return after(game, faces, ask_rule(variant, roll_in(game, faces), button))


def hold(game: Game) -> Game:
    """Bank the turn total, then win or pass the turn. Does nothing when the player must roll."""
    if game.winner is not None or game.must_roll:
        return game
    if game.variant.on_hold and game.turn_total:
        return after(game, (), ask_hold(game.variant, position_in(game)))
    return _end_turn(game, game.scores[game.player] + game.turn_total, game.opponent_score)


def set_target(game: Game, target: int) -> Game:
    """Move the winning score, where the rule set allows it. The turn goes on."""
    require.between("target", target, 1, MAX_TARGET)
    if not game.variant.movable_target:
        raise ValueError(f"{game.variant.title} has a fixed winning score")
    if game.winner is not None:
        raise ValueError("the game is over")
    if target <= max(game.scores):
        which = "both scores" if len(game.scores) == 2 else "every score"
        raise TargetReached(f"{target} is not above {which}")
    return replace(game, target=target)


def roll_in(game: Game, faces: Faces) -> Roll:
    """Return the Roll that the rule is shown when these faces come up."""
    return Roll(
        faces,
        previous=game.previous,
        turn_total=game.turn_total,
        rolls=game.rolls,
        memory=game.memory,
        score=game.scores[game.player],
        opponent_score=game.opponent_score,
        target=game.target,
        others=game.others,
        round=game.round,
    )


def position_in(game: Game) -> Position:
    """Return the Position that a strategy, or the rule set's own hold, is shown."""
    return Position(
        score=game.scores[game.player],
        opponent_score=game.opponent_score,
        turn_total=game.turn_total,
        target=game.target,
        previous=game.previous,
        variant=game.variant,
        rolls=game.rolls,
        others=game.others,
        round=game.round,
        dice=game.dice_counts,
        memory=game.memory,
    )


def board_in(game: Game) -> Board:
    """Return the Board that the ending is shown before this player's turn."""
    in_order = game.scores[game.first :] + game.scores[: game.first]
    return Board(in_order, (game.player - game.first) % len(in_order), game.round, game.target)


def after(game: Game, faces: Faces, outcome: Outcome) -> Game:
    """Return the game after the outcome of a roll, or of a hold if there are no faces."""
    if isinstance(outcome, EndTurn):
        mine, theirs = outcome.scores_after(game.scores[game.player], game.opponent_score)
        return replace(_end_turn(game, mine, theirs, outcome.others), dice=faces)
    return replace(
        game,
        turn_total=max(0, game.turn_total + outcome.points),
        dice=faces,
        must_roll=outcome.must_roll,
        rolls=game.rolls + 1,
        memory=outcome.memory,
        next_dice=outcome.dice,
    )


def at_start_of_turn(game: Game, **changes: Any) -> Game:
    """Clear all that belongs to one turn, and make these changes. Other fields stay as they are."""
    return replace(
        game, turn_total=0, dice=(), must_roll=False, rolls=0, memory=0, next_dice=(), **changes
    )


def _end_turn(game: Game, mine: int, theirs: int, others: tuple[int, ...] | None = None) -> Game:
    """Set the banked scores, and then pass the turn or declare a winner.

    `theirs` is the leading opponent's score. If `others` is given, it sets all the other scores.
    """
    scores = list(game.scores)
    scores[game.opponent] = theirs
    scores[game.player] = mine  # last, as someone who plays alone is their own opponent
    for seat, score in zip(game.other_seats, others or (), strict=False):
        scores[seat] = score
    seat = (game.player + 1) % len(scores)
    round = game.round + 1 if seat == game.first else game.round
    passed = at_start_of_turn(game, scores=tuple(scores), player=seat, round=round)
    winner = _winner(passed, game.player)
    if winner is None:
        return passed
    has_ended = game.variant.ending is not None
    return replace(passed, player=winner, round=game.round, has_ended=has_ended)


def _winner(game: Game, roller: int) -> int | None:
    """Return the seat that has won, or None. The turn has just passed on from `roller`."""
    scores = game.scores
    if game.variant.ending:
        is_over = ask_ending(game.variant, board_in(game)) and scores.count(max(scores)) == 1
        return scores.index(max(scores)) if is_over else None
    # Whoever is at the target wins at once, the roller first.
    for step in range(len(scores)):
        seat = (roller + step) % len(scores)
        if (game if seat == game.player else replace(game, player=seat)).winner is not None:
            return seat
    return None
