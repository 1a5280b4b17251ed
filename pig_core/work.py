"""Long jobs are generators, so that the page can run them a few milliseconds at a time."""

from collections.abc import Callable, Generator
from typing import Any, TypeVar

T = TypeVar("T")

# Yields the fraction done so far, and returns the result.
Work = Generator[float, None, T]
WAIT = -1.0  # yielded by a job that has nothing to do just now


def part(work: Work[T], begin: float, end: float) -> Work[T]:
    """A job whose progress is this stretch of a larger one's."""
    try:
        while True:
            done = next(work)
            yield done if done == WAIT else begin + done * (end - begin)
    except StopIteration as stop:
        result: T = stop.value
        return result


def watch(work: Work[T], progress: Callable[[float], object]) -> Work[T]:
    """The same job, which also reports its progress."""
    try:
        while True:
            done = next(work)
            progress(done)
            yield done
    except StopIteration as stop:
        result: T = stop.value
        return result


def let_go(items: list[Any] | dict[Any, Any]) -> Work[None]:
    """Empty it bit by bit, since freeing all that it holds takes time too.

    That counts as no progress.
    """
    drop = items.pop if isinstance(items, list) else items.popitem
    while items:
        drop()
        if len(items) % 256 == 0:
            yield 0.0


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
