"""The four steps of a game: init, next_player, roll and hold. Each returns a new state."""

from dataclasses import dataclass, replace

from pig_core.rules import MAX_TARGET, VARIANTS, Faces, Roll, Variant, require_whole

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

    @property
    def previous(self) -> Faces | None:
        """This turn's last roll. Every roll that keeps the turn adds points."""
        return self.dice if self.turn_total and self.dice else None

    @property
    def opponent(self) -> int:
        """The other player with the highest score; among equals, the next to play."""
        seats = len(self.scores)
        others = ((self.player + step) % seats for step in range(1, seats))
        return max(others, key=self.scores.__getitem__)

    @property
    def winner(self) -> int | None:
        return self.player if self.scores[self.player] >= self.target else None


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
    return Game(variant, target, (0,) * players)


def next_player(game: Game) -> Game:
    """Pass the turn. Points that were not banked are lost."""
    if game.winner is not None:
        return game
    return Game(game.variant, game.target, game.scores, (game.player + 1) % len(game.scores))


def roll(game: Game, *faces: int) -> Game:
    """Play a roll of these faces, one for each die."""
    variant = game.variant
    if not variant.can_roll(faces):
        raise ValueError(f"{variant.id} rolls {variant.dice} of 1 to {variant.sides}, not {faces}")
    if game.winner is not None:
        return game
    outcome = variant.judge(roll_in(game, faces))
    if outcome.points:
        total = game.turn_total + outcome.points
        return replace(game, turn_total=total, dice=faces, must_roll=outcome.must_roll)
    return replace(next_player(_with_score(game, 0) if outcome.wipe else game), dice=faces)


def hold(game: Game) -> Game:
    """Bank the turn total, then win or pass the turn. Does nothing when the player must roll."""
    if game.winner is not None or game.must_roll:
        return game
    return next_player(_with_score(game, game.scores[game.player] + game.turn_total))


def set_target(game: Game, target: int) -> Game:
    """Move the winning score, where the rule set allows it. The turn goes on."""
    require_whole("target", target, 1, MAX_TARGET)
    if not game.variant.movable_target:
        raise ValueError(f"{game.variant.title} has a fixed winning score")
    if game.winner is not None:
        raise ValueError("the game is over")
    if target <= max(game.scores):
        which = "both scores" if len(game.scores) == 2 else "every score"
        raise ValueError(f"{target} is not above {which}")
    return replace(game, target=target)


def roll_in(game: Game, faces: Faces) -> Roll:
    """What the rule is shown when these faces come up."""
    return Roll(faces, game.previous, game.turn_total)


def _with_score(game: Game, score: int) -> Game:
    scores = (*game.scores[: game.player], score, *game.scores[game.player + 1 :])
    return Game(game.variant, game.target, scores, game.player)
