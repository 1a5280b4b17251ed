"""What docs/cookbook.md defines."""

from functools import cache
from typing import NamedTuple
from unittest.mock import patch

import pig_core
from forks import code_blocks
from pig_core import VARIANTS
from pig_core.players import STRATEGIES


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
