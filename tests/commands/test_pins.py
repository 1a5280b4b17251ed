"""The commands use the versions that are pinned, whatever is installed and however pip is set."""

import os
import subprocess
import sys
import zipfile

import pytest

from forks import ROOT

# A made-up package stands in for Babel and numpy, so that these tests need no network.
USE_IT = """
from pig_game import pip
pip.pins = lambda group: ["oink==2.0; python_version >= '3'", "oink==0.1; python_version < '3'"]
pip.require("oink")
import oink
print(oink.VERSION)
"""


def files_of(version):
    about = f"oink-{version}.dist-info"
    return {
        "oink.py": f"VERSION = {version}",
        f"{about}/METADATA": f"Metadata-Version: 2.1\nName: oink\nVersion: {version}\n",
        f"{about}/WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
        f"{about}/RECORD": "",
    }


@pytest.fixture
def use_it(tmp_path):
    """Runs USE_IT where this version is installed, with these settings and this pip.conf."""
    wheels = tmp_path / "wheels"
    wheels.mkdir()
    for version in "1.0", "2.0", "3.0":
        with zipfile.ZipFile(wheels / f"oink-{version}-py3-none-any.whl", "w") as wheel:
            for path, text in files_of(version).items():
                wheel.writestr(path, text)
    (tmp_path / "old.txt").write_text("oink==1.0")

    def use_it(installed="1.0", conf="", **settings):
        with zipfile.ZipFile(wheels / f"oink-{installed}-py3-none-any.whl") as wheel:
            wheel.extractall(tmp_path / "installed")
        (tmp_path / "pip.conf").write_text(conf.replace("WHEELS", wheels.as_uri()))
        env = {name: value for name, value in os.environ.items() if not name.startswith("PIP_")}
        env |= {name: value.replace("WHEELS", wheels.as_uri()) for name, value in settings.items()}
        env |= {"PIP_NO_INDEX": "1", "PIP_CONFIG_FILE": str(tmp_path / "pip.conf")}
        env["PIG_CACHE"] = str(tmp_path / "cache")
        env["PYTHONPATH"] = os.pathsep.join(map(str, [ROOT / "scripts", tmp_path / "installed"]))
        command = [sys.executable, "-c", USE_IT]
        done = subprocess.run(command, env=env, cwd=tmp_path, capture_output=True, text=True)
        return done.stdout.strip() or done.stderr

    return use_it


@pytest.mark.parametrize("installed", ["1.0", "3.0"])
def test_another_version_is_passed_over(use_it, installed):
    assert use_it(installed, PIP_FIND_LINKS="WHEELS") == "2.0"


def test_the_pinned_version_is_not_fetched_again(use_it, tmp_path):
    assert (use_it("2.0"), (tmp_path / "cache").exists()) == ("2.0", False)


def test_of_the_environment_only_the_source_applies(use_it):
    names = "USER", "REQUIRE_VIRTUALENV", "REQUIRE_HASHES", "DRY_RUN"
    settings = {f"PIP_{name}": "true" for name in names} | {"PIP_CONSTRAINT": "old.txt"}
    conf = "[global]\nfind-links = nowhere"
    assert use_it(conf=conf, PIP_FIND_LINKS="WHEELS", **settings) == "2.0"


@pytest.mark.parametrize("section", ["global", "install"])
def test_of_a_file_of_settings_only_the_source_applies(use_it, section):
    conf = f"[{section}]\nfind-links = WHEELS\nuser = true\nprefix = elsewhere\nquiet = 2"
    assert use_it(conf=conf) == "2.0"


def test_with_no_source_it_says_what_is_missing(use_it):
    assert "pip could not fetch oink" in use_it()
