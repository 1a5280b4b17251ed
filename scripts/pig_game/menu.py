"""Check a fork's rule sets and strategies, and list them for the prompt's menus.

This is done in a new process. That one sees the latest edit, and a rule that crashes or hangs takes
nothing else with it. `checked_menu` starts the process, and `report` runs inside it.
"""

import ast
import contextlib
import gc
import importlib
import inspect
import io
import json
import subprocess
import sys
from collections.abc import Callable, Collection
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Any, NotRequired, TypedDict

from pig_game.project import CORE, HERE, ROOT, WEB, Problem, explained, located, text_of

if TYPE_CHECKING:  # the rules are imported only in the new process
    from pig_core.rules import Variant

_ORIGINALS = "quick", "classic", "two_sixes", "moving_target", "two_dice"


class Entry(TypedDict):
    """One rule set or computer player in a menu, with its texts in the site's language."""

    id: str
    title: str
    help: str
    target: NotRequired[int]  # left out if there is no winning score to ask for
    name: NotRequired[str]  # of a computer
    group: NotRequired[str]  # of a rule set


class Menu(TypedDict):
    """All that the prompt offers, and what the check has found."""

    variants: list[Entry]
    preselected: str
    strategies: list[Entry]
    faulty_strategies: dict[str, str]  # their mistakes, by name
    warnings: list[str]
    hints: dict[str, str]  # a warning about each function that has one, by name
    # The same two lists in each other language that the site carries, by its tag.
    translations: dict[str, tuple[list[Entry], list[Entry]]]


def checked_menu(
    strategies: Collection[str] | None = None, language: object = None, others: object = None
) -> Menu:
    """Return the menu, or raise a Problem that lists the mistakes.

    A mistake in a rule set always counts. One in a strategy counts if that is among `strategies`,
    or if `strategies` is None. `language` is the site's own, and `others` any more, by tag.
    """
    for file in CORE.glob("*.py"):
        text_of(file)  # Python's own words for this name no cure
    start = "import sys; sys.path[:0] = sys.argv[1:]; from pig_game.menu import report; report()"
    command = [sys.executable, "-I", "-c", start, str(ROOT), str(HERE.parent), str(WEB)]
    try:
        given = json.dumps([language or {}, others or {}]).encode()
        done = subprocess.run(command, input=given, capture_output=True, timeout=60)
        answer = json.loads(done.stdout)
    except subprocess.TimeoutExpired:
        raise Problem("pig_core took a minute to load: is there a loop that never ends?") from None
    except ValueError:
        cause = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        raise Problem(f"Python stopped while checking the rules. {cause}") from None
    if isinstance(answer, str):
        raise Problem(answer)
    menu: Menu = answer
    faulty = menu["faulty_strategies"]
    needed = [faulty[name] for name in faulty if strategies is None or name in strategies]
    if needed:
        raise Problem("\n\n".join(needed))
    return menu


def warn(menu: Menu) -> None:
    """Print the check's warnings. Call this last, so that none stands in front of a mistake."""
    for warning in [*menu["faulty_strategies"].values(), *menu["warnings"]]:
        print(warning, file=sys.stderr)


def report() -> None:
    """Run the check in the new process, and print the menu or the mistakes as JSON."""
    gc.disable()  # the check keeps all it makes, and collecting doubles its time
    answer: Menu | str
    language, others = json.load(sys.stdin)
    with contextlib.redirect_stdout(io.StringIO()):  # a rule may print
        try:
            answer = _check_all(language, others)
        except Problem as problem:
            answer = str(problem)
        except BaseException as error:
            answer = str(explained(error))
    print(json.dumps(answer))


def _text(file: str) -> str:
    return Path(file).read_text("utf-8-sig", errors="replace") if Path(file).is_file() else ""


def _check_all(language: dict[str, Any], others: dict[str, Any]) -> Menu:
    """Import pig_core, check all that a fork has written in it, and return the menu."""
    for library in "dataclasses", "random", "traceback":  # while theirs may be used
        importlib.import_module(library)
    # Cached bytecode is matched by size and whole second, so it could hide a quick edit.
    sys.dont_write_bytecode = True
    sys.pycache_prefix = str(CORE / "no-cache")
    from pig_core import VARIANTS, variants
    from pig_core.check.checker import check
    from pig_core.check.mistakes import is_authors
    from pig_core.players import STRATEGIES
    from pig_game.watchdog import watchdog
    from pig_web.language import use

    functions: list[Callable[..., object]] = [
        *(function for variant in VARIANTS.values() for function in variant.functions),
        *STRATEGIES.values(),
    ]
    files = {str(CORE / "variants.py"), str(CORE / "strategies.py")}
    written = [each for each in map(inspect.unwrap, functions) if hasattr(each, "__code__")]
    files |= {function.__code__.co_filename for function in written}
    imported = [getattr(module, "__file__", None) or "" for module in sys.modules.values()]
    files |= set(filter(is_authors, imported))  # a fork's own files of helpers
    trees = {file: ast.parse(_text(file)) for file in sorted(files)}
    with watchdog():
        found = check(trees, VARIANTS.values(), STRATEGIES.values())
    mistakes = [(each.name, each.worded(_text(each.file))) for each in found if not each.is_warning]
    if any(name not in STRATEGIES for name, _ in mistakes):
        raise Problem("\n\n".join(text for _, text in mistakes))
    if not VARIANTS:
        raise Problem("pig_core/variants.py has no rule set: it needs a function with @variant.")
    offered = _offered(variants, list(VARIANTS))
    # Deleting the preselected rule set is no mistake: the first one takes its place.
    wanted = getattr(variants, "PRESELECTED", "")
    wanted = getattr(wanted, "__name__", wanted)

    def entries_in(language: dict[str, Any]) -> tuple[list[Entry], list[Entry]]:
        use(language)
        rule_sets = [VARIANTS[id] for id in offered]
        return _rule_sets(rule_sets, hasattr(variants, "OFFERED")), _players()

    rule_sets, players = entries_in(language)
    return {
        "variants": rule_sets,
        "strategies": players,
        "translations": {tag: entries_in(each) for tag, each in others.items()},
        "preselected": wanted if wanted in offered else offered[0],
        "faulty_strategies": dict(mistakes),
        "hints": {each.name: f"line {each.line}: {each.what}" for each in found if each.is_warning},
        "warnings": [each.worded(_text(each.file)) for each in found if each.is_warning],
    }


def _offered(variants: ModuleType, ids: list[str]) -> list[str]:
    """Return the ids that OFFERED lists in variants.py, or all of them if it is not there."""
    given = getattr(variants, "OFFERED", ids)
    listed = given if isinstance(given, list | tuple) else []
    offered = [str(getattr(each, "__name__", each)) for each in listed]
    unknown = [each for each in offered if each not in ids]
    if offered and not unknown:
        return list(dict.fromkeys(offered))
    what = f"there is no rule set {unknown[0]!r}" if unknown else "OFFERED needs a list in [ ]"
    line = text_of(CORE / "variants.py").rpartition("\nOFFERED")[0].count("\n") + 2
    raise located(CORE / "variants.py", line, f"{what}. Choose from {', '.join(ids)}")


def _rule_sets(variants: "list[Variant]", are_in_order: bool) -> list[Entry]:
    """Return the rule sets' entries. Unless OFFERED has ordered them, they are in groups."""
    from pig_core.lookahead import has_target
    from pig_web.game.words import endings
    from pig_web.language import tr

    entries = []
    for variant in variants if are_in_order else sorted(variants, key=_group):
        entry: Entry = {"id": variant.id, "title": tr(variant.title), "help": endings.help(variant)}
        if has_target(variant):
            entry["target"] = variant.target
        if not are_in_order:
            entry["group"] = _group(variant)[1]
        entries.append(entry)
    return entries


def _group(variant: "Variant") -> tuple[int, str]:
    """Return the place and the heading of a rule set's group in the menu."""
    from pig_web.language import tr

    if variant.id in _ORIGINALS:
        return 0, tr("The original game")
    if variant.ending:
        return 4, tr("Other endings")
    if max(variant.dice_counts) > 2:
        return 3, tr("Many dice")
    if variant.dice == 2:
        return 2, tr("Two dice")
    return 1, tr("House rules")


def _players() -> list[Entry]:
    """Return the entries of the computer players, with the perfect one last."""
    from pig_core.players import PERFECT, STRATEGIES
    from pig_core.rules import help_of
    from pig_web.game.words.common import computers_name
    from pig_web.language import tr

    helps = {id: tr(help_of(player)) for id, player in STRATEGIES.items()}
    helps[PERFECT] = tr(
        "Always makes the best move. With more than two players, or in a game too large to solve,"
        " it only approximates that, and is called “strongest”."
    )
    entries: list[Entry] = []
    for id, help in helps.items():
        name, level = computers_name(id), tr(id).replace("_", " ")
        entries.append({"id": id, "name": name, "title": f"{name} ({level})", "help": help})
    return entries
