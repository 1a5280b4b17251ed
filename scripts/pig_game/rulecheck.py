"""Try a rule set on the rolls that a game can reach, and word the first mistake."""

import _thread
import random
import threading
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from pig_core.rules import Faces, Outcome, Roll, RuleError, Variant
from pig_core.watched import WatchedRoll
from pig_game.common import Problem
from pig_game.mistakes import blame, describe, located

_LATER_ROLLS = 20_000  # tried after the first roll of a turn, if the rule looks back at all
_SAMPLE = 36  # falls of the dice tried at each later point, when there are more
_REPEATS = 1_000
_SECONDS = 10


@contextmanager
def explained(function: Callable[..., object], case: Callable[[], str]) -> Iterator[None]:
    """Turn whatever goes wrong in the editor's function into a Problem, an endless loop too."""
    alarm = threading.Timer(_SECONDS, _thread.interrupt_main)
    alarm.start()
    try:
        yield
    except BaseException as error:
        code = function.__code__
        file, line = blame(error) or (Path(code.co_filename), code.co_firstlineno)
        raise Problem(located(file, line, describe(error), function.__name__, case())) from None
    finally:
        alarm.cancel()


def check_rule(variant: Variant) -> None:
    probe = _Probe(variant)
    with explained(variant.rule, probe.case):
        probe.run()


class _Probe:
    def __init__(self, variant: Variant) -> None:
        self.variant = variant
        self.all_faces = list(variant.all_faces())
        self.random = random.Random(0)
        self.read: set[str] = set()
        self.roll: Roll = Roll(self.all_faces[0])
        self.answers: list[tuple[Roll, Outcome]] = []
        self.can_hold = False

    def case(self) -> str:
        roll = self.roll
        return f"with roll.faces={roll.faces}, roll.previous={roll.previous}, " + (
            f"roll.turn_total={roll.turn_total}"
        )

    def run(self) -> None:
        self.explore()
        # Ask again, last first, so that a rule with a memory or with dice of its own shows it.
        answers = self.random.sample(self.answers, min(len(self.answers), _REPEATS))
        for self.roll, before in answers * (_REPEATS // len(answers)):
            if (now := self.variant.judge(self.roll)) != before:
                raise RuleError(f"it answered the same roll with {before}, then with {now}")
        if not self.can_hold:
            self.roll, outcome = self.answers[-1]
            raise RuleError(
                "nobody can win, as no roll adds points and then lets the player hold"
                f" (this one gives {outcome})"
            )

    def explore(self) -> None:
        gains = self.ask(self.all_faces, None, 0)
        if not self.read:
            return
        budget = len(self.answers) + _LATER_ROLLS
        waiting = deque(self.random.sample(gains, min(len(gains), 400)))
        seen = set(waiting)
        known_faces: set[Faces] = set()
        known_totals: set[int] = set()
        while waiting and len(self.answers) < budget:
            previous, total = waiting.popleft()
            known_faces.add(previous)
            falls = self.all_faces
            if len(falls) > _SAMPLE:
                falls = [previous, falls[0], falls[-1], *self.random.sample(falls, _SAMPLE)]
            for point in self.ask(falls, previous, total):
                if point not in seen and (total < 2 * self.variant.target or not self.can_hold):
                    seen.add(point)
                    # New totals and new previous rolls go first; their combinations can wait.
                    if point[1] in known_totals and point[0] in known_faces:
                        waiting.append(point)
                    else:
                        waiting.appendleft(point)
                    known_totals.add(point[1])

    def ask(
        self, falls: list[Faces], previous: Faces | None, total: int
    ) -> list[tuple[Faces, int]]:
        """Return the points in the turn to which these rolls lead."""
        gains = []
        for faces in falls:
            self.roll = roll = WatchedRoll(faces, previous, total, self.read)
            outcome = self.variant.judge(roll)
            self.answers.append((roll, outcome))
            if outcome.points:
                self.can_hold |= not outcome.must_roll
                gains.append((faces, total + outcome.points))
        return gains
