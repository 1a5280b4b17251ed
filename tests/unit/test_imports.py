"""Imports run one way, and each folder keeps to its own job."""

import re
import sys

import pytest

from forks import ROOT
from pig_game.build import elements, features
from pig_game.build.imports import find_imports

FEATURES = features.listed()
NEEDS_A_BROWSER = "js|pyscript|pyodide|pyodide_js|pig_web.browser|pig_web.game.view"


def imports(folder, apart_from="$^"):
    """List each import in a folder, as the file's path and the module's name."""
    files = {file.relative_to(ROOT).as_posix(): file for file in (ROOT / folder).rglob("*.py")}
    assert files
    return [
        (path, each.module)
        for path, file in files.items()
        if not re.search(apart_from, path)
        for each in find_imports(file.read_text("utf-8-sig"), path.removeprefix("web/"))
    ]


@pytest.mark.parametrize(
    ("folder", "apart_from", "banned"),
    [
        ("pig_core", "variants|strategies", "os|pathlib|shutil|threading|_thread|asyncio|pig_web"),
        ("pig_core", "/solver/", "pig_core.solver"),
        ("web/pig_web", "worker/", "pig_core.solver|pig_game"),
        ("web/pig_web/game", "/view/", NEEDS_A_BROWSER),
        ("web/pig_web/saving", "$^", NEEDS_A_BROWSER),
        ("scripts/pig_game", "$^", "pig_web.(?!game.words|language)[a-z]+[.][a-z]+|devtools"),
    ],
)
def test_a_folder_does_not_import(folder, apart_from, banned):
    found = [each for each in imports(folder, apart_from) if re.match(rf"({banned})\b", each[1])]
    assert found == []


@pytest.mark.parametrize("feature", FEATURES)
def test_nothing_outside_a_feature_imports_it(feature):
    """So deleting its folder can break nothing. The worker asks for the workshop only by name."""
    others = imports("web/pig_web", apart_from=f"/{feature}/|/worker/jobs.py")
    assert [each for each in others if re.match(rf"pig_web.{feature}\b", each[1])] == []


def test_the_rules_need_only_the_standard_library():
    packages = {module.partition(".")[0] for _, module in imports("pig_core", "/solver/")}
    assert packages <= {"pig_core", *sys.stdlib_module_names}


@pytest.mark.parametrize("name", features.listed())
def test_no_feature_names_an_element_of_another(name, monkeypatch):
    others = [each for each in features.listed() if each != name]
    monkeypatch.setattr(features, "listed", lambda: others)
    page = features.whole_page()
    assert elements.check(page) is None
