"""The rule sets that come with the project: those of variants.py, and those of docs/cookbook.md."""

from functools import cache
from typing import NamedTuple
from unittest.mock import patch

import pig_core
from forks import code_blocks
from pig_core import VARIANTS
from pig_core.players import STRATEGIES

# A fork's own rule sets are left out, since a test can't know what to expect of them.
_IDS = """
classic two_sixes moving_target two_dice snake_eyes big_pig hot_doubles highway_pig truffle_hunt
hot_streak last_word skunk hog stop_or_go
""".split()  # noqa: SIM905
SHIPPED = {id: VARIANTS[id] for id in _IDS if id in VARIANTS}


class Cookbook(NamedTuple):
    source: str
    variants: dict
    strategies: dict


@cache
def cookbook():
    source = "\n\n".join(code_blocks("docs/cookbook.md"))
    with patch.dict(VARIANTS, clear=True), patch.dict(STRATEGIES, clear=True):
        exec(compile(source, "cookbook", "exec"), dict(vars(pig_core)))
        return Cookbook(source, dict(VARIANTS), dict(STRATEGIES))
