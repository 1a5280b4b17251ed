"""Fetch the pinned Python packages with pip: numpy for the page, and those that the build runs."""

import ast
import importlib.metadata
import os
import re
import subprocess
import sys
import tomllib
from contextlib import suppress
from pathlib import Path

from pig_game.project import HERE, INSTALLED, ROOT, Problem, announce, cached, digest

_PYPROJECT = (HERE if INSTALLED else ROOT) / "pyproject.toml"
_FOR_THE_PAGE = (
    "numpy==2.6.0 --hash=sha256:25d2d483a1f15de63ea4a840f2ba0995bcf6e752a51394d67d3460632022a7fc"
)
_PLATFORM = "--python-version=3.14", "--platform=pyemscripten_2026_0_wasm32"
_ONE_WHEEL = "--no-deps", "--only-binary=:all:"
# These say where packages come from, and how to get there. Any other setting of the user's, such
# as PIP_USER or a constraint, could change what is installed or where.
_SETTINGS_TO_KEEP = """
PIP_INDEX_URL PIP_EXTRA_INDEX_URL PIP_NO_INDEX PIP_FIND_LINKS PIP_TRUSTED_HOST PIP_CERT
PIP_CLIENT_CERT PIP_PROXY PIP_KEYRING_PROVIDER PIP_TIMEOUT PIP_DEFAULT_TIMEOUT PIP_CACHE_DIR
PIP_NO_CACHE_DIR PIP_USE_FEATURE PIP_USE_DEPRECATED
""".split()  # noqa: SIM905


def pins(group: str) -> list[str]:
    """Return the requirements in one of pyproject.toml's dependency groups."""
    groups = tomllib.loads(_PYPROJECT.read_text("utf-8"))["dependency-groups"]
    found = []
    for entry in groups[group]:
        found += [entry] if isinstance(entry, str) else pins(entry["include-group"])
    return found


def require(package: str) -> None:
    """Make `import` find the pinned version of a package, without changing what is installed."""
    wanted = [pin for pin in pins("build") if re.match(rf"{package}\b", pin)]
    with suppress(importlib.metadata.PackageNotFoundError):
        installed = f"{package}=={importlib.metadata.version(package)}"
        if installed in [pin.partition(";")[0] for pin in wanted]:
            return

    def install(folder: Path) -> None:
        announce(f"Fetching {package} with pip (first time only)...")
        run_pip(package, "install", *_ONE_WHEEL, "--target", folder, *wanted)

    key = digest(*(text.encode() for text in [sys.version, sys.executable, *wanted]))
    folder = str(cached(f"{package}-{key}", install))
    if folder not in sys.path:
        sys.path.insert(0, folder)


def numpy_for_the_page() -> Path:
    """Return the path of numpy's WebAssembly wheel."""

    def download(folder: Path) -> None:
        wanted = folder / "wanted.txt"  # pip takes a hash only from a file
        wanted.write_text(_FOR_THE_PAGE)
        announce("Fetching numpy for the page with pip (first time only)...")
        run_pip("numpy", "download", *_ONE_WHEEL, *_PLATFORM, "--dest", folder, "-r", wanted)

    return next(cached(f"wheel-{digest(_FOR_THE_PAGE.encode())}", download).glob("*.whl"))


def run_pip(what: str, command: str, *arguments: object) -> None:
    """Run a pip command. If it fails, raise a Problem that says `what` could not be fetched."""
    environment = {name: value for name, value in os.environ.items() if not name.startswith("PIP_")}
    for name, value in _users_settings(command).items():
        if name in _SETTINGS_TO_KEEP:
            environment[name] = value
    environment["PIP_CONFIG_FILE"] = os.devnull  # with which pip reads no file of settings
    done = _pip([command, "--retries=1", *map(str, arguments)], environment)
    if "No module named pip" in done.stderr:
        raise Problem("This Python has no pip. On Debian or Ubuntu, install python3-pip.")
    if done.returncode:
        cause = (re.findall(r"ERROR: (.*)", done.stderr) or ["no reason given"])[-1]
        raise Problem(f"pip could not fetch {what} ({cause}). Check the network and try again.")


def _users_settings(command: str) -> dict[str, str]:
    """Return pip's settings, from its files and the environment, as environment variables."""
    in_full = {"PIP_QUIET": "0", "PIP_USER": "0"}  # either would hide some of the list
    listed = _pip(["config", "list"], os.environ | in_full).stdout
    settings = {}
    for section in "global", "install", command:  # a later one wins
        for name, value in re.findall(rf"(?m)^{section}\.([\w-]+)=(.+)", listed):
            settings["PIP_" + name.upper().replace("-", "_")] = ast.literal_eval(value)
    return settings | {name: value for name, value in os.environ.items() if value}


def _pip(arguments: list[str], environment: dict[str, str]) -> subprocess.CompletedProcess[str]:
    return subprocess.run(
        [sys.executable, "-m", "pip", *arguments],
        env=environment | {"PYTHONIOENCODING": "utf-8"},
        capture_output=True,
        encoding="utf-8",
        errors="replace",
    )
