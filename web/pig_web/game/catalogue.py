"""The catalogue says what an id means: which rule set, or which computer player.

An id is the name of a function in variants.py or strategies.py. The workshop swaps in a subclass
that also knows what has been written in the page, which is why some methods here do so little.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from pig_core.lookahead import has_target
from pig_core.match import Match
from pig_core.odds.limits import IN_PAGE
from pig_core.players import HUMAN, PERFECT, Strategy
from pig_core.rules import Variant
from pig_web.language import tr


class Defined(NamedTuple):
    """Some rule sets and strategies, by the names of their functions."""

    variants: Mapping[str, Variant]
    strategies: Mapping[str, Strategy]

    def has_the_title_of(self, variant: Variant) -> bool:
        titles = (each.title.casefold() for each in self.variants.values())
        return " ".join(variant.title.casefold().split()) in titles


class Site(NamedTuple):
    """What the build made."""

    name: str
    shipped: Defined
    offered: Sequence[str]  # the rule sets in the menu. A saved game may use any that is shipped.
    preselected: str


class NotDownloaded(Exception):
    """A rule set or a strategy is known, but the code that runs it has yet to be downloaded."""


class Catalogue:
    def __init__(self, site: Site) -> None:
        self.shipped, self.preselected = site.shipped, site.preselected
        self.offered = {id: site.shipped.variants[id] for id in site.offered}
        self.has_computers = False  # until a feature says that it makes their moves

    def rule_set(self, id: str) -> Variant | None:
        return self.shipped.variants.get(id)

    def strategy(self, id: str) -> Strategy | None:
        return self.shipped.strategies.get(id)

    def id_of(self, variant: Variant) -> str:
        return variant.id

    def ids_in(self, match: Match) -> list[str]:
        """List the id of the match's rule set, and then the id of each seat's player."""
        return [self.id_of(match.game.variant), *(seat.player for seat in match.seats)]

    def can_play(self, id: str) -> bool:
        if id == HUMAN:
            return True
        return self.has_computers and (id == PERFECT or self.strategy(id) is not None)

    def is_gone(self, id: str) -> bool:
        """Tell whether a saved game's rule set has been deleted."""
        return self.rule_set(id) is None

    def title(self, id: str, last_known: str = "") -> str:
        """Return the title of a rule set, even one that is gone."""
        if id in self.shipped.variants:
            return tr(self.shipped.variants[id].title)
        return (last_known or id)[:80]

    def has_target(self, id: str) -> bool:
        """Tell whether a rule set is played to a winning score, as far as is known."""
        return id not in self.shipped.variants or has_target(self.shipped.variants[id])

    def long_enough(self, id: str) -> str:
        """Swap Quick Pig for Classic, since it is too short for holding to matter."""
        return "classic" if id == "quick" and "classic" in self.offered else id

    def level(self, id: str, is_perfect: bool = True) -> str:
        """Return the word for how a computer plays, such as "easy"."""
        if id == PERFECT:
            return tr("perfect") if is_perfect else tr("strongest")
        return tr(id[:40])

    def explain(self, error: Exception, function: Callable[..., object]) -> str:
        """Word an error in a rule or a strategy for its author, with the line that it is on."""
        import linecache
        import traceback

        from pig_core.check.mistakes import explain

        traceback.print_exception(error)  # for the console; it also loads the source into linecache
        mistake = explain(error, function)
        return mistake.worded(self.text_of(function) or "".join(linecache.getlines(mistake.file)))

    # The rest is for rule sets and strategies that do not come with the site.

    def text_of(self, function: Callable[..., object]) -> str:
        """Return the text that a function was made from, which is empty if it is shipped."""
        return ""

    def keep_texts(self, ids: Iterable[str]) -> bool:
        """Store the texts that these ids need, and return whether there was room."""
        return True

    def to_pass_on(self, match: Match) -> tuple[list[str], str]:
        """Return the ids for a link to this match, and the end of the link with any texts."""
        return self.ids_in(match), ""

    async def download_for(self, ids: Iterable[str]) -> None:
        """Try to download whatever these ids need."""

    def when_ready(self, action: Callable[[], object]) -> None:
        """Do something now. If it raises NotDownloaded, do it again after the download."""
        action()


def is_perfect(seats: int, target: int, has_guessed: bool) -> bool:
    """Tell whether the best computer may be called perfect in such a game."""
    return seats == 2 and target <= IN_PAGE.target and not has_guessed


def is_perfect_in(match: Match) -> bool:
    return is_perfect(len(match.seats), match.game.target, match.is_approximate)
