"""Compile Python ahead of time, and pack the large files. Together these halve the start.

We pack them ourselves, since Pages leaves a zip as it is, and some hosts everything.
"""

import lzma
from pathlib import Path

from pig_game.build.npm import run_node
from pig_game.project import HERE, Files, announce, cached, digest

# The page's unpacker checks CRC32 only. Neither WebAssembly nor bytecode is aligned, hence pb=0.
_FILTER = {
    "id": lzma.FILTER_LZMA2,
    "preset": 9 | lzma.PRESET_EXTREME,
    "dict_size": 1 << 24,
    "pb": 0,
}


def compiled(task: str, node_modules: Path, given: bytes = b"") -> Path:
    """Run a task of in_pyodide.py on a zip file, and return the one that it makes."""
    scripts = [HERE / "build" / name for name in ("in_pyodide.mjs", "in_pyodide.py", "imports.py")]

    def run(folder: Path) -> None:
        (folder / "compiled.zip.given").write_bytes(given)
        arguments = scripts[0], node_modules / "pyodide/pyodide.mjs", task, folder / "compiled.zip"
        # Pyodide starts much sooner on a standard library that is compiled already.
        library = [compiled("stdlib", node_modules)] if task == "app" else []
        announce(f"Compiling the {task} for the browser (kept for next time)...")
        run_node("compiling Python for the browser", *arguments, *library)

    key = digest(node_modules.parent.name.encode(), given, *(s.read_bytes() for s in scripts))
    return cached(f"{task}-{key}", run) / "compiled.zip"


def packed(files: Files) -> Files:
    """Pack the large files with xz. The page unpacks them in turn, so the smallest come first."""
    result: Files = {}
    for path, content in sorted(files.items(), key=lambda file: len(file[1])):
        large = path.endswith((".wasm", ".zip"))
        result |= {f"{path}.xz": _xz(path, content)} if large else {path: content}
    return result


def _xz(path: str, content: bytes) -> bytes:
    settings = _FILTER | {"lc": 4 if path.endswith(".zip") else 3}  # as packs each smallest

    def pack() -> bytes:
        announce("Packing (kept for next time)...")
        return lzma.compress(content, check=lzma.CHECK_CRC32, filters=[settings])

    key = digest(content, repr(settings).encode())
    return (cached(f"xz-{key}", lambda to: (to / "xz").write_bytes(pack())) / "xz").read_bytes()
