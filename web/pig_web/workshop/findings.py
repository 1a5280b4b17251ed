"""What is found out about a text or a class, as it passes from the worker to the view."""

from typing import NamedTuple

from pig_core.check.mistakes import Mistake
from pig_core.odds.ranking import Standing

Colour = tuple[int, int, int]

PAUSE = 0.5  # seconds without a key before anything is said of a text
NOT_FINISHED = "The ranking is not finished yet."

# A text's function may have the same name as a shipped one, so its key in the menus starts so.
_OWN = "own "


def is_own(key: str) -> bool:
    return key.startswith(_OWN)


def own_key(name: str) -> str:
    return _OWN + name


def name_of(key: str) -> str:
    return key.removeprefix(_OWN)


def in_short(mistake: Mistake) -> str:
    return f"line {mistake.line}: {mistake.what}"


def game_in_words(title: str, target: int | None) -> str:
    return f"{title}, to {target}." if target else title


def meeting_in_words(first: str, second: str, rates: tuple[float, float]) -> str:
    return (
        f"{first} beats {second} {sum(rates) / 2:.2%} of the time:"
        f" {rates[0]:.2%} when it starts, and {rates[1]:.2%} when it does not."
    )


def no_meeting(why: str) -> str:
    return f"No result: {(why or 'the work stopped').splitlines()[0]}."


class GameToTry(NamedTuple):
    """The rule set and the target in which the page wants a text tried."""

    rule_set: str = ""  # its key, if one has been chosen
    usual: str = ""  # for a text that has none of its own
    target: int | None = None  # in place of the rule set's own
    examples: str = ""  # the texts that it may be an edit of


class Findings(NamedTuple):
    """What the first check of a text has found."""

    source: str
    mistakes: list[Mistake]
    printed: list[str]
    defines_anything: bool
    titles: dict[str, str]  # of the rule sets to choose from, by key, its own first
    chosen: str
    target: int
    has_target: bool  # as a game of rounds has not
    is_its_own_target: bool
    strategies: list[str]  # the keys of its own that have no mistake
    unranked: list[Standing]
    for_a_fork: tuple[str, str]  # the file, and the text for the end of it

    @property
    def heading(self) -> str:
        return game_in_words(self.titles[self.chosen], self.target if self.has_target else None)


class Ranking(NamedTuple):
    """A ranking as it stands, and what is shown with it."""

    heading: str
    standings: dict[str, Standing]  # by key
    is_finished: bool
    players: dict[str, str]  # the names that Head to head offers, by key
    meeting: str  # its result


class Picture(NamedTuple):
    """A picture of when to hold, or of how many dice to throw, at each pair of scores."""

    size: int  # 0 if there is only a caption
    pixels: bytes  # red, green, blue and alpha. My score runs rightward, and theirs upward.
    caption: str
    key: list[tuple[Colour, str]]
    rows: list[list[str]]
    title: str = "When to hold"
