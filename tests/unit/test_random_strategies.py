"""A fork's strategy may use `random`: the check accepts it, and only the solver refuses it."""

import random
from types import ModuleType

import pytest

from checking import checked
from pig_core.solver import Unsolvable
from pig_core.solver.solver import Solver
from solving import PLAIN, holds_at

RULE = '''
@variant("Mine", target=20)
def mine(roll):
    """Help."""
    return BUST if 1 in roll.faces else add(sum(roll.faces))
'''
# Each has the lines above a strategy, and the total at which that strategy holds.
WAYS = {
    "the module": ("import random", "random.randint(5, 15)"),
    "another name": ("import random as luck", "luck.randint(5, 15)"),
    "one function": ("from random import choice", "choice([5, 15])"),
    "its own generator": ("from random import Random\nrng = Random()", "rng.randint(5, 15)"),
    "a helper": ("def limit():\n    import random\n    return random.randint(5, 15)", "limit()"),
    "almost never": ("import random", "5 + (random.random() < 1e-12)"),
}


def text_of(above, limit):
    return f"{above}\n@strategy\ndef moody(position):\n    return position.turn_total < {limit}\n"


@pytest.mark.parametrize("way", WAYS)
def test_the_check_accepts_it(way):
    assert checked(RULE + text_of(*WAYS[way])) == []


@pytest.mark.parametrize("way", WAYS)
def test_it_gets_no_duel_and_no_picture(way):
    names = {"strategy": lambda function: function}
    exec(text_of(*WAYS[way]), names)
    solver = Solver(PLAIN, 10)
    with pytest.raises(Unsolvable, match="moody uses random"):
        solver.duel(None, names["moody"])
    with pytest.raises(Unsolvable, match="moody"):
        solver.hold_map(names["moody"], 1)


def test_a_helper_in_another_file_is_found_too():
    helpers = ModuleType("helpers")
    helpers.limit = lambda: random.randint(5, 15)
    with pytest.raises(Unsolvable, match="random"):
        Solver(PLAIN, 10).duel(lambda position: position.turn_total < helpers.limit(), None)


def test_its_neighbour_in_the_file_still_gets_a_figure():
    names = {"strategy": lambda function: function}
    exec(text_of("import random", "5"), names)
    solver = Solver(PLAIN, 10)
    assert solver.duel(names["moody"], None) == solver.duel(holds_at(5), None)


@pytest.mark.parametrize(
    ("above", "limit", "advice"),
    [
        ("", "random.randint(5, 15)", "import random"),
        ("calls = []", "(calls.append(1) or len(calls) % 20)", "two answers"),
    ],
    ids=["no import", "a memory"],
)
def test_what_is_still_a_mistake(above, limit, advice):
    (mistake,) = checked(RULE + text_of(above, limit))
    assert mistake.name == "moody"
    assert not mistake.is_warning
    assert advice in mistake.what
