"""Word a finished game, make a link to the same dice, and pass both on."""

from pig_core.match import Match
from pig_core.players import HUMAN, PERFECT
from pig_web.game.catalogue import is_perfect_in
from pig_web.game.link import too_long
from pig_web.game.listeners import Shared
from pig_web.game.page import Page
from pig_web.game.words import alone, common, status
from pig_web.language import joined, said, tr


class Share:
    def __init__(self, page: Page) -> None:
        self._page = page
        page.features["share"] = self

    def result(self, only_copy: bool = False) -> None:
        """Open the share sheet, or copy the same text and link."""
        if not self._page.current.is_over:
            return
        text, url = self._message()
        outcomes = {
            "shared": tr("Shared."),
            "copied": tr("Copied the result, with a link to the same dice."),
            "failed": joined(tr("Copy this:"), text, url),
        }
        self._page.browser.sharing.share(
            text, url, lambda how: self._say(outcomes[how], url), only_copy
        )

    def _say(self, message: str, url: str) -> None:
        self._page.view.say(status.position(self._page.match), aside=joined(too_long(url), message))

    def _message(self) -> tuple[str, str]:
        """Return the text and the link. The link has all that makes the game, and no names."""
        match = self._page.match
        (variant, *players), fragment = self._page.catalogue.to_pass_on(match)
        query = (
            f"variant={variant}&target={match.game.target}&seats={','.join(players)}"
            f"&first={match.game.first}&seed={match.seed}"
        )
        shared = Shared(_result(match), query)
        for listener in self._page.listeners.sharing:
            shared = listener(match, shared)
        return shared.text, self._page.browser.address.link(shared.query) + fragment


def _result(match: Match) -> str:
    winner = match.game.player
    who, scores = _name(match, winner), common.scores(match.margin)
    title = " ".join(tr(match.game.variant.title).split())
    if match.is_alone:
        return joined(tr("{who} played {title} alone.", who=who, title=title), alone.result(match))
    if len(match.seats) == 2 and match.seats[1 - winner].player != HUMAN:
        return said(
            who,
            "I beat {computer} at {title}, {scores}.",
            "{who} beat {computer} at {title}, {scores}.",
            title=title,
            scores=scores,
            computer=_name(match, 1 - winner),
        )
    return tr("{who} won {title}, {scores}.", who=who, title=title, scores=scores)


def _name(match: Match, seat: int) -> str:
    if match.seats[seat].player == PERFECT and not is_perfect_in(match):
        return common.approximate(common.name(match.seats, seat))
    return common.name(match.seats, seat)
