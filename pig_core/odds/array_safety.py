"""Decide whether it is safe to give a function stand-ins in place of the scores.

A stand-in is the solver's `ScoreArray`, or a formula of alike.py.

It is safe only if the function has no way to tell them from numbers. `type(score)`, `score is 0`
and a `try` can all tell, and so could code that we can't see into. So this reads the function's
bytecode, and that of its helpers, and calls it unsafe unless all that it uses is listed here. To
call a safe function unsafe costs only time.
"""

import dis
from itertools import pairwise
from types import FunctionType, ModuleType
from typing import Any

from pig_core.check.randomness import given_to, with_inner_code
from pig_core.rules import Add, EndTurn, add, end_turn

# These either treat a ScoreArray as they would a number, or raise an error. The workshop has a list
# like this for another reason, safety from strangers, so neither list should follow the other.
_BUILT_INS = """
abs all any bin bool chr dict divmod enumerate filter float frozenset int isinstance len list map
max min next ord pow print range repr reversed round set sorted str sum tuple zip
""".split()  # noqa: SIM905
_MODULES = "math", "collections", "itertools"
_DATA = int, bool, float, str, bytes, range, type(None), Add, EndTurn
_UNSAFE_STEPS = "PUSH_EXC_INFO", "IMPORT_NAME", "LOAD_BUILD_CLASS", "LOAD_NAME", "MATCH_CLASS"
# An attribute that starts with one of these leads to code that we have not seen.
_UNSAFE_ATTRIBUTES = "_", "rule", "on_hold", "ending", "buttons", "functions"


def unsafe_line(function: Any, seen: set[int] | None = None) -> int | None:
    """Return the first line that might tell a ScoreArray from a number, or None if none can.

    `seen` has the id of each helper and list that is already being looked at.
    """
    if type(function) is not FunctionType:
        return 0
    seen = seen or {id(function)}
    if not all(_is_safe(each, seen) for each in given_to(function)):
        return function.__code__.co_firstlineno
    for code in with_inner_code(function.__code__):
        for before, step in pairwise(dis.get_instructions(code)):
            if not _is_a_safe_step(before, step, function, seen):
                return (step.positions and step.positions.lineno) or code.co_firstlineno
    return None


def _is_a_safe_step(
    before: dis.Instruction, step: dis.Instruction, function: Any, seen: set[int]
) -> bool:
    """Return whether one bytecode instruction is safe, given the instruction before it."""
    name = step.argval
    if step.opname == "IS_OP":  # no number is None, True or False
        is_fixed = before.opname == "LOAD_CONST" and type(before.argval) in (bool, type(None))
        return (is_fixed or before.opname == "LOAD_COMMON_CONSTANT") and not step.is_jump_target
    if step.opname in ("LOAD_ATTR", "LOAD_METHOD"):
        return not name.startswith(_UNSAFE_ATTRIBUTES)
    if step.opname != "LOAD_GLOBAL":
        return step.opname not in _UNSAFE_STEPS
    if name in function.__globals__:
        return _is_safe(function.__globals__[name], seen)
    # The workshop adds guards of its own to a text, under names that are no identifiers.
    if name in _BUILT_INS or not name.isidentifier():
        return True
    return _is_safe(function.__builtins__.get(name), seen)


def _is_safe(thing: Any, seen: set[int]) -> bool:
    """Return whether a value that the function uses, such as a helper or a list, is safe."""
    if type(thing) in _DATA or thing is add or thing is end_turn or id(thing) in seen:
        return True
    seen.add(id(thing))
    if type(thing) in (tuple, list, set, frozenset, dict):
        parts = [*thing, *thing.values()] if type(thing) is dict else thing
        return all(_is_safe(each, seen) for each in parts)
    if type(thing) is FunctionType:
        return unsafe_line(thing, seen) is None
    if type(thing) is ModuleType:
        return thing.__name__ in _MODULES
    return callable(thing) and getattr(thing, "__module__", "") in _MODULES
