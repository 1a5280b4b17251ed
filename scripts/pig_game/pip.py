"""Fetch numpy and Babel with pip, into the cache."""

import importlib.util
import re
import subprocess
import sys
from pathlib import Path

from pig_game.project import Problem, announce, cached, digest

# Its makers' only WebAssembly wheel so far. Take the final release once it has one.
_FOR_THE_PAGE = (
    "numpy==2.6.0rc1 --hash=sha256:e716de8a724cf127b8a0accf200d13cc1f985021dfa99894085ea60c16755da8"
)
_PLATFORM = "--python-version=3.14", "--platform=pyemscripten_2026_0_wasm32"


def require(package: str, version: str) -> None:
    """If this Python lacks it, it gets it without being touched."""
    if not importlib.util.find_spec(package):
        name = (
            f"{package}-{digest(sys.version.encode(), sys.executable.encode(), version.encode())}"
        )
        folder = cached(
            name, lambda to: _pip(package, "install", "--target", to, package + version)
        )
        sys.path.append(str(folder))


def numpy_for_the_page() -> Path:
    """The wheel."""

    def download(folder: Path) -> None:
        (folder / "wanted.txt").write_text(_FOR_THE_PAGE)
        _pip("numpy", "download", *_PLATFORM, "--dest", folder, "-r", folder / "wanted.txt")

    return next(cached(f"wheel-{digest(_FOR_THE_PAGE.encode())}", download).glob("*.whl"))


def _pip(package: str, *arguments: object) -> None:
    announce(f"Fetching {package} with pip (first time only)...")
    options = "--no-deps", "--only-binary=:all:", "--retries=1"
    command = [sys.executable, "-m", "pip", *map(str, arguments), *options]
    done = subprocess.run(command, capture_output=True, errors="replace")
    if "No module named pip" in done.stderr:
        raise Problem("This Python has no pip. On Debian or Ubuntu, install python3-pip.")
    if done.returncode:
        cause = (re.findall(r"ERROR: (.*)", done.stderr) or ["no reason given"])[-1]
        raise Problem(f"pip could not fetch {package} ({cause}). Check the network and try again.")
