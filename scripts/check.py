"""Run ruff, mypy and every test, in an environment of the project's own."""

import argparse
import subprocess
import sys

if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit("Pig needs Python 3.11 or newer.")

from devtools import environment
from pig_game.build.site import fetch_runtime
from pig_game.project import ROOT, Problem

_IN_PARALLEL = "--numprocesses=auto", "--maxprocesses=4", "--dist=loadgroup"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, epilog="Other arguments go to pytest.")
    parser.add_argument(
        "--any-rules", action="store_true", help="run only the tests that any valid rules pass"
    )
    parser.add_argument(
        "--native", action="store_true", help="run only the tests that need no browser or Node.js"
    )
    options, for_pytest = parser.parse_known_args()
    environment.enter()
    if not options.native:
        from devtools import chromium

        fetch_runtime()
        chromium.ensure()
    pytest = ["pytest", *_IN_PARALLEL, *for_pytest]
    if options.native:
        steps = [[*pytest, "tests/unit"]]
    elif options.any_rules:
        steps = [[*pytest, "tests/any_rules"]]
    else:
        steps = [["ruff", "check"], ["ruff", "format", "--check"], ["mypy"], pytest]
    failed = [step for step in steps if subprocess.call([sys.executable, "-m", *step], cwd=ROOT)]
    if failed:
        print("Failed:", ", ".join(" ".join(step) for step in failed), file=sys.stderr)
    return 1 if failed else 0


if __name__ == "__main__":
    try:
        sys.exit(main())
    except Problem as problem:
        sys.exit(str(problem))
