"""Imports run one way, and each layer keeps to its own part of the world."""

import re
import sys

import pytest

from forks import ROOT
from pig_game.build.imports import find_imports

BROWSER = "js|pyscript|pyodide|pyodide_js"
OUTER = "/(view|browser)/|/main.py|(workshop|odds)/(view|controls).py"
DOM = r"\b(document|querySelector|textContent|classList)\b"
STORAGE_AND_TIMERS = r"\b(localStorage|sessionStorage|caches|indexedDB|asyncio|setTimeout)\b"


def sources(folder, apart_from="$^"):
    found = {f.relative_to(ROOT).as_posix(): f for f in (ROOT / folder).rglob("*.py")}
    assert found
    return {p: f.read_text("utf-8-sig") for p, f in found.items() if not re.search(apart_from, p)}


@pytest.mark.parametrize(
    ("folder", "apart_from", "banned"),
    [
        ("pig_core", "variants|strategies", "os|pathlib|shutil|threading|_thread|asyncio"),
        ("web/pig_web", OUTER, f"{BROWSER}|pig_web.(view|browser)"),
        ("web/pig_web", "/browser/|words/daily", "time|pig_game"),
        ("web/pig_web/view", "$^", "pig_web.browser"),
        ("web/pig_web/browser", "$^", "pig_web.(view|controller)"),
        ("web/pig_web", "/(workshop|worker)/", "pig_web.workshop"),
        ("web/pig_web", "/worker/", "pig_web.worker|pig_core.solver"),
        ("pig_core", "/solver/", "pig_core.solver"),
        ("web/pig_web", "/odds/", "pig_web.odds"),
        ("web/pig_web/words", "$^", "pig_web.(?!words|language)[a-z]+"),
        ("web/pig_web/saving", "$^", "pig_web.(play|advice|controller|wiring)"),
        ("web/pig_web/advice", "$^", "pig_web.(play|controller|wiring)"),
        ("web/pig_web/play", "$^", "pig_web.(controller|wiring)"),
        ("scripts/pig_game", "$^", "pig_web.(?!words|language)[a-z]+|devtools"),
    ],
)
def test_a_layer_does_not_import(folder, apart_from, banned):
    found = [
        (path, each.module)
        for path, source in sources(folder, apart_from).items()
        for each in find_imports(source, path.removeprefix("web/"))
        if re.match(rf"({banned})\b", each.module)
    ]
    assert found == []


def test_the_rules_need_only_the_standard_library():
    for path, source in sources("pig_core", apart_from="/solver/").items():
        packages = {each.module.partition(".")[0] for each in find_imports(source, path)}
        assert packages <= {"pig_core", *sys.stdlib_module_names}, path


@pytest.mark.parametrize(("owner", "names"), [("/view", DOM), ("/browser/", STORAGE_AND_TIMERS)])
def test_one_folder_touches_it(owner, names):
    users = [path for path, source in sources("web/pig_web").items() if re.search(names, source)]
    assert users
    assert [path for path in users if owner not in path] == []
