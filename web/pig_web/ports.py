"""What the flow of play is handed: view/ and browser/ in the page, and stand-ins in tests."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple, Protocol

from pig_core.match import Match, Seat, Step
from pig_core.players import Strategy
from pig_core.rules import Variant

Action = Callable[[], object]
Rows = list[list[str]]
Notes = list[tuple[float, float, float]]  # start and length in seconds, and pitch in hertz

# These end an address that opens the workshop: afresh, or on the text that was last open.
IN_THE_WORKSHOP, ON_MY_TEXT = "#workshop", "#workshop=mine"


class Answer(NamedTuple):
    """What the prompt's fields hold."""

    button: str  # "ok", "cancel", "computer" or "daily", or empty while there is no answer
    target: str
    variant: str
    seats: tuple[Seat, ...]
    for_a_class: bool = False
    card: str = ""  # "challenge" or "daily", if it shows that in place of its fields


class MenuEntry(NamedTuple):
    """A rule set or a strategy from the workshop, as the prompt offers it."""

    kind: str  # "variant" or "strategy"
    id: str
    title: str
    help: str = ""
    target: str = ""


class EarlierRow(NamedTuple):
    heading: str
    details: str
    played: float  # when, in seconds since 1970; 0 if that is not known
    delete: Action | None
    restore: Callable[[str], object] | None  # takes the id that was chosen below, or ""
    rule_sets: Mapping[str, str]  # if its own is gone, the titles to choose from, by id


class Notice(NamedTuple):
    text: str
    dismiss: Action | None
    label: str = ""
    action: Action | None = None


class Advice(NamedTuple):
    levels: tuple[str, ...]  # how well each seat's computer is playing
    coach: bool
    roll: str = ""
    hold: str = ""
    better: str = ""  # "roll" or "hold"
    why: str = ""


class Choices(NamedTuple):
    """One player's costly choices."""

    seat: int
    heading: str
    lines: list[tuple[str, str]]  # each with its arithmetic
    moments: list[int]  # the steps that the first few are about


class Report(NamedTuple):
    verdict: str
    note: str
    names: list[str]
    lines: list[list[float]]  # from 0 to 1: the first seat's chance, or else each seat's score
    summary: str
    choices: list[Choices]
    turns: Rows
    causes: Rows
    faces: Rows


class View(Protocol):
    def draw(self, match: Match, step: Step | None) -> None: ...
    def allow(self, moves: set[str]) -> None: ...
    def announce_turn(self, match: Match, step: Step) -> None: ...
    def say(self, message: str, call: str = "", aside: str = "") -> None: ...
    def show_record(self, latest: str, everyone: list[str]) -> None: ...
    def offer_next(self, label: str, else_share: bool) -> None: ...
    def show_verdict(self, verdict: str) -> None: ...
    def label_the_daily(self, label: str) -> None: ...
    def advise(self, advice: Advice) -> None: ...
    def is_in_sight(self) -> bool: ...
    def ask(self, like: Answer, over_a_game: bool) -> None: ...
    def confirm(self, question: str, label: str, action: Action) -> None: ...
    def is_asking(self) -> bool: ...
    def close_prompt(self) -> None: ...
    def read_answer(self) -> Answer: ...
    def warn_in_prompt(self, warning: str) -> None: ...
    def draw_menu(self, entries: list[MenuEntry]) -> None: ...
    def draw_earlier(self, rows: Iterator[EarlierRow]) -> None: ...
    def draw_notices(self, notices: list[Notice]) -> None: ...
    def show_review_progress(self, done: float) -> None: ...
    def draw_review(self, report: Report) -> None: ...
    def close_review(self) -> None: ...


class Store(Protocol):
    """Shared by all tabs. It may be full or blocked."""

    def get(self, key: str) -> str | None: ...
    def keys(self) -> Iterable[str]: ...
    def search(self, pattern: str) -> Mapping[str, str]: ...
    def put(self, key: str, text: str | None) -> bool: ...
    def on_change(self, key_start: str | tuple[str, ...], action: Action) -> None: ...


class Timer(Protocol):
    def cancel(self) -> None: ...


class Clock(Protocol):
    def now(self) -> float: ...
    def day(self, seconds: float | None = None) -> int: ...
    def call_later(self, seconds: float, action: Action) -> Timer: ...


class Failure(NamedTuple):
    kind: str  # "refused" by the solver, a "mistake" in a function, or the worker has "stopped"
    why: str


class Job(NamedTuple):
    """A function of worker/jobs.py, and what to do with its answer."""

    name: str
    given: tuple[Any, ...]
    then: Callable[[Any], object]
    failed: Callable[[Failure], object]
    progress: Callable[[float], object] = lambda done: None
    solves: bool = False  # and so needs numpy


class Worker(Protocol):
    """It takes one job at a time. Nothing more is heard of one that has been cancelled."""

    def run(self, job: Job) -> Timer: ...


class Tables(Protocol):
    def load(self, name: str, then: Callable[[bytes], object]) -> None: ...
    def keep(self, name: str, table: bytes) -> None: ...


class Address(Protocol):
    def query(self) -> dict[str, str]: ...
    def code(self) -> str: ...
    def set_code(self, fragment: str) -> None: ...
    def forget(self, names: Iterable[str]) -> None: ...
    def site(self) -> str: ...
    def link(self, query: str) -> str: ...


class Sharing(Protocol):
    """`then` is told "shared", "copied" or "failed", unless the person changes their mind."""

    def has_share_sheet(self) -> bool: ...
    def share(self, text: str, url: str, then: Callable[[str], object]) -> None: ...
    def copy(self, text: str, then: Callable[[str], object]) -> None: ...


class Defined(NamedTuple):
    """What a workshop text defines, by the names of its functions."""

    variants: Mapping[str, Variant]
    strategies: Mapping[str, Strategy]


class Site(NamedTuple):
    """What the build made."""

    shipped: Defined
    features: Collection[str]  # of "workshop", "coach", "sound" and "share", which a fork may drop
    name: str
    offered: Sequence[str]  # ids of rule sets. A saved game may use any that is shipped.
    preselected: str


class WorkshopCode(Protocol):
    """The workshop is a download of its own. The last three work only once it is loaded."""

    def is_loaded(self) -> bool: ...
    def load(self, then: Action) -> None: ...
    def run(self, text: str) -> Defined: ...
    def excerpt(self, text: str, names: Collection[str]) -> str: ...
    def fragment_for(self, *texts: str) -> str: ...
