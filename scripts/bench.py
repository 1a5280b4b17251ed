"""Measure the speeds in docs/how-it-works.md. Times are compared within one run, as ratios."""

import argparse
import sys

from devtools import environment
from pig_game.project import Problem

PARTS = ["start", "moves", "coach", "solver", "worker", "workshop", "editing"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=PARTS)
    only = parser.parse_args().only
    environment.enter()
    from devtools import bench_native, bench_page, bench_solver, bench_workshop, chromium

    chromium.ensure()
    parts = [bench_page.start, bench_page.moves, bench_page.coach, bench_solver.solver]
    parts += [bench_page.worker, bench_workshop.workshop, bench_native.editing]
    print("| measure | result | target |\n| --- | --- | --- |")
    for name, part in zip(PARTS, parts, strict=True):
        if only in (None, name):
            for row in part():
                print("| {} | {} | {} |".format(*row), flush=True)


if __name__ == "__main__":
    try:
        main()
    except Problem as problem:
        sys.exit(str(problem))
