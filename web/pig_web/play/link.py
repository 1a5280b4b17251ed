"""What the page's address asks for, and the address that passes a game on."""

from collections.abc import Callable, Iterable
from urllib.parse import urlencode

from pig_core import VARIANTS, read_target
from pig_core.match import SEED_LIMIT, Match, Seat
from pig_core.players import HUMAN, PERFECT, STRATEGIES
from pig_web.catalogue import MARK
from pig_web.play.answer import Answer
from pig_web.words.status import isolated

_SETTINGS = "variant", "target", "opponent"


class Link:
    def __init__(self, query: dict[str, str], forget: Callable[[Iterable[str]], object]) -> None:
        self._forget = forget
        bad = {
            "variant": query.get("variant") not in VARIANTS and "there is no such rule set",
            "opponent": query.get("opponent") not in (HUMAN, PERFECT, *STRATEGIES)
            and "there is no such player",
            "target": not read_target(query.get("target", ""), 0).target
            and "it must be a number from 1 to 1,000,000",
            "seed": _seed(query.get("seed", "")) is None and "it must be a whole number",
        }
        self._ignored = {name: why for name, why in bad.items() if name in query and why}
        self._query = {name: query[name] for name in bad if name in query and not bad[name]}
        self.problems = "".join(
            f"Ignored ?{name}={isolated(query[name][:20])}: {why}. "
            for name, why in self._ignored.items()
        )

    @property
    def seed(self) -> int | None:
        return _seed(self._query.get("seed", ""))

    @property
    def title(self) -> str:
        """Of the game that it asks for, if it does."""
        if "variant" in self._query:
            return VARIANTS[self._query["variant"]].title
        return "the link’s game" if self._query.keys() & _SETTINGS else ""

    def asks(self, name: str) -> str:
        return self._query.get(name, "")

    def fill(self, answer: Answer) -> Answer:
        seats = answer.seats
        if opponent := self._query.get("opponent"):
            seats = Seat(seats[0].name), Seat(seats[1].name, opponent)
        variant = self._query.get("variant", answer.variant)
        return Answer("", self._query.get("target", ""), variant, seats)

    def use_up(self) -> None:
        """Its settings apply to one game. A seed lasts, unless it came with a shared game."""
        used = [*_SETTINGS, *self._ignored, *["seed"] * ("target" in self._query)]
        self._query = {name: value for name, value in self._query.items() if name not in used}
        self.problems = ""
        self._forget(used)


def query_for(match: Match) -> str:
    opponent = next((seat.player for seat in match.seats if seat.player != HUMAN), HUMAN)
    game = {"variant": match.game.variant.id, "target": match.start.target}
    asked = game | {"opponent": opponent, "seed": match.seed}
    # What came from the workshop travels as its text.
    return "?" + urlencode({name: value for name, value in asked.items() if MARK not in str(value)})


def _seed(text: str) -> int | None:
    try:
        return int(text) % SEED_LIMIT
    except ValueError:
        return None
