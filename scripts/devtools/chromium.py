"""Find a Chromium for Playwright to drive, or install one."""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Any

from playwright.sync_api import Playwright, sync_playwright

from pig_game.project import Problem

_NAMES = "chromium", "google-chrome", "google-chrome-stable", "chromium-browser", "chrome"
_ADVICE = "Install Chromium or Chrome on PATH, or set PIG_CHROMIUM to its executable."


def launch_options(playwright: Playwright) -> dict[str, Any]:
    path = _find(playwright)
    if not path:
        raise Problem(f"No Chromium was found. {_ADVICE} scripts/check.py can install one.")
    return {"executable_path": path, "args": ["--disable-background-networking"]}


def ensure() -> None:
    installers = [[[sys.executable, "-m", "playwright", "install", "--no-shell", "chromium"]]]
    # As root it is a container, which needs the libraries too.
    if sys.platform == "linux" and shutil.which("apt-get") and os.geteuid() == 0:
        installers.insert(0, [["apt-get", "update"], ["apt-get", "install", "-y", "chromium"]])
    with sync_playwright() as playwright:
        while not _find(playwright):
            if not installers:
                raise Problem(f"Chromium could not be installed. {_ADVICE}")
            for command in installers.pop(0):
                print("Getting Chromium:", *command, flush=True)
                quiet = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
                subprocess.run(command, capture_output=True, env=quiet)


def _find(playwright: Playwright) -> str | None:
    if chosen := os.environ.get("PIG_CHROMIUM"):
        if not shutil.which(chosen):
            raise Problem(f"PIG_CHROMIUM is {chosen}, which is not a program.")
        return shutil.which(chosen)
    for path in filter(None, map(shutil.which, _NAMES)):
        # Ubuntu has a stub of this name that only says to install a snap.
        asking = [path, "--version"]
        if os.name == "nt" or not subprocess.run(asking, capture_output=True).returncode:
            return path
    downloaded = playwright.chromium.executable_path
    return downloaded if Path(downloaded).exists() else None
