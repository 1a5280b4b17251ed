"""Run ruff, mypy and every test, in an environment of the project's own."""

import argparse
import subprocess
import sys
from functools import partial
from pathlib import Path

if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit("Pig needs Python 3.11 or newer.")

from devtools import environment
from pig_game.build.site import fetch_runtime
from pig_game.project import ROOT, Problem

_IN_PARALLEL = "--numprocesses=auto", "--maxprocesses=4", "--dist=worksteal"
_LEAVING_OUT = "--ignore", "--deselect"


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__,
        epilog="A path in tests/, or FILE::TEST, runs only that. Other arguments go to pytest.",
    )
    flag = partial(parser.add_argument, action="store_true")
    flag("--native", help="run only tests/unit, which needs no browser or Node.js")
    flag("--any-rules", help="run only tests/any_rules, which any valid rules pass")
    flag("--upstream", help="also run the tests that a fork need not pass")
    options, for_pytest = parser.parse_known_args()
    if not _paths_in(for_pytest) and (options.native or options.any_rules):
        for_pytest.append("tests/unit" if options.native else "tests/any_rules")
    paths = _paths_in(for_pytest)
    environment.enter()
    if not paths or not all(path.is_relative_to(ROOT / "tests/unit") for path in paths):
        from devtools import chromium

        fetch_runtime()
        chromium.ensure()
    chosen = [] if options.upstream else ["-m", "not upstream"]
    steps = [] if paths else [["ruff", "check"], ["ruff", "format", "--check"], ["mypy"]]
    steps.append(["pytest", *_IN_PARALLEL, *chosen, *for_pytest])
    failed = [step for step in steps if subprocess.call([sys.executable, "-m", *step], cwd=ROOT)]
    if failed:
        print("Failed:", ", ".join(" ".join(step) for step in failed), file=sys.stderr)
    if failed and paths and not options.upstream:
        print("If no tests ran, they may be ones that need --upstream.", file=sys.stderr)
    return 1 if failed else 0


def _paths_in(words: list[str]) -> list[Path]:
    """Return the files and folders of tests that these arguments for pytest name."""
    named = [word for at, word in enumerate(words) if words[at - 1] not in _LEAVING_OUT]
    paths = [(ROOT / word.partition("::")[0]).resolve() for word in named]
    return [path for path in paths if path.is_relative_to(ROOT / "tests")]


if __name__ == "__main__":
    try:
        sys.exit(main())
    except Problem as problem:
        sys.exit(str(problem))
