"""The project's own virtual environment, with the pinned development tools."""

import importlib
import os
import subprocess
import sys
from pathlib import Path

from pig_game.pip import pins, run_pip
from pig_game.project import ROOT, Problem

_VENV = ROOT / ".venv"
_PYTHON = _VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def enter() -> None:
    """Return only inside the environment. Outside it, make it and run this script there."""
    if Path(sys.prefix).resolve() == _VENV.resolve():
        _install()
        sys.path[:0] = str(ROOT), str(ROOT / "web")
        return
    if not (_VENV / "pig-tools.txt").exists():
        made = subprocess.run([sys.executable, "-m", "venv", _VENV], capture_output=True)
        if made.returncode:
            raise Problem("Python could not make .venv. On Debian or Ubuntu, install python3-venv.")
    sys.exit(subprocess.call([str(_PYTHON), *sys.argv]))


def _install() -> None:
    tools, record = pins("dev"), _VENV / "pig-tools.txt"
    if record.exists() and record.read_text().splitlines() == tools:
        return
    print("Installing the development tools into .venv...", flush=True)
    run_pip("the tools", "install", *tools)
    record.write_text("\n".join(tools))
    importlib.invalidate_caches()
