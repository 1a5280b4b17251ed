"""The four steps of a game: init, next_player, roll and hold. Each returns a new state."""

from dataclasses import dataclass, replace

from pig_core import unsaid
from pig_core.rules import MAX_TARGET, VARIANTS, Faces, Outcome, Roll, Variant, require_whole

MAX_PLAYERS = 6


@dataclass(frozen=True)
class Game:
    variant: Variant
    target: int
    scores: tuple[int, ...] = (0, 0)  # one for each seat
    player: int = 0  # whose turn it is, or who has won
    turn_total: int = 0
    dice: Faces = ()  # the roll on the table; a losing one stays until the next move
    must_roll: bool = False
    rolls: int = 0  # in this turn so far
    memory: int = 0  # what the last of them passed to `add`

    @property
    def previous(self) -> Faces | None:
        """This turn's last roll."""
        return self.dice if self.dice and (self.rolls or self.turn_total) else None

    @property
    def opponent(self) -> int:
        """The other player with the highest score; among equals, the next to play."""
        seats = len(self.scores)
        others = ((self.player + step) % seats for step in range(1, seats))
        return max(others, key=self.scores.__getitem__)

    @property
    def winner(self) -> int | None:
        return self.player if self.scores[self.player] >= self.target else None


class TargetReached(ValueError):
    """The target can't be moved to a score that someone already has."""


def init(variant: str | Variant, target: int | None = None, players: int = 2) -> Game:
    """Start a game under the rule set with this id."""
    if isinstance(variant, str):
        if variant not in VARIANTS:
            raise ValueError(
                f"There is no rule set {variant!r}. Choose from {', '.join(VARIANTS)}."
            )
        variant = VARIANTS[variant]
    if target is None:
        target = variant.target
    require_whole("target", target, 1, MAX_TARGET)
    require_whole("players", players, 2, MAX_PLAYERS)
    return Game(variant, target, (0,) * players, rolls=0, memory=0)


def next_player(game: Game) -> Game:
    """Pass the turn. Points that were not banked are lost."""
    if game.winner is not None:
        return game
    return _turn_of(game, (game.player + 1) % len(game.scores), game.scores)


def roll(game: Game, *faces: int) -> Game:
    """Play a roll of these faces, one for each die."""
    variant = game.variant
    if not variant.can_roll(faces):
        raise ValueError(f"{variant.id} rolls {variant.dice} of 1 to {variant.sides}, not {faces}")
    if game.winner is not None:
        return game
    return after(game, faces, variant.judge(roll_in(game, faces)))


def hold(game: Game) -> Game:
    """Bank the turn total, then win or pass the turn. Does nothing when the player must roll."""
    if game.winner is not None or game.must_roll:
        return game
    return _end_turn(game, game.scores[game.player] + game.turn_total, game.scores[game.opponent])


def set_target(game: Game, target: int) -> Game:
    """Move the winning score, where the rule set allows it. The turn goes on."""
    require_whole("target", target, 1, MAX_TARGET)
    if not game.variant.movable_target:
        raise ValueError(f"{game.variant.title} has a fixed winning score")
    if game.winner is not None:
        raise ValueError("the game is over")
    if target <= max(game.scores):
        which = "both scores" if len(game.scores) == 2 else "every score"
        raise TargetReached(f"{target} is not above {which}")
    return replace(game, target=target)


def roll_in(game: Game, faces: Faces) -> Roll:
    """What the rule is shown when these faces come up."""
    scores = game.scores[game.player], game.scores[game.opponent]
    return Roll(
        faces, game.previous, game.turn_total, game.rolls, game.memory, *scores, game.target
    )


def after(game: Game, faces: Faces, outcome: Outcome) -> Game:
    """Do what the rule has said of a roll."""
    if outcome.ends_turn:
        scores = outcome.scores_after(game.scores[game.player], game.scores[game.opponent])
        return replace(_end_turn(game, *scores), dice=faces)
    total = max(0, game.turn_total + outcome.points)
    game = replace(game, turn_total=total, dice=faces, rolls=game.rolls + 1)
    return replace(game, must_roll=outcome.must_roll, memory=outcome.memory)


def _end_turn(game: Game, mine: int, theirs: int) -> Game:
    """Set both banked scores. Whoever is then at the target wins, the roller first."""
    scores = list(game.scores)
    scores[game.player], scores[game.opponent] = mine, theirs
    seat = game.opponent if mine < game.target <= theirs else game.player
    return next_player(_turn_of(game, seat, tuple(scores)))


def _turn_of(game: Game, seat: int, scores: tuple[int, ...]) -> Game:
    return Game(game.variant, game.target, scores, seat, rolls=0, memory=0)


# This keeps programs working that were written before a game had these fields.
unsaid.may_leave_unsaid(Game, "rolls", "memory")
