"""What the prompt offers, read from the editor's files in a new process.

A new process sees the latest edit, and a rule that crashes or hangs takes nothing else with it.
"""

import _thread
import contextlib
import dataclasses  # noqa: F401 (loaded while its bytecode may still be used)
import gc
import io
import json
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator
from typing import NotRequired, TypedDict

from pig_game.project import CORE, HERE, ROOT, Problem, explained


class Entry(TypedDict):
    id: str
    title: str
    help: str
    target: NotRequired[int]


class Catalog(TypedDict):
    variants: list[Entry]
    preselected: str
    opponents: list[Entry]


def checked_catalog() -> Catalog:
    """Check every rule set and strategy, or raise a Problem that lists the mistakes."""
    start = "import sys; sys.path[:0] = sys.argv[1:]; from pig_game.catalog import report; report()"
    command = [sys.executable, "-I", "-c", start, str(ROOT), str(HERE.parent)]
    try:
        done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, timeout=60)
        answer = json.loads(done.stdout)
    except subprocess.TimeoutExpired:
        raise Problem("pig_core took a minute to load: is there a loop that never ends?") from None
    except ValueError:
        cause = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        raise Problem(f"Python stopped while checking the rules. {cause}") from None
    if isinstance(answer, str):
        raise Problem(answer)
    catalog: Catalog = answer
    return catalog


def report() -> None:
    gc.disable()  # the check keeps all it makes, and collecting doubles its time
    answer: Catalog | str
    with contextlib.redirect_stdout(io.StringIO()):  # a rule may print
        try:
            answer = _check_all()
        except Problem as problem:
            answer = str(problem)
        except BaseException as error:
            answer = str(explained(error))
    print(json.dumps(answer))


@contextlib.contextmanager
def _blamed(function: Callable[..., object]) -> Iterator[None]:
    """Turn whatever goes wrong in the editor's function into a Problem, an endless loop too."""
    alarm = threading.Timer(10, _thread.interrupt_main)
    alarm.start()
    try:
        yield
    except BaseException as error:
        raise explained(error, function) from None
    finally:
        alarm.cancel()


def _check_all() -> Catalog:
    # Cached bytecode is matched by size and whole second, so it could hide a quick edit.
    sys.dont_write_bytecode = True
    sys.pycache_prefix = str(CORE / "no-cache")
    from pig_core import VARIANTS, variants
    from pig_core.check.probe import check_rule, check_strategy
    from pig_core.players import PERFECT, STRATEGIES

    if not VARIANTS:
        raise Problem("pig_core/variants.py has no rule set: it needs a function with @variant.")
    mistakes = []
    for variant in VARIANTS.values():
        try:
            with _blamed(variant.rule):
                check_rule(variant)
        except Problem as problem:
            mistakes.append(str(problem))
    if mistakes:
        raise Problem("\n\n".join(mistakes))
    for player in STRATEGIES.values():
        with _blamed(player):
            check_strategy(player, VARIANTS.values())
    opponents = {name: " ".join((s.__doc__ or "").split()) for name, s in STRATEGIES.items()}
    opponents[PERFECT] = "Always makes the best move. If a game is too large to solve, it says so."
    # Deleting the preselected rule set is no mistake: the first one takes its place.
    wanted = getattr(variants, "PRESELECTED", "")
    wanted = getattr(wanted, "__name__", wanted)
    return {
        "variants": [
            {"id": v.id, "title": v.title, "help": v.help, "target": v.target}
            for v in VARIANTS.values()
        ],
        "preselected": wanted if wanted in VARIANTS else next(iter(VARIANTS)),
        "opponents": [
            {"id": name, "title": f"Computer: {name.replace('_', ' ')}", "help": text}
            for name, text in opponents.items()
        ],
    }
