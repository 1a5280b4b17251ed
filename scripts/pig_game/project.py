"""What all of the commands share: where the project's files are, the cache, and `Problem`."""

import hashlib
import mimetypes
import os
import runpy
import shutil
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path, PurePosixPath
from typing import Any

HERE = Path(__file__).resolve().parent
# Installed, web/ is inside this package and pig_core beside it. In a checkout both are at the top.
INSTALLED = (HERE / "web").is_dir()
ROOT = HERE.parent if INSTALLED else HERE.parent.parent
WEB = HERE / "web" if INSTALLED else ROOT / "web"
CORE = ROOT / "pig_core"

Files = dict[str, bytes]

# Python's own table is read from the system, and on Windows can call a script plain text.
_CONTENT_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".css": "text/css",
    ".js": "text/javascript",
    ".mjs": "text/javascript",
    ".json": "application/json",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".txt": "text/plain; charset=utf-8",
    ".wasm": "application/wasm",
    ".webmanifest": "application/manifest+json",
    ".woff2": "font/woff2",
    ".xz": "application/x-xz",
    ".zip": "application/zip",
}


class Problem(Exception):
    """Something the user can put right. It is shown as it is, without a traceback."""


def text_of(file: Path) -> str:
    """Read a file that a fork may have edited, and so may have saved in another encoding."""
    try:
        return file.read_text("utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        where = file.relative_to(ROOT).as_posix()
        raise Problem(f"{where}, line {line}: this file is not UTF-8. Save it as UTF-8.") from None


def located(file: Path, line: int, what: str) -> Problem:
    """Make a Problem that quotes a line of a file."""
    return _problem(_mistakes()["Mistake"](str(file), line, what))


def explained(error: BaseException, function: Callable[..., object] | None = None) -> Problem:
    """Make a Problem of an error in someone's Python, worded for them."""
    return _problem(_mistakes()["explain"](error, function))


def _mistakes() -> dict[str, Any]:
    """Load the module that words mistakes by its path, as pig_core itself may fail to import."""
    return runpy.run_path(str(CORE / "check/mistakes.py"))


def _problem(mistake: Any) -> Problem:
    return Problem(mistake.worded(Path(mistake.file).read_text("utf-8-sig", errors="replace")))


def announce(step: str) -> None:
    """Explain a wait to someone who is watching. Logs get results and problems only."""
    if sys.stderr.isatty():
        print(step, file=sys.stderr)


def content_type(path: str) -> str:
    known = _CONTENT_TYPES.get(PurePosixPath(path).suffix) or mimetypes.guess_type(path)[0]
    return known or "application/octet-stream"


def digest(*parts: bytes) -> str:
    return hashlib.sha256(b"\0".join(parts)).hexdigest()[:12]


def core_version() -> str:
    """Hash all of pig_core. Solutions are stored under this, so an edit never meets an old one."""
    return digest(*(file.read_bytes() for file in sorted(CORE.rglob("*.py"))))


def cache_folder() -> Path:
    if chosen := os.environ.get("PIG_CACHE"):
        return Path(chosen).resolve()
    base = os.environ.get("XDG_CACHE_HOME") or os.environ.get("LOCALAPPDATA")
    return Path(base or Path.home() / ".cache") / "pig-game"


def cached(name: str, fill: Callable[[Path], object]) -> Path:
    """Return a folder in the cache, which `fill` makes on first use, whole or not at all."""
    folder = cache_folder() / name
    if not folder.is_dir():
        folder.parent.mkdir(parents=True, exist_ok=True)
        # The Microsoft Store's Python redirects this folder, and Node must be given the real one.
        draft = Path(tempfile.mkdtemp(prefix="draft-", dir=folder.parent)).resolve()
        try:
            fill(draft)
            draft.rename(draft.with_name(name))
        except OSError:
            if not folder.is_dir():  # otherwise another build got there first
                raise
        finally:
            shutil.rmtree(draft, ignore_errors=True)
    return folder.resolve()
