"""Compile Python for the browser ahead of time. Doing it in the page is most of a stock start."""

import re
import subprocess
from pathlib import Path

from pig_game.build.npm import program
from pig_game.project import HERE, Problem, announce, cached, digest


def compiled(task: str, node_modules: Path, given: bytes = b"") -> Path:
    """The zip file that this task of in_pyodide.py makes from the given one."""
    scripts = [HERE / "build" / name for name in ("in_pyodide.mjs", "in_pyodide.py", "imports.py")]

    def run(folder: Path) -> None:
        (folder / "compiled.zip.given").write_bytes(given)
        arguments = scripts[0], node_modules / "pyodide/pyodide.mjs", task, folder / "compiled.zip"
        announce(f"Compiling the {task} for the browser (kept for next time)...")
        command = [program("node"), *map(str, arguments)]
        done = subprocess.run(command, capture_output=True, errors="replace")
        if done.returncode:
            raise Problem(_why(done))

    key = digest(node_modules.parent.name.encode(), given, *(s.read_bytes() for s in scripts))
    return cached(f"{task}-{key}", run) / "compiled.zip"


def _why(failed: subprocess.CompletedProcess[str]) -> str:
    said = subprocess.run([program("node"), "--version"], capture_output=True, errors="replace")
    version = re.match(r"v(\d+)\S*", said.stdout)
    if version and int(version[1]) < 18:
        return f"Node.js is {version[0]}, and must be 18 or newer."
    lines = failed.stderr.strip().splitlines() or [f"exit status {failed.returncode}"]
    cause = ([line for line in lines if "Error" in line[:40]] or lines)[-1]
    return f"Node.js failed while compiling Python for the browser: {cause[:200]}"
