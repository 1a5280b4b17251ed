"""What the page's address asks for."""

from pig_core.match import SEED_LIMIT, Seat
from pig_core.players import HUMAN, PERFECT
from pig_core.target import parse_target
from pig_web.ports import Address, Answer, Defined
from pig_web.words import links as words
from pig_web.words.common import joined

_SETTINGS = "variant", "target", "opponent"


class Link:
    def __init__(self, address: Address, shipped: Defined) -> None:
        self._address, self._shipped = address, shipped
        self._asked: dict[str, str] = {}
        self._ignored: dict[str, str] = {}
        for name, value in address.query().items():
            if name not in (*_SETTINGS, "seed"):
                continue
            if self._is_valid(name, value):
                self._asked[name] = value
            else:
                self._ignored[name] = value

    @property
    def problems(self) -> str:
        return joined(*(words.ignored(name, value) for name, value in self._ignored.items()))

    @property
    def reminder(self) -> str:
        """For when a saved game opens in place of the link's. Empty if it asks for no game."""
        if "variant" in self._asked:
            return words.start_a_new_game_for(self._shipped.variants[self._asked["variant"]].title)
        if any(name in self._asked for name in _SETTINGS):
            return words.START_A_NEW_GAME
        return ""

    @property
    def seed(self) -> int | None:
        return _seed(self.asks("seed"))

    def asks(self, name: str) -> str:
        return self._asked.get(name, "")

    def fill(self, answer: Answer) -> Answer:
        seats = answer.seats
        if self.asks("opponent"):
            seats = Seat(seats[0].name), Seat(seats[1].name, self.asks("opponent"))
        return Answer("", self.asks("target"), self.asks("variant") or answer.variant, seats)

    def use_up(self) -> None:
        """Its settings apply to one game. A seed lasts, unless it came with a shared game."""
        used = [*_SETTINGS, *self._ignored]
        if "target" in self._asked:
            used.append("seed")
        self._asked = {name: value for name, value in self._asked.items() if name not in used}
        self._ignored = {}
        self._address.forget(used)

    def _is_valid(self, name: str, value: str) -> bool:
        if name == "variant":
            return value in self._shipped.variants
        if name == "opponent":
            return value in (HUMAN, PERFECT, *self._shipped.strategies)
        if name == "target":
            return parse_target(value).target is not None
        return _seed(value) is not None


def _seed(text: str) -> int | None:
    try:
        return int(text) % SEED_LIMIT
    except ValueError:
        return None
