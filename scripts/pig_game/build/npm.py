"""Fetch the npm packages that a lock file pins, into the cache."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from pig_game.project import Problem, announce, cached, digest


def program(name: str) -> str:
    # On Windows, Python 3.12.0 would find the shell script `npm` that stands beside `npm.cmd`.
    endings = (".exe", ".cmd") if sys.platform == "win32" else ("",)
    found = next(filter(None, (shutil.which(name + ending) for ending in endings)), None)
    if not found:
        raise Problem(f"{name} was not found: install Node.js 18 or newer, which includes npm.")
    return found


def run_node(doing: str, *arguments: object, **environment: Path) -> str:
    """Run Node.js, and return what it prints."""

    def run(*words: object) -> subprocess.CompletedProcess[str]:
        env = os.environ | {name: str(value) for name, value in environment.items()}
        command = [program("node"), *map(str, words)]
        return subprocess.run(
            command, capture_output=True, encoding="utf-8", errors="replace", env=env
        )

    if not (done := run(*arguments)).returncode:
        return done.stdout
    version = re.match(r"v(\d+)\S*", run("--version").stdout)
    if version and int(version[1]) < 18:
        raise Problem(f"Node.js is {version[0]}, and must be 18 or newer.")
    lines = done.stderr.strip().splitlines() or [f"exit status {done.returncode}"]
    cause = ([line for line in lines if "error" in line[:40].lower()] or lines)[-1]
    raise Problem(f"Node.js failed while {doing}: {cause[:200]}")


def install(project: Path) -> Path:
    """Return a node_modules folder for the package.json in `project`."""
    files = [project / "package.json", project / "package-lock.json"]

    def fetch(folder: Path) -> None:
        command = [program("npm"), "ci", "--ignore-scripts", "--no-audit", "--no-fund"]
        command += ["--fetch-retries=1", "--fetch-retry-mintimeout=1000", "--fetch-timeout=60000"]
        for file in files:
            shutil.copy(file, folder)
        announce("Fetching packages with npm (first time only)...")
        done = subprocess.run(command, cwd=folder, capture_output=True, errors="replace")
        if done.returncode:
            code = re.search(r"code (\w+)", done.stderr)
            cause = code[1] if code else f"exit status {done.returncode}"
            advice = "Check the network and try again"
            if cause == "EUSAGE":
                advice = f"Run `npm install` in {project} to update the lock file"
            raise Problem(f"npm could not fetch the packages ({cause}). {advice}.")

    return cached(f"npm-{digest(*(file.read_bytes() for file in files))}", fetch) / "node_modules"
