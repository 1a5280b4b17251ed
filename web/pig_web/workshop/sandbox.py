"""Run a workshop text with nothing in reach but arithmetic and the rules' own names."""

import __future__

import ast
import builtins
import copy
import math
import warnings
from collections.abc import Callable
from types import CodeType, FunctionType, ModuleType
from typing import Any

import pig_core
from pig_core import require
from pig_core.check import time_limit
from pig_core.check.mistakes import Mistake, explain
from pig_core.check.reading import is_a_strategy
from pig_core.endings import is_built_in, rounds
from pig_core.players import Strategy, register_strategy
from pig_core.require import RuleError
from pig_core.rules import Variant, register_variant
from pig_web.game.catalogue import Defined
from pig_web.workshop import allowed, sizes
from pig_web.workshop.parsing import FILE, MAX_LENGTH, parse
from pig_web.workshop.tidying import tidied

_SECONDS = 1.0  # for any one call
_LINES_PRINTED = 20


def run(source: str) -> Defined:
    """Run a text, and return the rule sets and strategies that it defines."""
    box = Sandbox(source)
    box.load()
    return Defined(box.variants, box.strategies)


class Sandbox:
    """Runs a text, and keeps what it defines apart from the game's own rules and strategies."""

    def __init__(self, source: str) -> None:
        length = len(source.removesuffix("\n"))  # which the workshop adds to every text
        self.source, self.text = source, tidied(source) if length <= MAX_LENGTH else ""
        self.statements, self.mistakes = parse(self.text)
        if length > MAX_LENGTH:
            what = f"this has {length:,} characters, and the workshop takes {MAX_LENGTH:,}"
            self.mistakes.append(Mistake(FILE, 1, what))
        self.variants: dict[str, Variant] = {}
        self.strategies: dict[str, Strategy] = {}
        self.printed: list[str] = []
        self.tree = ast.Module([], [])  # the statements that ran
        self.names = self._names()
        self._is_loading = False

    def load(self) -> None:
        for statement in self.statements:
            self.run(statement)

    def run(self, statement: ast.stmt) -> None:
        """Run one statement. If it is refused or fails, note the mistake, so the next can run."""
        name = getattr(statement, "name", "")
        # An import belongs to no function, so its advice goes by what the text mostly has.
        is_mostly_strategies = self.source.count("@strategy") > self.source.count("@variant")
        is_for_a_strategy = is_a_strategy(statement) or (
            is_mostly_strategies and not _is_a_rule(statement)
        )
        if refusal := min(allowed.refusals(statement, is_for_a_strategy), default=None):
            self.mistakes.append(Mistake(FILE, *refusal, name))
            return
        try:
            self._is_loading = True
            _run(compiled(statement), self.names)
            self.tree.body.append(statement)
        except Exception as error:
            found = explain(error, file=FILE)
            first = [*getattr(statement, "decorator_list", ()), statement][0]
            line = found.line if found.line > 1 else first.lineno
            self.mistakes.append(found._replace(line=line, name=name))
        self._is_loading = False

    def _names(self) -> dict[str, Any]:
        """Make the only names that a text can reach."""
        maths = {name: getattr(math, name) for name in allowed.MATH}
        ours = {name: getattr(pig_core, name) for name in allowed.OURS}
        ours |= self._decorators()
        modules = {"math": ModuleType("math"), "pig_core": ModuleType("pig_core")}
        vars(modules["math"]).update(maths)
        vars(modules["pig_core"]).update(ours)
        given = {name: getattr(builtins, name) for name in allowed.BUILT_INS}
        given |= sizes.CHECKED_BUILT_INS | sizes.HELPERS | ours
        given |= {"print": self._printer(), "math": modules["math"]}
        given["__import__"] = lambda name, *_: modules[name.partition(".")[0]]
        return {"__builtins__": given, time_limit.SECONDS: _SECONDS}

    def _decorators(self) -> dict[str, Callable[..., Any]]:
        """Make this sandbox's own @variant and @strategy, which register here and nowhere else."""

        def variant(
            title: Any = None, dice: Any = 1, sides: Any = 6, target: Any = 100, **more: Any
        ) -> Callable[[Any], Any]:
            buttons = dict(require.buttons(more.get("buttons")))
            for function in more.get("on_hold"), more.get("ending"), *buttons.values():
                if callable(function) and function is not rounds and not is_built_in(function):
                    self._own(function)
            register = register_variant(self.variants, title, dice, sides, target, **more)
            return sizes.known_as("variant", lambda rule: register(self._own(rule)))

        def strategy(function: Any = None) -> Strategy:
            if callable(function):  # for anything else, registering has the better message
                self._own(function)
            return register_strategy(self.strategies, function)

        return {
            "variant": sizes.known_as("variant", variant),
            "strategy": sizes.known_as("strategy", strategy),
        }

    def _own(self, function: Any) -> Any:
        """Return a function if this text may register it, or else raise RuleError."""
        if type(function) is not FunctionType or function.__code__.co_filename != FILE:
            raise RuleError("only a function written here can be part of a rule set, or a strategy")
        if not self._is_loading or len(self.variants) + len(self.strategies) >= 100:
            raise RuleError("a text can register up to 100 functions, and only as it loads")
        return function

    def _printer(self) -> Callable[..., None]:
        """Make a `print` that keeps the first few lines, for the workshop to show."""

        def note(
            *values: object, sep: str | None = " ", end: object = "", flush: object = 0
        ) -> None:
            if len(self.printed) < _LINES_PRINTED:
                between = " " if sep is None else str(sep)[:20]
                line = between.join(str(value)[:300] for value in values[:20])[:300]
                if line not in self.printed:  # the check asks the same thing many times
                    self.printed.append(line)

        return sizes.known_as("print", note)


def compiled(statement: ast.stmt) -> CodeType:
    """Compile a statement with checks on size added. Its annotations are never evaluated."""
    module = sizes.AddSizeChecks().visit(ast.Module([copy.deepcopy(statement)], []))
    flags = __future__.annotations.compiler_flag
    with warnings.catch_warnings(action="ignore"):
        code: CodeType = compile(ast.fix_missing_locations(module), FILE, "exec", flags)
    return code


def _is_a_rule(statement: ast.stmt) -> bool:
    return bool(getattr(statement, "decorator_list", None)) and not is_a_strategy(statement)


def _run(code: CodeType, names: dict[str, Any]) -> None:
    exec(code, names)


time_limit.CALLERS.add(_run.__code__)
