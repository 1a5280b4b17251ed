"""The keys under which games are stored. docs/how-it-works.md lists all of the site's keys."""

from collections.abc import Callable

CURRENT = "current"  # holds the key of the current game
GAME = "game:"  # and then the time when it was begun

# Games stored before there was a pointer stay where they are, and this one is current until then.
FIRST_GAME = "game"
GAMES = GAME, FIRST_GAME, "set-aside:"  # every key of a game starts with one of these


def with_the_time(start: str, now: float, is_taken: Callable[[str], object]) -> str:
    """Make a key that is not taken, from a start and the time in milliseconds."""
    milliseconds = int(now * 1000)
    while is_taken(f"{start}{milliseconds}"):
        milliseconds += 1
    return f"{start}{milliseconds}"


def time_in(key: str) -> float:
    """Return the time in a key, in seconds since 1970, or 0 if it has none."""
    milliseconds = key.partition(":")[2]
    return int(milliseconds) / 1000 if milliseconds.isdecimal() else 0
