"""Long jobs are generators, so that the page can run them a few milliseconds at a time."""

from collections.abc import Callable, Generator
from typing import NamedTuple, TypeVar

T = TypeVar("T")

# Yields the fraction done so far, and returns the result.
Work = Generator[float, None, T]
WAIT = -1.0  # yielded by a job that has nothing to do just now


class Limits(NamedTuple):
    target: int
    calls: int  # of the rule
    branches: int  # in the graph of one turn
    branches_in_all: int  # in the graphs of all turns
    work: float  # branches times the target squared, and more where passes must be repeated


NATIVE = Limits(
    target=2000, calls=20_000_000, branches=1_000_000, branches_in_all=3_000_000, work=float("inf")
)
IN_PAGE = Limits(target=300, calls=1_500_000, branches=20_000, branches_in_all=400_000, work=5e8)


class Unsolvable(Exception):
    """There is no exact answer to be had. The message says why."""


def require_known(read: set[str], known: set[str], owner: str) -> None:
    """A fork may add fields. What they hold in play is more than the solver can know."""
    if not read <= known:
        raise Unsolvable(f"it uses {owner}.{min(read - known)}, which the solver does not know")


def part(work: Work[T], begin: float, end: float) -> Work[T]:
    """A job whose progress is this stretch of a larger one's."""
    try:
        while True:
            done = next(work)
            yield done if done == WAIT else begin + done * (end - begin)
    except StopIteration as stop:
        result: T = stop.value
        return result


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
