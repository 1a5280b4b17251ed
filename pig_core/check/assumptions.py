"""Find out whether game.py still does what the solver assumes.

Going through the engine at every step would make solving far too slow, so the solver has the usual
moves built in: a hold banks the turn total, a roll does what its rule says, and whoever is at the
target wins at once. A fork may edit any of that, so the solver first compares the two on a sample.
"""

import random
from collections.abc import Iterator

from pig_core.game import Game, hold, init, roll, roll_in
from pig_core.rules import BUST, Faces, Outcome, Roll, Variant, add, end_turn
from pig_core.work import Work, finish

_LEAST_SAMPLES = 100
_ROLLS_PER_TURN = 8


def engine_is_usual() -> bool:
    """Apart from any rule set."""
    plain = Variant(lambda roll: BUST if 1 in roll.faces else add(sum(roll.faces)), "Plain")
    return finish(assumptions_hold(plain, plain.target))


def assumptions_hold(variant: Variant, target: int) -> Work[bool]:
    """Every number below the target is tried as each score, as the turn total and as their sum."""
    if variant.on_hold or variant.ending:
        return False
    if not _is_as_expected(init(variant, target), Game(variant, target, rolls=0, memory=0)):
        return False
    dice = random.Random(0)
    for sample in range(max(target, _LEAST_SAMPLES)):
        for mine, theirs, total in _cases(sample % target, target, dice):
            if not _holds_as_usual(_game(variant, target, mine, theirs, total, dice)):
                return False
        start = _game(variant, target, sample % target, dice.randrange(target), 0, dice)
        if not _rolls_as_usual(start, dice):
            return False
        yield 0.0
    return True


def _cases(number: int, target: int, dice: random.Random) -> Iterator[tuple[int, int, int]]:
    """My score, theirs, and the turn total."""
    one, other, lower = dice.randrange(target), dice.randrange(target), dice.randint(0, number)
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


def _game(
    variant: Variant, target: int, mine: int, theirs: int, total: int, dice: random.Random
) -> Game:
    player = dice.randrange(2)
    scores = (theirs, mine) if player else (mine, theirs)
    if not total:
        return Game(variant, target, scores, player, rolls=0, memory=0)
    rolls = dice.randint(1, _ROLLS_PER_TURN)
    return Game(variant, target, scores, player, total, variant.throw(dice), False, rolls, 0)


def _holds_as_usual(game: Game) -> bool:
    banking = end_turn(game.scores[game.player] + game.turn_total)
    return _is_as_expected(hold(game), _expected(game, (), banking))


def _rolls_as_usual(game: Game, dice: random.Random) -> bool:
    """Play one turn, as far as the solver would follow it."""
    player = game.player
    mine, theirs = game.scores[player], game.scores[1 - player]
    for _ in range(_ROLLS_PER_TURN):
        faces = game.variant.throw(dice)
        seen = roll_in(game, faces)
        in_turn = game.previous, game.turn_total, game.rolls, game.memory
        usual = Roll(faces, *in_turn, mine, theirs, game.target)
        if any(getattr(seen, name) != getattr(usual, name) for name in Roll.__match_args__[:8]):
            return False
        outcome = game.variant.judge(seen)
        expected, game = _expected(game, faces, outcome), roll(game, *faces)
        if not _is_as_expected(game, expected) or (game.must_roll and hold(game) != game):
            return False
        if outcome.ends_turn or mine + game.turn_total >= game.target:
            break
    return True


def _expected(game: Game, faces: Faces, outcome: Outcome) -> Game:
    variant, target, player = game.variant, game.target, game.player
    if not outcome.ends_turn:
        total = max(0, game.turn_total + outcome.points)
        in_turn = outcome.must_roll, game.rolls + 1, outcome.memory
        return Game(variant, target, game.scores, player, total, faces, *in_turn)
    mine, theirs = outcome.scores_after(game.scores[player], game.scores[1 - player])
    scores = (theirs, mine) if player else (mine, theirs)
    return Game(variant, target, scores, player if mine >= target else 1 - player, 0, faces)


def _is_as_expected(game: Game, expected: Game) -> bool:
    """Fields that a fork has added are left out: the solver refuses a rule that reads one."""
    is_over = expected.scores[expected.player] >= expected.target
    if game.winner != (expected.player if is_over else None):
        return False
    names = "target", "scores", "player", "turn_total", "previous", "must_roll", "rolls", "memory"
    return all(getattr(game, name) == getattr(expected, name) for name in names)
