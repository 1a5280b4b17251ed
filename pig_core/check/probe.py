"""Try a rule or a strategy on what a game can reach. The first mistake is raised."""

import random
from collections import deque
from collections.abc import Iterable

from pig_core.game import Game, hold, init, roll, roll_in
from pig_core.players import Strategy, ask, only_move, position_in
from pig_core.rules import Faces, Outcome, Roll, RuleError, Variant
from pig_core.watched import Watcher

_LATER_ROLLS = 20_000  # tried after the first roll of a turn, if the rule looks back at all
_SAMPLE = 36  # falls of the dice tried at each later point, when there are more
_REPEATS = 1_000
_MOVES = 200


def _mistake(what: str, case: object) -> RuleError:
    error = RuleError(what)
    error.add_note(f"with {case}")
    return error


def check_rule(variant: Variant) -> None:
    _Probe(variant).run()


def check_strategy(player: Strategy, variants: Iterable[Variant]) -> None:
    """Have it play itself for a while under each rule set."""
    dice = random.Random(0)
    for variant in variants:
        game = init(variant)
        for _ in range(_MOVES):
            rolls = only_move(game)
            if rolls is None:
                position = position_in(game)
                rolls = ask(player, position)
                if ask(player, position) != rolls:
                    raise _mistake("it gave one position two answers", position)
            faces = dice.choices(range(1, variant.sides + 1), k=variant.dice)
            game = roll(game, *faces) if rolls else hold(game)
            if game.winner is not None:
                game = init(variant)


class _Probe:
    def __init__(self, variant: Variant) -> None:
        self.variant = variant
        self.all_faces = list(variant.all_faces())
        self.random = random.Random(0)
        self.rule = Watcher(variant.judge)
        self.answers: list[tuple[Roll, Outcome]] = []
        self.can_hold = False

    def run(self) -> None:
        self.explore()
        # Ask again in another order, so that a rule with a memory or its own dice shows it.
        answers = self.random.sample(self.answers, min(len(self.answers), _REPEATS))
        for asked, before in answers * (_REPEATS // len(answers)):
            if (now := self.variant.judge(asked)) != before:
                raise _mistake(f"it answered the same roll with {before}, then with {now}", asked)
        if not self.can_hold:
            asked, outcome = self.answers[-1]
            why = "no roll adds points and then lets the player hold"
            raise _mistake(f"nobody can win, as {why} (this one gives {outcome})", asked)

    def explore(self) -> None:
        gains = self.ask(self.all_faces, None, 0)
        if self.rule.ever_read <= {"faces"}:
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
        game = Game(self.variant, self.variant.target, turn_total=total, dice=previous or ())
        for faces in falls:
            asked = roll_in(game, faces)
            outcome = self.rule.ask(asked)
            self.answers.append((asked, outcome))
            if outcome.points:
                self.can_hold |= not outcome.must_roll
                gains.append((faces, total + outcome.points))
        return gains
