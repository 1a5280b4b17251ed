"""Long jobs are generators, so that the page can run them a few milliseconds at a time."""

from collections.abc import Callable, Generator
from typing import NamedTuple, TypeVar

T = TypeVar("T")

# Yields the fraction done so far, and returns the result.
Work = Generator[float, None, T]


class Limits(NamedTuple):
    target: int
    calls: int  # of the rule
    branches: int  # in the graph of one turn
    work: float  # branches times the target squared, and four times that with wipes


NATIVE = Limits(target=2000, calls=20_000_000, branches=1_000_000, work=float("inf"))
IN_PAGE = Limits(target=300, calls=250_000, branches=20_000, work=5e8)


class Unsolvable(Exception):
    """There is no exact answer to be had. The message says why."""


def require_known(read: set[str], known: set[str], owner: str) -> None:
    """A fork may add fields. What they hold in play is more than the solver can know."""
    if unknown := read - known:
        raise Unsolvable(f"it uses {owner}.{min(unknown)}, which the solver does not know")


def finish(work: Work[T], progress: Callable[[float], object] | None = None) -> T:
    """Run a job to its end."""
    while True:
        try:
            done = next(work)
        except StopIteration as stop:
            result: T = stop.value
            return result
        if progress:
            progress(done)
