"""Find out whether game.py still does what the solver assumes.

Going through the engine at every step would make solving far too slow, so the solver has the usual
moves built in: a hold banks the turn total, a roll does what its rule says, and whoever is at the
target wins at once. A fork may edit any of that, so the solver first compares the two on a sample.
"""

import random
from collections.abc import Callable, Iterator
from dataclasses import replace

from pig_core.asking import ask_hold, ask_rule
from pig_core.endings import rounds_of
from pig_core.game import Game, hold, init, position_in, roll, roll_in
from pig_core.rules import BUST, Add, Faces, Outcome, Position, Roll, Variant, add, end_turn
from pig_core.work import Work, finish

# 1 if the player wins by ending this game's turn with these scores, 0 if they lose, or else None.
Result = Callable[[Game, int, int], float | None]

_LEAST_SAMPLES = 100
_ROLLS_PER_TURN = 8
_MOST_ROLLS = 60  # before a hold


def engine_is_usual() -> bool:
    """Apart from any rule set."""

    def at_the_target(game: Game, mine: int, _theirs: int) -> float | None:
        return 1.0 if mine >= game.target else None

    plain = Variant(lambda roll: BUST if 1 in roll.faces else add(sum(roll.faces)), "Plain")
    return finish(assumptions_hold(plain, plain.target, at_the_target))


def assumptions_hold(variant: Variant, target: int, result: Result) -> Work[bool]:
    """Every number below the target is tried as each score, as the turn total and as their sum."""
    sample = _Sample(variant, target, result)
    if not _is_same(init(variant, target), Game(variant, target)):
        return False
    for count in range(max(target, _LEAST_SAMPLES)):
        for mine, theirs, total in sample.cases(count % target):
            if not sample.holds_as_usual(sample.game(mine, theirs, total)):
                return False
        if not sample.rolls_as_usual(sample.game(count % target, sample.any_score(), 0)):
            return False
        yield 0.0
    return True


class _Sample:
    def __init__(self, variant: Variant, target: int, result: Result) -> None:
        self._variant, self._target, self._result = variant, target, result
        self._dice = random.Random(0)

    def any_score(self) -> int:
        return self._dice.randrange(self._target)

    def cases(self, number: int) -> Iterator[tuple[int, int, int]]:
        """My score, theirs, and the turn total."""
        target, one, other = self._target, self.any_score(), self.any_score()
        lower = self._dice.randint(0, number)
        yield number, one, other
        yield one, number, other
        yield one, other, number
        yield 0, one, number  # a first score
        yield number, number, one  # level scores
        yield number, one, 0  # a pass
        yield lower, one, number - lower  # banking up to this number
        yield lower, number, number - lower  # banking onto their score
        yield number, one, target - number  # reaching the target exactly
        yield one, other, target - one + number  # going past it
        if self._variant.ending:  # they may be past it too
            for margin in -1, 0, 1:
                yield one, target + number, target + number - one + margin

    def game(self, mine: int, theirs: int, total: int) -> Game:
        variant, dice = self._variant, self._dice
        player, round = dice.randrange(2), dice.randint(1, (rounds_of(variant.ending) or 1) + 1)
        scores = (theirs, mine) if player else (mine, theirs)
        game = Game(variant, self._target, scores, player, total, (), False, 0, 0, 0, round)
        if total:
            rolls = dice.randint(1, dice.choice([_ROLLS_PER_TURN, _MOST_ROLLS]))
            return replace(game, dice=variant.throw(dice), rolls=rolls, memory=dice.randint(-1, 3))
        return replace(game, dice=dice.choice([(), variant.throw(dice)]))  # a losing roll may show

    def holds_as_usual(self, game: Game) -> bool:
        mine, theirs = game.scores[game.player], game.scores[1 - game.player]
        if not (game.variant.on_hold and game.turn_total):
            return self._follows(hold(game), game, (), end_turn(mine + game.turn_total))
        in_turn = game.turn_total, game.target, game.previous, game.variant, game.rolls
        usual = Position(mine, theirs, *in_turn, (theirs,), game.round)
        try:
            outcome = ask_hold(game.variant, position_in(game))
        except Exception:  # no game may get here
            return True
        return _begins_alike(position_in(game), usual, 9) and self._follows(
            hold(game), game, (), outcome
        )

    def rolls_as_usual(self, game: Game) -> bool:
        """Play one turn, as far as the solver would follow it."""
        mine, theirs = game.scores[game.player], game.scores[1 - game.player]
        for _ in range(_ROLLS_PER_TURN):
            faces = game.variant.throw(self._dice)
            in_turn = game.previous, game.turn_total, game.rolls, game.memory
            usual = Roll(faces, *in_turn, mine, theirs, game.target, (theirs,), game.round)
            if not _begins_alike(roll_in(game, faces), usual, 10):
                return False
            outcome = ask_rule(game.variant, roll_in(game, faces))
            before, game = game, roll(game, *faces)
            if not self._follows(game, before, faces, outcome):
                return False
            if game.must_roll and hold(game) != game:
                return False
            if not isinstance(outcome, Add) or mine + game.turn_total >= game.target:
                break
        return True

    def _follows(self, game: Game, before: Game, faces: Faces, outcome: Outcome) -> bool:
        """Whether the solver would expect this game, after that outcome."""
        if isinstance(outcome, Add):
            total = max(0, before.turn_total + outcome.points)
            expected = replace(before, turn_total=total, dice=faces, rolls=before.rolls + 1)
            return _is_same(
                game, replace(expected, must_roll=outcome.must_roll, memory=outcome.memory)
            )
        player = before.player
        mine, theirs = outcome.scores_after(before.scores[player], before.scores[1 - player])
        scores = (theirs, mine) if player else (mine, theirs)
        result = self._result(before, mine, theirs)
        if result is not None:
            return (game.scores, game.winner) == (scores, player if result else 1 - player)
        expected = Game(
            before.variant, before.target, scores, 1 - player, round=before.round + player
        )
        return _is_same(game, expected)


def _is_same(game: Game, expected: Game) -> bool:
    names = "target", "scores", "player", "turn_total", "previous", "must_roll", "rolls", "memory"
    same = all(getattr(game, name) == getattr(expected, name) for name in (*names, "round"))
    return same and game.winner is None


def _begins_alike(seen: Roll | Position, usual: Roll | Position, fields: int) -> bool:
    """Fields that a fork has added are left out: the solver refuses a function that reads one."""
    return all(
        getattr(seen, name) == getattr(usual, name) for name in usual.__match_args__[:fields]
    )
