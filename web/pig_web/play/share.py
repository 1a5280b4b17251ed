"""Pass on one line with the result, and a link to the same game."""

from urllib.parse import urlencode

from pig_core.match import Match
from pig_core.players import HUMAN
from pig_web.catalogue import Catalogue
from pig_web.ports import Address, Sharing, View, WorkshopCode
from pig_web.words import links as words
from pig_web.words.common import joined


class Share:
    def __init__(
        self,
        view: View,
        catalogue: Catalogue,
        address: Address,
        workshop: WorkshopCode,
        sharing: Sharing,
    ) -> None:
        self._view, self._catalogue, self._address = view, catalogue, address
        self._workshop, self._sharing = workshop, sharing

    def result(self, match: Match) -> None:
        if match.game.winner is None:
            return
        computers = {seat.player for seat in match.seats} - {HUMAN}
        levels = sorted(self._catalogue.level(id, match) for id in computers)
        text, url = words.result(match, match.game.winner, levels), self._link(match)
        said = {"shared": words.SHARED, "copied": words.COPIED}
        by_hand = words.copy_by_hand(text, url)
        self._sharing.share(text, url, lambda outcome: self._say(said.get(outcome, by_hand), url))

    def copy_link(self, match: Match) -> None:
        """For where Share opens a sheet, which may have no plain way to copy."""
        url = self._link(match)
        said = {"copied": words.LINK_COPIED, "failed": words.copy_by_hand("", url)}
        self._sharing.copy(url, lambda outcome: self._say(said[outcome], url))

    def _say(self, message: str, url: str) -> None:
        self._view.say(joined(words.too_long(url), message))

    def _link(self, match: Match) -> str:
        """It has all that makes the game, and no names."""
        ids, texts = self._catalogue.to_pass_on(match)
        query = {
            "variant": ids[0],
            "target": match.game.target,
            "seats": ",".join(ids[1:]),
            "first": match.game.first,
            "seed": match.seed,
        }
        if match.result:
            query["beat"] = ",".join(map(str, match.result))
        fragment = self._workshop.fragment_for(*texts) if texts else ""
        return f"{self._address.site()}?{urlencode(query, safe=',')}{fragment}"
