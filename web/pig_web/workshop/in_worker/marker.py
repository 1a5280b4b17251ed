"""Check and rank a class's hand-ins, in the worker. Each runs in a sandbox of its own."""

import re
from collections.abc import Callable
from functools import cached_property

from pig_core.check.checker import check
from pig_core.check.mistakes import Mistake
from pig_core.odds.limits import IN_PAGE, Unsolvable
from pig_core.odds.ranking import Standing
from pig_core.players import STRATEGIES, Strategy
from pig_core.rules import Variant
from pig_core.solver.solver import Solver
from pig_web.workshop.findings import in_short
from pig_web.workshop.in_worker.standing import standing_of
from pig_web.workshop.parsing import FILE, rule_set_names, strategy_names
from pig_web.workshop.sandbox import Sandbox, run

_IGNORED = "its rule set is ignored, as the Rules menu chooses for the whole class"
_NO_FUNCTION = "it has no function: it should start with @strategy, and then def name(position):"
_UNMARKED = "it has no @strategy: type that on a line of its own, above its def"


class Marker:
    """Answers the questions of hand_ins/marking.py, under the rule set that the teacher chose."""

    def __init__(self, variant: Variant) -> None:
        self.progress: Callable[[float], object] = lambda done: None
        self._variant = variant

    def standings(self, text: str) -> list[Standing]:
        """Return a standing for each strategy in a hand-in, or one that says why there is none."""
        box = Sandbox(text)
        box.load()
        found = check({FILE: box.tree}, (), box.strategies.values(), [self._variant])
        rule_sets = rule_set_names(box.text)
        found = sorted(each for each in box.mistakes + found if each.name not in rule_sets)
        mistakes = [each for each in found if not each.is_warning]
        names = list(dict.fromkeys([*box.strategies, *strategy_names(box.text)]))
        rows = []
        for name in names:
            # A mistake outside the other strategies may have changed this one, too.
            if own := [each for each in mistakes if each.name == name or each.name not in names]:
                rows.append(Standing(name, trouble=in_short(own[0])))
            else:
                rows.append(self._rank(name, box.strategies.get(name), found))
        rows = rows or [Standing("", trouble=_why_no_strategy(text, mistakes))]
        if rule_sets:
            rows = [
                row._replace(hint="; ".join(filter(None, [_IGNORED, row.hint]))) for row in rows
            ]
        return rows

    def meeting(self, first: tuple[str, str], second: tuple[str, str]) -> tuple[float, float]:
        return self._solver.duel(_player(*first), _player(*second))

    def _rank(self, name: str, player: Strategy | None, found: list[Mistake]) -> Standing:
        if not player:
            return Standing(name, trouble="it never becomes a strategy: put it at the left edge")
        if self._why_unsolved:
            return Standing(name, trouble=self._why_unsolved)
        return standing_of(name, player, self._solver, found)[0]

    @cached_property
    def _why_unsolved(self) -> str:
        """Why the rule set has no perfect play to rank against, or "" if it has."""
        try:
            self._solver.solution()
        except Unsolvable as why:
            return f"there is no figure, as the rule set can't be solved here: {why}"
        return ""

    @cached_property
    def _solver(self) -> Solver:
        solver = Solver(self._variant, self._variant.target, IN_PAGE)
        solver.progress = lambda done: self.progress(done)
        return solver


def _player(text: str, name: str) -> Strategy | None:
    """Return a hand-in's strategy or a shipped one, or None for perfect play."""
    return run(text).strategies[name] if text else STRATEGIES.get(name)


def _why_no_strategy(text: str, mistakes: list[Mistake]) -> str:
    if not text.strip():
        return "it is empty"
    if not re.search(r"(?im)^\W*(def\b|@)", text):
        return _NO_FUNCTION
    if mistakes:
        return in_short(mistakes[0])
    return "it has no strategy" if rule_set_names(text) else _UNMARKED
