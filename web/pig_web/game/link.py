"""A link is an address that asks for a game, such as `?variant=classic&target=50`.

js/link.js reads it and fills in the prompt, which can't wait for Python. This module has what is
left: the dice and the first player, the messages, and taking a used link out of the address.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING

from pig_core.game import MAX_PLAYERS
from pig_core.match import SEED_LIMIT, Match
from pig_core.rules import MAX_TARGET
from pig_web.game.words.common import isolated
from pig_web.language import joined, thousands, tr

if TYPE_CHECKING:
    from pig_web.game.page import Page


class Link:
    def __init__(self, page: Page) -> None:
        self._page = page
        read = page.browser.address.read_link()
        self.asked: dict[str, str] = read["asked"]  # the settings that make sense, by name
        self.players: list[str] = read["players"]  # who it puts in each seat, if it says
        self.card: str = read["card"]  # the feature whose card it shows in the prompt, if any
        self.is_used = False
        self._ignored: dict[str, str] = read["ignored"]
        self._is_caught_up: bool = read["caughtUp"]  # a new version was loaded just for this link

        # A feature may change these for a link of its own.
        self.about = ""  # a sentence for someone who is asked to run the rules that it carries
        self.reminder = self._usual_reminder()
        self.offer: Callable[[], object] = lambda: page.prompt.ask(with_link=True)
        self.why_ignored = dict(_WHY_IGNORED)

    @property
    def seed(self) -> int | None:
        return int(self.asked["seed"]) % SEED_LIMIT if "seed" in self.asked else None

    @property
    def is_offered_over_a_game(self) -> bool:
        """Tell whether the prompt opens for this link although there is a saved game."""
        if self.card or "seats" in self.asked:
            return True
        return bool(self.reminder) and (self._page.current.is_over or self._is_caught_up)

    def with_its_first_player(self, match: Match) -> Match:
        first = int(self.asked.get("first", 0))
        if first >= len(match.seats):
            return match
        return replace(match, start=replace(match.start, player=first, first=first))

    def report_problems(self) -> None:
        problems = [
            self.why_ignored[name](f"?{name}={isolated(value[:20])}")
            for name, value in self._ignored.items()
        ]
        if problems:
            self._page.notices.show("bad_link", joined(*problems), outlasts_the_game=True)

    def remind(self) -> None:
        """Say that the link's game has not been started, with a button that offers it."""
        if self.reminder:
            self._page.notices.show("unused_link", self.reminder, tr("Open"), self.offer)

    def use_up(self) -> None:
        """Forget the link, which is for one game only. A seed lasts, unless a target came too."""
        lasting = {"seed"} - self._ignored.keys() if "target" not in self.asked else set()
        self._page.browser.address.forget({*self.asked, *self._ignored} - lasting)
        self.asked = {name: value for name, value in self.asked.items() if name in lasting}
        self.players, self.card, self.about, self.reminder = [], "", "", ""
        self.is_used = True
        self._page.notices.clear("unused_link")

    def _usual_reminder(self) -> str:
        if variant := self._page.catalogue.offered.get(self.asked.get("variant", "")):
            return tr("The link is for a new game of {title}.", title=tr(variant.title))
        if self.asked.keys() - {"seed"}:
            return tr("The link’s game has not been started.")
        return ""


def too_long(url: str) -> str:
    """Warn of a link that is longer than Discord allows, or else say nothing."""
    if len(url) <= 2000:
        return ""
    length = thousands(len(url))
    return tr("This link is too long for some chats: its length is {length}.", length=length)


# Each is given the setting as it stood in the address, such as "?target=0".
_WHY_IGNORED: dict[str, Callable[[str], str]] = {
    "variant": lambda asked: tr(
        "Ignored {asked}: this version of the site has no such rule set.", asked=asked
    ),
    "opponent": lambda asked: tr(
        "Ignored {asked}: this version of the site has no such player.", asked=asked
    ),
    "seats": lambda asked: tr(
        "Ignored {asked}: it must list 1 to {most} players that this site has.",
        asked=asked,
        most=MAX_PLAYERS,
    ),
    "first": lambda asked: tr(
        "Ignored {asked}: there is no such seat. They are counted from 0.", asked=asked
    ),
    "target": lambda asked: tr(
        "Ignored {asked}: it must be a number from 1 to {highest}.",
        asked=asked,
        highest=thousands(MAX_TARGET),
    ),
    "seed": lambda asked: tr("Ignored {asked}: it must be a whole number.", asked=asked),
}
