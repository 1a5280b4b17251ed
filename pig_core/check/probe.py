"""Try a rule on what a game can reach. The first mistake is raised."""

import random
from collections import deque
from dataclasses import fields
from functools import partial
from typing import NamedTuple

from pig_core.asking import ask_rule, in_full
from pig_core.check.mistakes import NO_RANDOM
from pig_core.game import MAX_PLAYERS, Game, after, hold, init, roll, roll_in
from pig_core.require import RuleError
from pig_core.rules import Add, Faces, Outcome, Roll, Variant
from pig_core.watched import Watcher, from_fields
from pig_core.work import Work

_LATER_ROLLS = 20_000  # tried after the first roll of a game, if the rule reads more than the faces
_SAMPLE = 36  # rolls tried at each later point, when there are more
_REPEATS = 1_000
_USUAL_FIELDS = 10  # of a Roll


class _Tried(NamedTuple):
    game: Game
    faces: Faces
    outcome: Outcome


class NobodyWins(RuleError):
    """It says that something is wrong, but not where."""


def _mistake(what: str, case: object, kind: type[RuleError] = RuleError) -> RuleError:
    error = kind(what)
    error.add_note(f"with {case}")
    return error


def check_rule(variant: Variant) -> Work[list[str]]:
    """Returns the warnings about a rule that has no mistake."""
    return _Probe(variant).run()


class _Probe:
    def __init__(self, variant: Variant) -> None:
        self.variant = variant
        self.all_faces = list(variant.all_faces())
        self.random = random.Random(0)
        self.rule = Watcher(partial(ask_rule, variant))
        self.tried: list[_Tried] = []
        self.can_score = self.can_end = False

    def run(self) -> Work[list[str]]:
        first_rolls = yield from self.ask(init(self.variant), self.all_faces)
        if not self.rule.ever_read <= {"faces", "target"}:
            yield from self.explore_a_turn(first_rolls)
        if self.rule.ever_read - {"faces", "target", "previous", "turn_total", "rolls", "memory"}:
            yield from self.play_games(2)
        if "others" in self.rule.ever_read:
            for seats in 3, MAX_PLAYERS:
                yield from self.play_games(seats)
        # Ask again in another order, so that a rule with a memory or its own dice shows it.
        again = self.random.sample(self.tried, min(len(self.tried), _REPEATS))
        for game, faces, before in again * (_REPEATS // len(again)):
            asked = roll_in(game, faces)
            if (now := ask_rule(self.variant, asked)) != before:
                what = f"it answered the same roll with {before}, then with {now}"
                raise _mistake(f"{what}: {NO_RANDOM}", in_full(asked))
            yield 0.0
        if not self.can_score:
            game, faces, outcome = self.tried[-1]
            why = "no roll adds points and then lets the player hold"
            what = f"nobody can win, as {why} (this one gives {outcome})"
            raise _mistake(what, in_full(roll_in(game, faces)), NobodyWins)
        return [] if self.can_end else ["no roll ends the turn, so whoever starts always wins"]

    def explore_a_turn(self, first_rolls: list[_Tried]) -> Work[None]:
        budget = len(self.tried) + _LATER_ROLLS
        waiting = deque(self.random.sample(first_rolls, min(len(first_rolls), 400)))
        seen: set[object] = set()
        known: set[tuple[str, object]] = set()
        while waiting and len(self.tried) < budget:
            game = after(*waiting.popleft())
            for tried in (yield from self.ask(game, self.some_rolls(game))):
                parts = self.parts(*tried)
                far = game.turn_total >= 2 * self.variant.target and self.can_score
                if parts not in seen and not far:
                    seen.add(parts)
                    # New totals and new previous rolls go first; their combinations can wait.
                    if known.issuperset(parts):
                        waiting.append(tried)
                    else:
                        waiting.appendleft(tried)
                    known.update(parts)

    def parts(self, game: Game, faces: Faces, outcome: Outcome) -> tuple[tuple[str, object], ...]:
        """The point in the turn to which a roll leads, as far as the rule can tell."""
        assert isinstance(outcome, Add)
        total = max(0, game.turn_total + outcome.points)
        point = {"previous": faces, "rolls": game.rolls, "memory": outcome.memory}
        return ("total", total), *(item for item in point.items() if item[0] in self.rule.ever_read)

    def play_games(self, seats: int) -> Work[None]:
        """Play whole games, so that the rule meets other scores."""
        start = init(self.variant, players=seats)
        game, budget = start, len(self.tried) + _LATER_ROLLS // 2
        while len(self.tried) < budget:
            yield from self.ask(game, self.some_rolls(game))
            if not game.must_roll and self.random.random() < 0.25:
                game = hold(game)
            else:
                game = roll(game, *self.variant.throw(self.random))
            game = game if game.winner is None else start

    def some_rolls(self, game: Game) -> list[Faces]:
        every = self.all_faces
        if len(every) <= _SAMPLE:
            return every
        return [game.previous or every[1], every[0], every[-1], *self.random.sample(every, _SAMPLE)]

    def ask(self, game: Game, rolls: list[Faces]) -> Work[list[_Tried]]:
        """Try these rolls, and return those that keep the turn."""
        seen, going_on = vars(roll_in(game, rolls[0])), []
        has_added_fields = len(fields(Roll)) > _USUAL_FIELDS
        for at in range(0, len(rolls), 16):
            batch = rolls[at : at + 16]
            if has_added_fields:  # a fork's field may depend on the faces
                cases = [roll_in(game, faces) for faces in batch]
            else:
                cases = [from_fields(Roll, seen | {"faces": faces}) for faces in batch]
            for faces, outcome in zip(batch, self.rule.ask_each(cases), strict=True):
                self.tried.append(_Tried(game, faces, outcome))
                if isinstance(outcome, Add):
                    going_on.append(self.tried[-1])
                    self.can_score |= game.turn_total + outcome.points > 0 and not outcome.must_roll
                else:
                    self.can_end = True
                    self.can_score |= max(outcome.scores_after(0, 0)) > 0
            yield 0.0
        return going_on
