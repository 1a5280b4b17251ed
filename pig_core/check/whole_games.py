"""Try a rule set's own hold and ending by playing games. The first mistake is raised."""

import random
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from pig_core.asking import ask_ending, ask_hold, blame
from pig_core.endings import Board, is_built_in
from pig_core.game import MAX_PLAYERS, Game, board_in, hold, init, position_in, roll
from pig_core.require import RuleError
from pig_core.rules import Variant
from pig_core.work import Work

_NO_MEMORY = (
    "a hold or an ending can't use random or a memory of its own, or else saves could not be"
    " replayed. Both are told the round, and ending=last_turn gives everyone a last turn"
)
_MOVES = 2000  # for each number of seats
_REPEATS = 300
_LONGEST_GAME = 1000  # moves


def check_hold_and_ending(variant: Variant) -> Work[None]:
    own_ending = variant.ending and not is_built_in(variant.ending)
    if not (variant.on_hold or own_ending):
        return
    for seats in 2, 3, MAX_PLAYERS:
        games = _Games(variant, seats)
        yield from games.play()
        if variant.on_hold:
            yield from _ask_again(variant.on_hold, partial(ask_hold, variant), games.holds)
        if variant.ending:
            yield from _ask_again(variant.ending, partial(ask_ending, variant), games.boards)
        if not games.has_a_winner:
            _require_a_way_to_end(games)


class _Games:
    """Random play, and what the hold and the ending answered along the way."""

    def __init__(self, variant: Variant, seats: int) -> None:
        self.variant, self.start = variant, init(variant, players=seats)
        self.holds: list[tuple[Any, object]] = []
        self.boards: list[tuple[Any, object]] = []
        self.has_a_winner = self.holds_score = self.rolls_score = False

    def play(self) -> Work[None]:
        dice, game, daring = random.Random(0), self.start, 0.75
        for move in range(1, _MOVES + 1):
            if game.must_roll or dice.random() < daring:
                before, game = game, roll(game, *self.variant.throw(dice))
                self.rolls_score |= max(game.scores) > max(before.scores)
            else:
                before, game = game, self.hold(game)
                self.holds_score |= max(game.scores) > max(before.scores)
            if self.variant.ending and game.winner is None and game.player != before.player:
                self.boards.append((board_in(game), ask_ending(self.variant, board_in(game))))
            self.has_a_winner |= game.winner is not None
            if game.winner is not None or move % _LONGEST_GAME == 0:
                game, daring = self.start, dice.choice([0.5, 0.75, 0.9])
            yield 0.0

    def hold(self, game: Game) -> Game:
        if self.variant.on_hold and game.turn_total:
            self.holds.append((position_in(game), ask_hold(self.variant, position_in(game))))
        return hold(game)


def _ask_again(
    function: Callable[..., object], ask: Callable[[Any], object], asked: list[tuple[Any, object]]
) -> Work[None]:
    """In another order, so that a function with a memory or its own dice shows it."""
    for case, before in random.Random(0).sample(asked, min(len(asked), _REPEATS)) + asked[:1]:
        now = ask(case)
        if now != before:
            what = f"it answered the same question with {before}, then with {now}: {_NO_MEMORY}"
            raise _mistake(what, function, repr(case))
        yield 0.0


def _require_a_way_to_end(games: _Games) -> None:
    """No game was won, but they may only have been too short. So look far ahead too."""
    variant, case = games.variant, f"{len(games.start.scores)} players"
    if variant.on_hold and games.holds and not (games.holds_score or games.rolls_score):
        raise _mistake("nobody can win, as no hold adds to a score", variant.on_hold, case)
    if variant.ending and not _ending_can_come(games.start):
        what = "the game can never end, as this never returns True while one player leads"
        raise _mistake(what, variant.ending, case)
    if variant.on_hold and not (variant.ending or games.rolls_score or _hold_can_win(games.start)):
        raise _mistake("nobody can win, as no hold reaches the target", variant.on_hold, case)


def _ending_can_come(start: Game) -> bool:
    seats, target = len(start.scores), start.target
    for top in 1, target, 2 * target, 10**9:
        for rest in 0, top - 1:
            for round in 2, 100, 1000, 10**9:
                for next in range(seats):
                    board = Board((top, *[rest] * (seats - 1)), next, round, target)
                    with suppress(Exception):  # no game may get there
                        if ask_ending(start.variant, board):
                            return True
    return False


def _hold_can_win(start: Game) -> bool:
    target, dice = start.target, next(start.variant.all_faces())
    for score in {0, target // 2, *range(max(0, target - 50), target)}:
        for total in 1, target - score, 2 * target, 100 * target:
            scores = score, *start.scores[1:]
            game = replace(start, scores=scores, turn_total=total, dice=dice, rolls=5)
            with suppress(Exception):  # no game may get there
                if hold(game).winner is not None:
                    return True
    return False


def _mistake(what: str, function: Callable[..., object], case: str) -> RuleError:
    error = RuleError(what)
    blame(error, function, "", case)
    return error
