"""Pass on the result, and a link to the same game."""

from dataclasses import dataclass

from pig_core.match import Match
from pig_web.challenge import words
from pig_web.daily import words as daily
from pig_web.game.catalogue import Catalogue
from pig_web.game.words import status
from pig_web.language import joined, tr
from pig_web.ports import Address, Sharing, View, WorkshopCode
from pig_web.review.reviewer import Reviewer


@dataclass
class Share:
    view: View
    catalogue: Catalogue
    address: Address
    workshop: WorkshopCode
    sharing: Sharing
    reviewer: Reviewer
    site_name: str

    def result(self, match: Match) -> None:
        if match.game.winner is None:
            return
        if match.daily:
            text = daily.result(self.site_name, match, self.reviewer.cost(0))
        else:
            text = words.result(match, match.game.winner)
        url, copied = self._link(match), tr("Copied the result, with a link to the same dice.")
        told = {"shared": tr("Shared."), "copied": copied, "failed": words.copy_by_hand(text, url)}
        self.sharing.share(text, url, lambda outcome: self._say(match, told[outcome], url))

    def copy_link(self, match: Match) -> None:
        """For where Share opens a sheet, which may have no plain way to copy."""
        url = self._link(match)
        told = {
            "copied": tr("Copied a link to the same dice."),
            "failed": words.copy_by_hand("", url),
        }
        self.sharing.copy(url, lambda outcome: self._say(match, told[outcome], url))

    def _say(self, match: Match, message: str, url: str) -> None:
        self.view.say(status.position(match), aside=joined(words.too_long(url), message))

    def _link(self, match: Match) -> str:
        """It has all that makes the game, and no names."""
        if match.daily:
            return self.address.link("daily")
        ids, texts = self.catalogue.to_pass_on(match)
        query = {
            "variant": ids[0],
            "target": match.game.target,
            "seats": ",".join(ids[1:]),
            "first": match.game.first,
            "seed": match.seed,
        }
        if match.result:
            query["beat"] = ",".join(map(str, match.result))
        fragment = self.workshop.fragment_for(*texts) if texts else ""
        pairs = "&".join(f"{name}={value}" for name, value in query.items())
        return self.address.link(pairs) + fragment
