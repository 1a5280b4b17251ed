"""What the page's address asks for."""

from dataclasses import replace
from itertools import zip_longest

from pig_core.game import MAX_PLAYERS
from pig_core.match import SEED_LIMIT, Match, Result, Seat
from pig_core.players import HUMAN, PERFECT
from pig_core.target import parse_target
from pig_web.challenge import words
from pig_web.game.catalogue import is_custom
from pig_web.language import joined, tr
from pig_web.ports import Action, Address, Answer, Defined
from pig_web.saving.format import Save

_SETTINGS = "variant", "target", "opponent", "seats", "first", "beat"


class Link:
    def __init__(self, address: Address, shipped: Defined) -> None:
        self._address, self._shipped = address, shipped
        self.reopen: Action | None = None  # for one that is offered in the workshop
        self._asked: dict[str, str] = {}
        self._ignored: dict[str, str] = {}
        self.is_for_the_daily = "daily" in address.query()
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
        """For when another game is on the table. Empty if it asks for no game."""
        if self.to_beat:
            return tr("The link’s challenge has not been started. This is another game.")
        if variant := self._shipped.variants.get(self.asks("variant")):
            return tr("The link is for a new game of {title}.", title=tr(variant.title))
        if any(name in self._asked for name in _SETTINGS):
            return tr("The link’s game has not been started.")
        return ""

    @property
    def seed(self) -> int | None:
        seed = _whole(self.asks("seed"))
        return None if seed is None else seed % SEED_LIMIT

    @property
    def players(self) -> list[str]:
        """Who it puts in each seat. Empty if it does not say."""
        if self.asks("seats"):
            return self.asks("seats").split(",")
        return [HUMAN, self.asks("opponent")] if self.asks("opponent") else []

    @property
    def to_beat(self) -> Result | None:
        """The sender's result, if it is a challenge."""
        is_whole = all(map(self.asks, ["variant", "target", "seats"]))
        return _result(self.asks("beat")) if is_whole else None

    @property
    def is_for_a_class(self) -> bool:
        """If its rule set is one of rounds. A challenge comes from someone who played alone."""
        return self.players == [HUMAN] and not self.to_beat

    def asks(self, name: str) -> str:
        return self._asked.get(name, "")

    def fill(self, answer: Answer) -> Answer:
        seats = answer.seats
        if self.players:
            names = [seat.name for seat in seats[: len(self.players)]]
            seats = tuple(Seat(*each) for each in zip_longest(names, self.players, fillvalue=""))
        for_a_class = self.is_for_a_class if self.players else answer.for_a_class
        variant = self.asks("variant") or answer.variant
        card = "challenge" if self.to_beat else "daily" if self.is_for_the_daily else ""
        return Answer("", self.asks("target"), variant, seats, for_a_class, card)

    def apply(self, match: Match) -> Match:
        """Give a new game what the prompt does not show."""
        first = _whole(self.asks("first")) or 0
        if first < len(match.seats):
            match = replace(match, start=replace(match.start, player=first, first=first))
        return replace(match, to_beat=self.to_beat)

    def is_the_challenge_of(self, save: Save) -> bool:
        """Return whether a saved game was started from this very challenge."""
        game = save.contents
        return (
            game is not None
            and game.to_beat == self.to_beat
            and self.seed in (game.seed, None)
            and save.ids == [self.asks("variant"), *self.players]
            and game.now["target"] == parse_target(self.asks("target")).target
        )

    def use_up(self) -> None:
        """Its settings apply to one game. A seed lasts, unless it came with a shared game."""
        used = [*_SETTINGS, *self._ignored, "daily"]
        if "target" in self._asked:
            used.append("seed")
        self._asked = {name: value for name, value in self._asked.items() if name not in used}
        self._ignored, self.reopen, self.is_for_the_daily = {}, None, False
        self._address.forget(used)

    def drop_its_code(self) -> None:
        """Take its workshop text out of the address, so that the workshop does not open."""
        self._address.set_code("")

    def _is_valid(self, name: str, value: str) -> bool:
        if name == "variant":
            return value in self._shipped.variants or self._comes_with_it(value)
        if name == "opponent":
            return self._is_a_player(value)
        if name == "seats":
            players = value.split(",")
            return len(players) <= MAX_PLAYERS and all(map(self._is_a_player, players))
        if name == "first":
            seats = self._address.query().get("seats", ",").split(",")
            return _whole(value) in range(len(seats))
        if name == "target":
            return parse_target(value).target is not None
        if name == "beat":
            return _result(value) is not None
        return _whole(value) is not None

    def _is_a_player(self, id: str) -> bool:
        return id in (HUMAN, PERFECT, *self._shipped.strategies) or self._comes_with_it(id)

    def _comes_with_it(self, id: str) -> bool:
        """Whether it may be defined by a workshop text that the link carries."""
        return is_custom(id) and bool(self._address.code())


def _whole(text: str) -> int | None:
    try:
        return int(text)
    except ValueError:
        return None


def _result(text: str) -> Result | None:
    numbers = text.split(",")
    if len(numbers) == 3 and all(each.isdecimal() and len(each) < 10 for each in numbers):
        return Result(*map(int, numbers))
    return None
