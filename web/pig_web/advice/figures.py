"""Two chances side by side, for the coach and the review alike."""

from pig_web.words.common import chance


def told_apart(first: float, second: float, exact: bool, most: int) -> tuple[str, str] | None:
    """With as few decimals as tell them apart. None if `most` decimals don't."""
    for places in range(1, most + 1):
        one, other = chance(first, exact, places), chance(second, exact, places)
        if one != other:
            return one, other
    return None
