"""Run the check on a text, as if it were a fork's whole file."""

import ast
from unittest.mock import patch

import pig_core
from pig_core import VARIANTS
from pig_core.check.checker import check
from pig_core.check.mistakes import explain
from pig_core.players import STRATEGIES


def checked(source):
    with patch.dict(VARIANTS, clear=True), patch.dict(STRATEGIES, clear=True):
        exec(compile(source, "mine.py", "exec"), dict(vars(pig_core)))
        return check({"mine.py": ast.parse(source)}, VARIANTS.values(), STRATEGIES.values())


def refusal(source):
    """Return the text's first mistake, as the build words it."""
    try:
        return checked(source)[0].worded(source)
    except Exception as error:  # it did not even load
        return explain(error, file="mine.py").worded(source)
