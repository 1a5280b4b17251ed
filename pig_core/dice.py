"""Throw some dice, or list every way in which they can fall."""

from collections.abc import Iterator
from itertools import combinations_with_replacement, product
from math import comb, factorial, prod
from random import Random
from typing import NamedTuple

Faces = tuple[int, ...]  # what the dice show, such as (4,) or (2, 6)

MAX_DICE = 10
# More dice than this are sorted. Ten then fall in 3,003 different ways, and not in 60 million.
MOST_UNSORTED = 4
MOST_THROWS = 200_000  # any more different throws are too many to go through


class Die(NamedTuple):
    """The kind of die that a rule set uses. Each method is about `count` such dice."""

    sides: int
    weights: tuple[int, ...] | None  # one for each side, if it is loaded

    def throw(self, count: int, rng: Random) -> Faces:
        """Throw the dice, with this random number generator."""
        if self.weights:
            return in_order(tuple(rng.choices(range(1, self.sides + 1), self.weights, k=count)))
        return in_order(tuple(rng.randint(1, self.sides) for _ in range(count)))

    def all_throws(self, count: int) -> Iterator[Faces]:
        """Yield every different throw."""
        faces = range(1, self.sides + 1)
        if count > MOST_UNSORTED:
            return combinations_with_replacement(faces, count)
        return product(faces, repeat=count)

    def number_of_throws(self, count: int) -> int:
        """Return how many throws `all_throws` would yield."""
        if count > MOST_UNSORTED:
            return comb(self.sides + count - 1, count)
        return int(self.sides**count)

    def ways_to_throw(self, faces: Faces) -> int:
        """Return in how many of `ways_in_all` the dice show these faces."""
        ways = prod(self.weights[face - 1] for face in faces) if self.weights else 1
        if len(faces) > MOST_UNSORTED:  # they stand for every order that they could have come in
            repeats = prod(factorial(faces.count(face)) for face in set(faces))
            ways *= factorial(len(faces)) // repeats
        return ways

    def ways_in_all(self, count: int) -> int:
        """Return the number of equally likely ways in which the dice can fall."""
        return int((sum(self.weights) if self.weights else self.sides) ** count)

    def can_show(self, faces: Faces) -> bool:
        """Return whether each of these is one of the die's sides."""
        return all(type(face) is int and 1 <= face <= self.sides for face in faces)


def in_order(faces: Faces) -> Faces:
    """Return the faces as a rule sees them: as they were thrown, or sorted if there are many."""
    return tuple(sorted(faces)) if len(faces) > MOST_UNSORTED else faces


def middle(counts: tuple[int, ...]) -> int:
    """Return the middle one of some numbers of dice, or the lower of the two in the middle."""
    return counts[(len(counts) - 1) // 2]
