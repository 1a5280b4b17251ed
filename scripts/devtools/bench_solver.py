"""Measure the solver outside the browser, against a plain loop that shows the machine's speed."""

import re
from dataclasses import replace
from functools import partial
from statistics import median
from unittest.mock import patch

import pig_core
from devtools.bench_native import Rows, seconds
from pig_core import BUST, VARIANTS, Outcome, Roll, add, last_turn
from pig_core.rules import Variant
from pig_core.solver import solve
from pig_game.project import ROOT


def _cookbook() -> dict[str, Variant]:
    blocks = re.findall(r"(?s)```python\n(.*?)```", (ROOT / "docs/cookbook.md").read_text("utf-8"))
    with patch.dict(VARIANTS, clear=True):
        exec("\n".join(blocks), dict(vars(pig_core)))
        return dict(VARIANTS)


def _says_the_round(roll: Roll) -> Outcome:
    return BUST if 1 in roll.faces else add(sum(roll.faces), say=f"Round {roll.round}")


def _says_both_scores(roll: Roll) -> Outcome:
    if 1 in roll.faces:
        return BUST
    return add(sum(roll.faces), say=f"{roll.score} to {roll.opponent_score}")


def solver() -> Rows:
    """Yield a row for each of some rule sets, with the time that it takes to solve."""
    variants = VARIANTS | _cookbook()
    games = {
        f"`{name}`": variants[name]
        for name in ("classic", "penalty", "two_sixes", "highway_pig", "skunk")
    }
    for name in "bumper", "penalty":
        games[f"`{name}` with a last turn"] = replace(variants[name], ending=last_turn)
    games["`classic`, saying the round"] = Variant(_says_the_round, "Round")
    games["`classic`, saying both scores"] = Variant(_says_both_scores, "Scores")
    wins = [[[0.0] * (100 - mine) for _ in range(100)] for mine in range(100)]
    for name, variant in games.items():
        sweeping, solving = partial(_textbook_sweep, wins), partial(solve, variant)
        times = [(seconds(sweeping), seconds(solving)) for _ in range(3)]
        sweep, took = map(median, zip(*times, strict=True))
        yield (
            f"solving {name}, against one textbook sweep",
            f"{took / sweep:.2f}× ({took:.2f} s)",
            "",
        )


def _textbook_sweep(wins: list[list[list[float]]]) -> float:
    """Make one pass of value iteration over Classic's 505,000 states, in nested lists."""
    change = 0.0
    for mine in range(100):
        for theirs in range(100):
            turn, opponent, need = wins[mine][theirs], wins[theirs], 100 - mine
            for total in range(need):
                rolling = 1 - opponent[mine][0]
                for face in range(2, 7):
                    rolling += turn[total + face] if total + face < need else 1.0
                value = max(rolling / 6, 1 - opponent[mine + total][0])
                change = max(change, abs(value - turn[total]))
                turn[total] = value
    return change
