"""Try a rule set or a strategy by playing games with seeded dice. The first mistake is raised."""

import random
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache
from itertools import product
from typing import Any, NamedTuple

from pig_core.asking import ask_ending, ask_hold, ask_rule, ask_strategy, blame
from pig_core.check.mistakes import NO_MEMORY, NO_RANDOM, explain
from pig_core.check.randomness import uses_random
from pig_core.dice import MOST_UNSORTED, Faces
from pig_core.endings import Board, is_built_in
from pig_core.game import MAX_PLAYERS, Game, after, board_in, hold, init, position_in, roll, roll_in
from pig_core.moves import has_holds, may_hold, sensible_moves, ways_to_roll
from pig_core.players import Strategy
from pig_core.recorder import Recorder
from pig_core.require import RuleError, Unlocated
from pig_core.rules import HOLD, Add, EndTurn, Move, Outcome, Position, Variant

_CALLS = 12_000  # how often a rule that reads more than the faces is called, at two seats
_MOVES = 2_000  # at most, for each number of seats
_SAMPLE = 36  # rolls tried at each move, when there are more
_MOST_OF_MANY = 3_003  # throws tried, in a game of many dice. Ten ordinary dice have no more.
_STRATEGY_MOVES = 800  # shared among the rule sets, but at least 100 for each
_LONGEST_LUCK = 200  # rolls in one lucky turn
_REPEATS = 1_000  # questions that are asked a second time
_NO_MEMORY_IN_A_HOLD = (
    "a hold or an ending can't use random or a memory of its own, or else saves could not be"
    " replayed. Both are told the round, and ending=last_turn gives everyone a last turn"
)


class _Asked(NamedTuple):
    """One question that was put to someone's function, and its answer."""

    ask: Callable[..., Any]
    owner: Any  # the rule set, or the strategy
    case: Any
    answer: Any
    button: tuple[str, ...] = ()  # its label, if the question was for a button


def try_rule_set(variant: Variant) -> list[str]:
    """Play a rule set, and raise its first mistake. If it has none, return any warnings."""
    recorder, games = Recorder(), _TrialGames(variant)
    buttons = tuple((label, recorder.watched(function)) for label, function in variant.buttons)
    games.try_every_throw(replace(variant, rule=recorder.watched(variant.rule), buttons=buttons))
    has_own_functions = variant.on_hold or (variant.ending and not is_built_in(variant.ending))
    rolls = min(games.most_throws, _SAMPLE) if recorder.read - {"faces"} else 0
    moves = min(_MOVES, _CALLS // rolls) if rolls else _MOVES if has_own_functions else 0
    games.play(2, moves, rolls)
    for seats in (3, MAX_PLAYERS) if moves else ():
        games.play(seats, moves // 4, rolls)
    games.ask_again()
    games.require_a_way_to_win()
    if not (games.can_add or variant.ending or recorder.read - {"faces"}):
        games.require_a_winning_roll()
    return [] if games.can_end else ["no roll ends the turn, so whoever starts always wins"]


def plays_like(variant: Variant, other: Variant) -> bool:
    """Return whether two rule sets have the same dice, and rules that agree in a few games."""
    if (variant.dice_counts, variant.die) != (other.dice_counts, other.die):
        return False
    games = _TrialGames(variant)
    with suppress(Exception):
        games.play(2, _MOVES // 2, min(variant.die.number_of_throws(variant.dice), 6))
        rolls = (each for each in games.asked if each.ask is ask_rule and not any(each.button))
        return all(ask_rule(other, each.case) == each.answer for each in rolls)
    return False


def try_strategy(player: Strategy, variants: Sequence[Variant]) -> list[str]:
    """Play a strategy under these rule sets, and raise its first mistake, or return warnings.

    The warnings are about habits that people bring from other versions of the game. A strategy
    that was written for a few dice, and fails only with many, also gets just a warning.
    """
    answers: list[tuple[Position, bool]] = []
    with_few_dice = [each for each in variants if max(each.dice_counts) <= MOST_UNSORTED]
    failures = []
    for variant in variants:
        games = _TrialGames(variant, player)
        try:
            games.play(2, max(100, _STRATEGY_MOVES // len(variants)), 0)
        except (ArithmeticError, LookupError, ValueError, Unlocated) as error:
            if variant in with_few_dice or not with_few_dice:
                raise
            mistake = explain(error, player)
            failures.append(f"in {variant.title} it fails on line {mistake.line}: {mistake.what}")
        if not uses_random(player):
            games.ask_again()
        if not variant.ending and has_holds(variant):  # under an ending, a pass can be right
            asked = (each for each in games.asked if each.owner is player)
            answers += [(each.case, each.answer != HOLD) for each in asked]
    openings = [(position, rolls) for position, rolls in answers if position.previous is None]
    passes = [position for position, rolls in openings if not rolls]
    if failures or not passes:
        return failures
    if len(passes) == len(openings) and any(rolls for _, rolls in answers):
        return [
            "it never makes a first roll, yet rolls with points at stake. Here True means roll and"
            " False means hold, as in return position.turn_total < 20"
        ]
    return [
        f"it passes without rolling, as at {passes[0].score} against {passes[0].opponent_score}."
        " The first roll is not automatic here, so start with if position.rolls == 0: return True"
    ]


class _TrialGames:
    """Plays games under one rule set, and notes every question and what the answers allow."""

    def __init__(self, variant: Variant, player: Strategy | None = None) -> None:
        self.variant, self.player, self.rng = variant, player, random.Random(0)
        self.throws_of = cache(self._throws_of)
        self.most_throws = 0  # of any way to roll that has been met
        self.asked: list[_Asked] = []
        # What the games have shown to be possible, so far.
        self.can_add = self.can_end = self.rolls_score = self.holds_score = False
        self.has_a_winner = False

    def try_every_throw(self, variant: Variant) -> None:
        """Try each throw of each way to roll, in the first game that is found to offer that way."""
        games, tried = [init(self.variant)], set[Move]()
        for game in games:  # the list grows as we go
            onward: dict[Outcome, Faces] = {}
            for move in [each for each in ways_to_roll(game) if each not in tried]:
                tried.add(move)
                self.most_throws = max(self.most_throws, len(self.throws_of(move.dice)))
                for faces in self.throws_of(move.dice):
                    if self.try_roll(game, faces, move.button, variant):
                        onward.setdefault(self.asked[-1].answer, faces)
            games += [after(game, faces, outcome) for outcome, faces in onward.items()]

    def play(self, seats: int, moves: int, rolls: int) -> None:
        """Make this many moves, and try `rolls` different rolls before each one.

        Now and then a turn is lucky: it gets only safe rolls, so that high totals are tried too.
        """
        variant = self.variant
        game = start = init(variant, players=seats)
        lucky_until = 2 * game.target
        for number in range(moves):
            wants_to_roll, ways = self.rng.random() < 0.8, ways_to_roll(game)
            count, button = self.rng.choice(ways) if len(ways) > 1 else ways[0]
            if self.player and len(sensible_moves(game)) > 1:
                its_move = self.ask(ask_strategy, self.player, position_in(game))
                if number % 100 < 50:  # obey it half the time, for variety
                    wants_to_roll = its_move != HOLD
                    count, button = its_move if its_move in ways else (count, button)
            some = self.some_rolls(game, count, rolls)
            safe = [faces for faces in some if self.try_roll(game, faces, button, variant)]
            is_short = game.turn_total < lucky_until and game.rolls < _LONGEST_LUCK
            if safe and lucky_until and (is_short or game.must_roll):
                game = roll(game, *self.rng.choice(safe), button=button)
            elif wants_to_roll or not may_hold(game):
                game = roll(game, *variant.die.throw(count, self.rng), button=button)
            else:
                game = self.hold(game)
            if not game.rolls:
                is_lucky = self.rng.random() < 0.05
                lucky_until = self.rng.randint(1, 2 * game.target) if is_lucky else 0
                if variant.ending and game.winner is None:
                    self.ask(ask_ending, variant, board_in(game))
            self.has_a_winner |= game.winner is not None
            game = game if game.winner is None else start

    def _throws_of(self, dice: int) -> list[Faces]:
        """List every throw of this many dice, or else a sample with each throw of all one face."""
        die = self.variant.die
        has_few_dice = max(dice, *self.variant.dice_counts) <= MOST_UNSORTED
        if has_few_dice or die.number_of_throws(dice) <= _MOST_OF_MANY:
            return list(die.all_throws(dice))
        sample = [die.throw(dice, self.rng) for _ in range(_MOST_OF_MANY)]
        return sorted(sample + [(face,) * dice for face in range(1, die.sides + 1)])

    def some_rolls(self, game: Game, dice: int, count: int) -> list[Faces]:
        """Choose about `count` throws of these dice, with a repeat, the lowest and the highest."""
        every = self.throws_of(dice) if count else []
        if count >= len(every):
            return every
        repeat = game.previous if game.previous and len(game.previous) == dice else every[1]
        return [repeat, every[0], every[-1], *self.rng.sample(every, count)]

    def try_roll(self, game: Game, faces: Faces, button: str, variant: Variant) -> bool:
        """Ask the rule about a roll without playing it, and return whether the turn goes on."""
        outcome = self.ask(ask_rule, variant, roll_in(game, faces), button)
        if isinstance(outcome, Add):
            self.can_add |= game.turn_total + outcome.points > 0 and not outcome.must_roll
            return True
        self.can_end = True
        self.rolls_score |= max(outcome.scores_after(0, 0)) > 0
        return False

    def hold(self, game: Game) -> Game:
        if self.variant.on_hold and game.turn_total:
            self.ask(ask_hold, self.variant, position_in(game))
        held = hold(game)
        self.holds_score |= max(held.scores) > max(game.scores)
        return held

    def ask(self, ask: Callable[..., Any], owner: Any, case: Any, *button: str) -> Any:
        self.asked.append(_Asked(ask, owner, case, ask(owner, case, *button), button))
        return self.asked[-1].answer

    def ask_again(self) -> None:
        """Repeat some questions in another order, to catch a function that changes its answer."""
        for kind in ask_rule, ask_hold, ask_ending, ask_strategy:
            asked = [each for each in self.asked if each.ask is kind]
            count = _REPEATS if kind is ask_rule else min(len(asked), _REPEATS)
            for each in self.rng.choices(asked, k=count) if asked else ():
                if (now := each.ask(each.owner, each.case, *each.button)) != each.answer:
                    raise self.two_answers(each, f"{each.answer}, then with {now}")

    def two_answers(self, asked: _Asked, answers: str) -> Exception:
        """Return the error for a function that has answered one question in two ways."""
        variant, ask, case = self.variant, asked.ask, asked.case
        if ask is ask_strategy:
            return _mistake(f"it gave one position two answers: {NO_MEMORY}", self.player, case)
        if ask is ask_rule:
            what = f"it answered the same roll with {answers}: {NO_RANDOM}"
            return _mistake(what, variant.rule_for("".join(asked.button)), case)
        what = f"it answered the same question with {answers}: {_NO_MEMORY_IN_A_HOLD}"
        return _mistake(what, variant.on_hold if ask is ask_hold else variant.ending, case)

    def require_a_winning_roll(self) -> None:
        """Raise an error unless some roll sets a score at the target, in a game with no adding."""
        ends = (each.answer for each in self.asked if isinstance(each.answer, EndTurn))
        if max(max(end.scores_after(0, 0)) for end in ends) < self.variant.target:
            what = "nobody can win, as end_turn(points) sets the score, and does not add to it:"
            raise _mistake(f"{what} write end_turn(roll.score + points)", self.variant.rule)

    def require_a_way_to_win(self) -> None:
        """Raise an error if nobody can ever win under this rule set.

        The trial games may only have been too short, so this also tries positions far ahead.
        """
        variant = self.variant
        if not (self.can_add or self.rolls_score):
            last = [each for each in self.asked if each.ask is ask_rule][-1]
            why = "no roll adds points and then lets the player hold"
            what = f"nobody can win, as {why} (this one gives {last.answer})"
            raise _mistake(what, variant.rule, last.case, Unlocated)
        if self.has_a_winner:
            return
        has_held = any(each.ask is ask_hold for each in self.asked)
        if has_held and not (self.holds_score or self.rolls_score):
            raise _mistake("nobody can win, as no hold adds to a score", variant.on_hold)
        if variant.ending and not _ending_can_come(variant):
            what = "the game can never end, as this never returns True while one player leads"
            raise _mistake(what, variant.ending)
        if variant.on_hold and not (variant.ending or self.rolls_score or _hold_can_win(variant)):
            raise _mistake("nobody can win, as no hold reaches the target", variant.on_hold)


def _ending_can_come(variant: Variant) -> bool:
    """Return whether the ending says "over" on any of some boards where one player leads."""
    for top in 1, variant.target, 2 * variant.target, 10**9:
        for rest, round, next in product((0, top - 1), (2, 100, 1000, 10**9), (0, 1)):
            with suppress(Exception):  # no game may get there
                if ask_ending(variant, Board((top, rest), next, round, variant.target)):
                    return True
    return False


def _hold_can_win(variant: Variant) -> bool:
    """Return whether the rule set's own hold wins from any of some likely positions."""
    target, start = variant.target, replace(init(variant), dice=(1,) * variant.dice, rolls=5)
    for score in {0, target // 2, *range(max(0, target - 50), target)}:
        for total in 1, target - score, 2 * target, 100 * target:
            with suppress(Exception):  # no game may get there
                if hold(replace(start, scores=(score, 0), turn_total=total)).winner == 0:
                    return True
    return False


def _mistake(what: str, function: Any, case: Any = None, kind: Any = RuleError) -> Exception:
    """Return an error that blames this function, and names the case if there is one."""
    error: Exception = kind(what)
    blame(error, function, case)
    return error
