"""Two chances side by side, for the coach and the review alike."""

from pig_web.words.common import percent


def told_apart(first: float, second: float, most: int) -> tuple[str, str] | None:
    """With as few decimals as tell them apart. None if `most` decimals don't."""
    for places in range(1, most + 1):
        one, other = percent(first, places), percent(second, places)
        if one != other:
            return one, other
    return None
