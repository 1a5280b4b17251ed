"""Try a strategy on what a game can reach. The first mistake is raised."""

import random
from collections.abc import Sequence

from pig_core.asking import ask_strategy, in_full
from pig_core.check.mistakes import NO_MEMORY
from pig_core.game import hold, init, position_in, roll
from pig_core.players import Strategy, only_move
from pig_core.require import RuleError
from pig_core.rules import Position, Variant
from pig_core.work import Work

_MOVES = 800  # shared among the rule sets
_FEWEST_MOVES = 100  # under any one


def check_strategy(player: Strategy, variants: Sequence[Variant]) -> Work[list[str]]:
    """Returns the warnings about one that has no mistake."""
    chance, answers = random.Random(0), list[tuple[Position, bool]]()
    for variant in variants:
        moves = max(_FEWEST_MOVES, _MOVES // len(variants))
        answers += yield from _play(player, variant, moves, chance)
    # Ask again in another order, so that one with a memory or its own dice shows it.
    for position, rolls in chance.sample(answers, len(answers)):
        if ask_strategy(player, position) != rolls:
            error = RuleError(f"it gave one position two answers: {NO_MEMORY}")
            error.add_note(f"with {in_full(position)}")
            raise error
        yield 0.0
    return _hints(answers)


def _play(
    player: Strategy, variant: Variant, moves: int, chance: random.Random
) -> Work[list[tuple[Position, bool]]]:
    """Half of the moves are its own. The rest are by chance, to lead it to other positions."""
    game, answers = init(variant), []
    for move in range(moves):
        rolls = only_move(game)
        if rolls is None:
            position = position_in(game)
            rolls = ask_strategy(player, position)
            answers.append((position, rolls))
            if move >= moves // 2:
                rolls = not game.previous or chance.random() < 0.8
        game = roll(game, *variant.throw(chance)) if rolls else hold(game)
        if game.winner is not None:
            game = init(variant)
        yield 0.0
    return answers


def _hints(answers: list[tuple[Position, bool]]) -> list[str]:
    """For habits from other versions of the game. Under an ending, a pass can be right."""
    plain = [(position, rolls) for position, rolls in answers if not position.variant.ending]
    openings = [(position, rolls) for position, rolls in plain if position.previous is None]
    passes = [position for position, rolls in openings if not rolls]
    if not passes:
        return []
    if len(passes) == len(openings) and any(rolls for _, rolls in plain):
        return [
            "it never makes a first roll, yet rolls with points at stake. Here True means roll and"
            " False means hold, as in return position.turn_total < 20"
        ]
    return [
        f"it passes without rolling, as at {passes[0].score} against {passes[0].opponent_score}."
        " The first roll is not automatic here, so start with if position.rolls == 0: return True"
    ]
