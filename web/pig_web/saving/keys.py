"""The names under which things are stored. docs/how-it-works.md says what each holds."""

from collections.abc import Callable

CURRENT = "current"
SETTINGS = "settings"
RECORD = "record"
BEST = "best"
STREAK = "streak"
MENU = "homemade"
LATEST_DRAFT = "latest-draft"
ERASED = "erased"

# A time follows these:
GAME = "game:"
DRAFT = "draft:"

# Games stored before there was a pointer stay where they are, and this one is current until then.
FIRST_GAME = "game"
GAMES = GAME, FIRST_GAME, "set-aside:"

# A draft's key follows these:
PLAYED = "played:"
RULES = "rules:"

# A text's hash follows this:
TEXT = "text:"


def with_the_time(start: str, now: float, is_taken: Callable[[str], object]) -> str:
    milliseconds = int(now * 1000)
    while is_taken(f"{start}{milliseconds}"):
        milliseconds += 1
    return f"{start}{milliseconds}"


def time_in(key: str) -> float:
    """In seconds since 1970, or 0 if it has none."""
    milliseconds = key.partition(":")[2]
    return int(milliseconds) / 1000 if milliseconds.isdecimal() else 0
