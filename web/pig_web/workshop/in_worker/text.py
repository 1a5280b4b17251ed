"""Check and solve a workshop text, in the worker."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import cached_property
from math import inf
from typing import TYPE_CHECKING, Any, TypeVar

from pig_core.asking import ask_rule
from pig_core.check.checker import check
from pig_core.check.mistakes import Mistake
from pig_core.dice import MOST_THROWS
from pig_core.endings import rounds_of
from pig_core.game import init, roll_in
from pig_core.lookahead import has_target
from pig_core.moves import has_holds
from pig_core.odds.limits import IN_PAGE
from pig_core.odds.ranking import Standing
from pig_core.players import STRATEGIES, Strategy
from pig_core.rules import VARIANTS, Add, Variant
from pig_web.game.catalogue import Defined
from pig_web.workshop.findings import (
    Findings,
    GameToTry,
    Picture,
    in_short,
    is_own,
    name_of,
    own_key,
)
from pig_web.workshop.in_worker.for_a_fork import for_a_fork
from pig_web.workshop.in_worker.standing import standing_of
from pig_web.workshop.parsing import FILE, strategy_names
from pig_web.workshop.sandbox import Sandbox, run

if TYPE_CHECKING:  # the check needs no numpy
    from pig_core.solver.solver import Solver

T = TypeVar("T")

_LONGER = 50, 100, 200


class Text:
    """One text. Each public method answers one of the questions that trial.py asks about it."""

    def __init__(self, text: str, game_to_try: tuple[Any, ...]) -> None:
        self.progress: Callable[[float], object] = lambda done: None
        self._game_to_try = GameToTry(*game_to_try)
        self._box = box = Sandbox(text.rstrip() + "\n")
        box.load()
        originals = run(self._game_to_try.examples).variants.values()
        found = check({FILE: box.tree}, box.variants.values(), (), originals=originals)
        # The game's own rule sets are only for trying strategies under.
        own = _without(box.variants, found)
        self._variants = own if own and not box.strategies else own | VARIANTS
        usual = [] if own else [self._game_to_try.usual, "classic"]
        choices = [self._game_to_try.rule_set, *usual, *self._variants]
        self._chosen = next(key for key in choices if key in self._variants)
        variant = self._variants[self._chosen]
        self._variant = replace(variant, target=self._game_to_try.target or variant.target)
        found += check({}, (), _without(box.strategies, found).values(), [self._variant])
        self._strategies, self._found = _without(box.strategies, found), found
        self._printed = list(box.printed)

    def findings(self) -> Findings:
        """Check the text, and say what it defines and what is wrong with it."""
        box, variant = self._box, self._variant
        written = strategy_names(box.text)
        unranked = [each for each in box.mistakes if each.name in written]
        for name in box.strategies.keys() - map(name_of, self._strategies):
            unranked.append(min(m for m in self._found if m.name == name and not m.is_warning))
        mistakes = sorted({*box.mistakes, *self._found}, key=lambda each: (each.is_warning, each))
        titles = {
            key: f"{each.title} (this text)" if is_own(key) else each.title
            for key, each in self._variants.items()
        }
        return Findings(
            source=box.source,
            mistakes=mistakes,
            printed=self._printed,
            defines_anything=bool(box.variants or box.strategies),
            titles=titles,
            chosen=self._chosen,
            target=variant.target,
            has_target=has_target(variant),
            is_its_own_target=variant.target == self._variants[self._chosen].target,
            strategies=list(self._strategies),
            unranked=[Standing(each.name, trouble=in_short(each)) for each in sorted(unranked)],
            for_a_fork=for_a_fork(box, Defined(VARIANTS, STRATEGIES)),
        )

    def mistakes_in_a_fork(self) -> list[Mistake]:
        """Try each strategy under every rule set, as a fork's build does, and return warnings."""
        every = VARIANTS | self._variants
        return [
            mistake._replace(is_warning=True, what=f"under other rules, {mistake.what}")
            for mistake in check({}, (), self._strategies.values(), every.values())
            if mistake.file == FILE and not mistake.is_warning
        ]

    def first_roll_ends(self) -> float | None:
        """Return the chance that a first roll ends the turn, unless there is no one such figure."""
        variant, start, die = self._variant, init(self._variant), self._variant.die
        is_too_many = die.number_of_throws(variant.dice) > MOST_THROWS
        if variant.choice_of_dice or is_too_many or not has_holds(variant):
            return None
        throws = die.all_throws(variant.dice)
        ending = (f for f in throws if not isinstance(ask_rule(variant, roll_in(start, f)), Add))
        return sum(map(die.ways_to_throw, ending)) / die.ways_in_all(variant.dice)

    def solution(self) -> tuple[float, bytes]:
        solution = self._solver().solution()
        return solution.first_player_wins, solution.stored.packed

    def standing(self, key: str) -> tuple[Standing, list[Mistake]]:
        """Rank a strategy against perfect play, and return any mistake that only this shows."""
        return standing_of(name_of(key), self._strategies[key], self._solver(), self._found)

    def meeting(self, first: str, second: str) -> tuple[float, float]:
        return self._solver().duel(self._player(first), self._player(second))

    def picture(self, key: str) -> Picture:
        """Draw when this strategy holds, or else when perfect play does. For Hog, draw the dice."""
        from pig_web.workshop.in_worker import picture  # which needs numpy

        count, player = rounds_of(self._variant.ending), self._player(key)
        perfect = self._solver().hold_map(None, count or 1)
        holds = self._solver().hold_map(player, count or 1) if player else perfect
        who = "for the first player" if self._variant.ending else ""
        when = "in round 1" if holds.depends_on_the_round or perfect.depends_on_the_round else ""
        when = "in the last round" if count else when
        which = f" This is {', '.join(filter(None, [who, when]))}." if who or when else ""
        if not has_holds(self._variant):
            if not self._variant.choice_of_dice:
                return Picture(
                    0, b"", "There is nothing to choose, so there is nothing to draw.", [], []
                )
            return picture.of_the_dice(
                name_of(key) if player else "perfect play", holds, perfect, which
            )
        if self._variant.choice_of_dice or self._variant.buttons:
            which += " It does not show which way to roll is best."
        if not player:
            return picture.of_perfect_play(perfect, which)
        return picture.of_a_strategy(name_of(key), holds, perfect, which)

    def length(self) -> float:
        return self._solver().length()

    def longer_game(self) -> tuple[int, str]:
        """Find a target at which holding matters, or 0, and the text with that target in it."""
        for target in _LONGER:
            if target > self._variant.target and has_holds(self._variant):
                solution = self._new_solver(target).solution()
                if solution.threshold(init(self._variant, target)) != inf:
                    can_change = is_own(self._chosen) and not self._game_to_try.target
                    return target, self._with_target(target) if can_change else ""
        return 0, ""

    def _with_target(self, target: int) -> str:
        """Rewrite the text with another target, or return "" if its @variant line is not plain."""
        lines, name = self._box.source.splitlines(keepends=True), self._variant.id
        at = self._variant.rule.__code__.co_firstlineno - 1
        old, new = r",\s*target *= *\w+|,?\s*(?=\)\s*def )", f", target={target}"
        text = "".join(lines[:at]) + re.sub(old, new, "".join(lines[at:]), count=1)
        return text if getattr(run(text).variants.get(name), "target", 0) == target else ""

    def _player(self, key: str) -> Strategy | None:
        """Return the strategy with this key, or None for perfect play."""
        return self._strategies.get(key) or STRATEGIES.get(key)

    def _solver(self) -> "Solver":
        self._its_solver.progress = self.progress
        return self._its_solver

    @cached_property
    def _its_solver(self) -> "Solver":
        return self._new_solver(self._variant.target)

    def _new_solver(self, target: int) -> "Solver":
        from pig_core.solver.solver import Solver

        return Solver(self._variant, target, IN_PAGE)


def _without(defined: dict[str, T], mistakes: list[Mistake]) -> dict[str, T]:
    """Return those of the rule sets or strategies that have none of these mistakes, by key."""
    wrong = {mistake.name for mistake in mistakes if not mistake.is_warning}
    working = {}
    for name, each in defined.items():
        parts = each.functions if isinstance(each, Variant) else []
        if wrong.isdisjoint([name, *(part.__name__ for part in parts)]):
            working[own_key(name)] = each
    return working
