"""A workshop text can compute, and can do nothing else."""

import copy
import json
import re

import pytest

from forks import ROOT, code_blocks
from pig_core import VARIANTS, Roll, add
from pig_core.players import STRATEGIES
from pig_game.watchdog import watchdog
from pig_web.workshop.passing_on import from_fragment, to_fragment
from pig_web.workshop.sandbox import Sandbox


def loaded(text):
    box = Sandbox(text)
    with watchdog():
        (box.load())
    return box


@pytest.mark.upstream  # a fork may use more of Python than the workshop does
@pytest.mark.parametrize(
    "file", ["pig_core/variants.py", "pig_core/strategies.py", "docs/cookbook.md", "README.md"]
)
def test_it_takes_what_a_fork_takes(file):
    text = (
        "\n".join(code_blocks(file)) if file.endswith(".md") else (ROOT / file).read_text("utf-8")
    )
    before = copy.copy(VARIANTS), copy.copy(STRATEGIES)
    box = loaded(text)
    assert box.mistakes == []
    assert box.variants or box.strategies
    assert before == (VARIANTS, STRATEGIES)


def test_it_takes_what_a_first_year_student_writes():
    box = loaded("""
import math
from math import sqrt as root
def helper(n: int, *rest, times=2) -> list[int]:
    total, seen = 0, {}
    for i in range(n):
        seen[i % 2] = seen.get(i % 2, 0) + 1
        seen[0] += 1
        while total < i:
            total += 1
    return [total * times, *rest] + sorted({x ** 2 for x in seen.values()}, key=lambda x: -x)
words = []
words.extend(str(n) for n in helper(4, 7))
match helper(2)[:1]:
    case [2 | -3 as two]:
        print(f"{', '.join(words)} {root(two * 8):.1f} {math.floor(math.pi)}", "%03d" % 7)
""")
    assert (box.mistakes, box.printed) == ([], ["6, 7, 36, 4 4.0 3 007"])


def test_it_takes_harmless_things():
    box = loaded("""
seen = {}
seen.update({1: "a "}, b=2)
print(f"{5:*>3}", seen[1].rstrip().zfill(2), "{} {x:.1f}".format(1, x=2), flush=True)
""")
    assert (box.mistakes, box.printed) == ([], ["**5 0a 1 2.0"])


@pytest.mark.parametrize(
    "slip",
    [
        "print(file=1)",
        "range(stop=1)",
        "sum()",
        "round()",
        "math.comb(k=1)",
        "math.count",
        "variant('a', 1, 6, 9, 9)",
        "variant('a')()",
        "strategy(1, 2)",
        "''.join(a=1)",
        "1 + print",
    ],
)
def test_no_message_names_our_insides(slip):
    (mistake,) = loaded(slip).mistakes
    assert not re.search(r"\b_[a-z]|Sandbox|locals|register|Namespace", mistake.what)


ATTEMPTS = {
    "x = '{:{0.__globals__}}'.format(add)": "no .format",
    "x = '{0[0]}'.format([1])": "no .format",
    "x = str.format('{0.__globals__}', add)": "too large",
    "x = '{:99999999}'.format(1)": "too large",
    "x = ''.center(10 ** 9)": "too large",
    "x = '%*d' % (10 ** 9, 1)": "too large",
    "import js": "can't import js",
    "from pyscript import document": "can't import pyscript.document",
    "import math.os": "can't import",
    "from pig_core import VARIANTS": "can't import",
    "from pig_core.rules import Variant": "can't import",
    "import pig_core": "can't import",
    "from . import rules": "can't import",
    "import random": "weights=",
    "__import__('js')": "two underscores",
    "x = __builtins__": "two underscores",
    "x = _＿builtins＿＿": "two underscores",
    "def __time_limit__(): pass": "two underscores",
    "x = add.__globals__": "no .__globals__",
    "x = ().__class__": "no .__class__",
    "x = (n for n in ()).gi_frame": "no .gi_frame",
    "x = Roll.mro()": "no .mro",
    "x = '{0.__globals__}'.format(add)": "no .format",
    "x = f'{add.__globals__}'": "no .__globals__",
    "x = lambda p: p.variant.rule": "no .rule",
    "math.pi = 3": "not changed",
    "BUST.points += 1": "not changed",
    "for BUST.points in [1]: pass": "not changed",
    "del BUST": "`del`",
    "class Mine(Roll): pass": "`class`",
    "match add:\n    case Roll(faces=f): pass": "this pattern",
    "try: pass\nfinally: pass": "`try`",
    "with add: pass": "`with`",
    "def f(): yield": "`yield`",
    "async def f(): pass": "does not run",
    "def f():\n    global x": "`global`",
    "@(lambda f: f.__code__)\ndef f(): pass": "no .__code__",
    "def f(x=eval('1')): pass": "no eval",
    "variant('Mine')(add)": "only a function written here",
    "strategy(print)": "only a function written here",
    **{
        f"{name}('1')": f"no {name}."
        for name in ["exec", "open", "getattr", "type", "vars", "globals", "iter", "compile"]
    },
    **dict.fromkeys(
        [
            "9 ** 9 ** 9",
            "pow(9, 10 ** 9)",
            "1 << 10 ** 9",
            "[0] * 10 ** 9",
            "10 ** 9 * 'a'",
            "sum(range(10 ** 30))",
            "f'{1:{10 ** 9}}'",
            "'%999999999d' % 1",
            "x = [9]; x[0] **= 10 ** 9",
            "x = 9\nwhile True: x *= x",
            "x = [1]\nwhile True: x += x",
            "x = [1]\nwhile True: x.extend(x)",
            "x = [1]\nwhile True: list.extend(x, x)",
            "x = [1]\nwhile True: x = [*x, *x]",
            "x = 'a'\nwhile True: x = f'{x}{x}'",
            "x = 'aa'\nwhile True: x = x.replace('a', x)",
            "x = 'aaa'\nwhile True: x = x.join(x)",
        ],
        "too large",
    ),
    "while True: pass": "never ends",
    "def f(): f()\nf()": "never ends",
    "(" * 5000 + ")" * 5000: "too many nested",
    "x = 1\n" * 4000: "takes 20,000",
    "x = 2 × 3": "'×' (U+00D7)",
    "x = \0": "U+0000",
}


@pytest.mark.parametrize("attempt", ATTEMPTS, ids=lambda text: json.dumps(text[:30]))
def test_an_attempt_is_refused_or_stopped(attempt):
    box = loaded(attempt)
    assert ATTEMPTS[attempt] in box.mistakes[0].what
    assert (box.variants, box.strategies, add.__name__) == ({}, {}, "add")


def test_a_mistake_costs_only_its_own_function():
    pupil = "@strategy\ndef {}(position):\n    return {}\n\n"
    answers = {"ann": "True", "bo": "(position.turn_total <", "cy": "position.total", "di": "False"}
    box = loaded("".join(pupil.format(*each) for each in answers.items()))
    assert list(box.strategies) == ["ann", "di"]
    assert [(each.name, each.line) for each in box.mistakes] == [("bo", 7), ("cy", 11)]
    assert "did you mean position.turn_total?" in box.mistakes[1].what


CLEAN = '''@variant("It's mine", labels=('a', 'b'), sides=2)
def mine(roll):
    """The turn’s “points”."""
    if roll.faces == (1,):
        return BUST  # it's over
    return add(5 - 2)
'''


@pytest.mark.parametrize(
    "pasted",
    [
        CLEAN.replace("\n", "\r\n"),
        "\ufeff" + CLEAN.replace("    ", "\t"),
        CLEAN.replace("    ", "\u00a0" * 4).replace("return ", "return\u00a0\u200b"),
        CLEAN.replace('("It\'s mine"', "(“It's mine”")
        .replace("'a', 'b'", "‘a’, ‘b’")
        .replace("-", "–"),
        CLEAN.replace('"""The', "“““The").replace('."""', ".”””"),
        f"Try this one:\n```python\n{CLEAN}```\nIt's fun!",
        "".join(f"   {line}" for line in CLEAN.splitlines(True)),
    ],
)
def test_pasted_text_works_as_if_clean(pasted):
    (mine,) = loaded(pasted).variants.values()
    assert (mine.title, mine.labels, mine.help) == ("It's mine", ("a", "b"), "The turn’s “points”.")
    assert mine.rule(Roll((2,))) == add(3)


def test_a_link_carries_any_text_and_a_released_one_still_opens():
    assert from_fragment(to_fragment(CLEAN)) == from_fragment(to_fragment(CLEAN) + ").") == [CLEAN]
    assert from_fragment("#code=eCA9ICLwn5C3Pz8iCg") == ['x = "🐷??"\n']
    assert from_fragment(to_fragment(CLEAN * 9, "x")) == [CLEAN * 9, "x\n"]
    assert max(map(len, to_fragment(CLEAN * 9).split("*"))) <= 250


@pytest.mark.parametrize("code", ["", "eCA9I", "eCA9ICLwn5", "!!!", "QUFB" * 40_000], ids=len)
def test_a_damaged_or_huge_link_is_refused(code):
    with pytest.raises(ValueError, match=r"cut it short|too long"):
        from_fragment(f"#code={code}")
