"""Approximate chances, for games too large to solve.

The game is treated as a race between two noisy walks, whose pace comes from the rule's first roll.
Rolling is judged by trying the rule one roll ahead.
"""

import contextlib
import random
from math import sqrt, tanh

from pig_core.game import Game
from pig_core.rules import Faces, Outcome, Roll, Variant
from pig_core.solver.perfect import Chances

_SAMPLE = 216


class Estimate:
    exact = False

    def __init__(self, variant: Variant) -> None:
        self._variant = variant
        if variant.sides**variant.dice <= _SAMPLE:
            self._falls = list(variant.all_faces())
        else:  # every face of every die equally often, in shuffled combinations
            shuffle = random.Random(0).sample
            faces = list(range(1, variant.sides + 1)) * (_SAMPLE // variant.sides)
            dice = [shuffle(faces, len(faces)) for _ in range(variant.dice)]
            self._falls = list(zip(*dice, strict=True))
        outcomes = self._outcomes(None, 0)
        gains = [outcome.points for outcome in outcomes if outcome.points] or [1]
        survival = len(gains) / max(1, len(outcomes))
        # The best turn makes about this many rolls, and banks their points if it survives them.
        rolls = max(1, round(survival / max(1 - survival, 0.05)))
        points, banked = rolls * sum(gains) / len(gains), survival**rolls
        self._pace = banked * points
        self._spread = (1 - banked) / banked + 0.1  # a turn's variance, in turns squared

    def chances(self, game: Game) -> Chances:
        mine, theirs = game.scores[game.player], game.scores[game.opponent]
        held = mine + game.turn_total
        ahead = [
            self._ended(game.target, held + o.points if o.points else 0 if o.wipe else mine, theirs)
            for o in self._outcomes(game.previous, game.turn_total)
        ]
        hold = None if game.must_roll else self._ended(game.target, held, theirs)
        return Chances(sum(ahead) / max(1, len(ahead)), hold)

    def _ended(self, target: int, mine: int, theirs: int) -> float:
        if mine >= target:
            return 1.0
        my_turns, their_turns = (1 + (target - score) / self._pace for score in (mine, theirs))
        lead = (their_turns - my_turns - 0.5) / sqrt((my_turns + their_turns) * self._spread)
        return 0.5 + tanh(0.85 * lead) / 2  # close to the normal distribution

    def _outcomes(self, previous: Faces | None, total: int) -> list[Outcome]:
        outcomes = []
        for faces in self._falls:
            with contextlib.suppress(Exception):  # in play, a roll that raises is rolled again
                outcomes.append(self._variant.judge(Roll(faces, previous, total)))
        return outcomes
