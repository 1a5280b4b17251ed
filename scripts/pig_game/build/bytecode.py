"""Compile Python for the browser ahead of time. Doing it in the page is most of a stock start."""

from pathlib import Path

from pig_game.build.npm import run_node
from pig_game.project import HERE, announce, cached, digest


def compiled(task: str, node_modules: Path, given: bytes = b"") -> Path:
    """The zip file that this task of in_pyodide.py makes from the given one."""
    scripts = [HERE / "build" / name for name in ("in_pyodide.mjs", "in_pyodide.py", "imports.py")]

    def run(folder: Path) -> None:
        (folder / "compiled.zip.given").write_bytes(given)
        arguments = scripts[0], node_modules / "pyodide/pyodide.mjs", task, folder / "compiled.zip"
        announce(f"Compiling the {task} for the browser (kept for next time)...")
        run_node("compiling Python for the browser", *arguments)

    key = digest(node_modules.parent.name.encode(), given, *(s.read_bytes() for s in scripts))
    return cached(f"{task}-{key}", run) / "compiled.zip"
