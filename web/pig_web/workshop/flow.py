"""The workshop's flow: open a text, try it as the typing pauses, play it, and pass it on."""

from collections.abc import Callable
from typing import NamedTuple, Protocol

from pig_core.match import Seat
from pig_core.players import HUMAN, PERFECT, STRATEGIES
from pig_core.solver.ranking import as_csv
from pig_core.solver.tables import TableStore
from pig_core.work import Work
from pig_web.catalogue import MARK
from pig_web.controller import Controller
from pig_web.jobs import Job
from pig_web.play.answer import Answer
from pig_web.ports import Timer
from pig_web.saving.unfinished import WORKSHOP
from pig_web.workshop.drafts import PREFIX, Drafts
from pig_web.workshop.library import Entry, Library
from pig_web.workshop.parsing import MAX_LENGTH, parse
from pig_web.workshop.passing_on import CUT_SHORT, for_a_fork, from_fragment, to_fragment
from pig_web.workshop.tidy import tidy
from pig_web.workshop.trial import OWN, Trial

PAUSE = 0.5  # seconds without a key before anything is said of the text
HEAD_START = 0.12  # the work itself begins after this long
_FROM_A_LINK = (
    "This text came in a link, and none of it has run. Read it first: in the workshop it can only"
    " compute. Your own texts and your game stay as they are."
)
FROZE = "A workshop text froze the page last time, so it has not been run again."


class Example(NamedTuple):
    group: str
    title: str
    text: str


class Bench(Protocol):
    """The workshop's part of the screen."""

    def show(self) -> None: ...
    def close(self) -> None: ...
    def put_text(self, text: str, locked: bool) -> None: ...
    def offer_texts(self, texts: dict[str, tuple[str, str]], chosen: str) -> None: ...
    def ask_to_run(self, why: str) -> None: ...
    def draw(self, trial: Trial | None, message: str = "") -> None: ...
    def say(self, message: str) -> None: ...
    def fill_prompt(self, menu: list[Entry]) -> None: ...


class Workshop:
    def __init__(
        self,
        bench: Bench,
        controller: Controller,
        tables: TableStore,
        library: Library,
        examples: dict[str, Example],
    ) -> None:
        self._bench, self._controller, self._clock = bench, controller, controller.clock
        self._tables, self._library, self._examples = tables, library, examples
        self._drafts = Drafts(controller.store, self._clock)
        self.text = ""
        self.trial: Trial | None = None
        self._showing = self._wanted = ""  # which text, and which rule set
        self._held_back = ""  # why the text must not run yet
        self._pending: dict[str, Job | Timer] = {}
        self._speak_at = 0.0
        self._then: Callable[[], object] | None = None  # asked for before the check had finished

    def open(self) -> None:
        in_play = self._controller.match.game.variant.id
        fallback = in_play if in_play in self._texts() else next(iter(self._examples), "")
        self._bench.show()
        self.choose(self._drafts.latest() or fallback)
        if not self._drafts.key:
            self._bench.say("Change a number, see what it does, and press Play.")

    def open_link(self, fragment: str) -> None:
        """Show what it carries, and run none of it."""
        self._bench.show()
        try:
            text, doubt = from_fragment(fragment), ""
        except ValueError as refusal:
            self._put("link", "", held_back="")
            self._stop()
            self._bench.draw(None, str(refusal))
            return
        warning = _FROM_A_LINK
        if not text.endswith("\n"):  # as our own links do
            warning += " It stops in mid-line, so a chat app may have cut it short."
            doubt = CUT_SHORT * bool(parse(tidy(text), "link")[1])
        self._put("link", text, warning)
        self._bench.draw(None, doubt)

    def choose(self, key: str) -> None:
        if key.startswith(PREFIX):
            self._put(key, self._drafts.open(key), "")
        else:
            example = self._examples.get(key)
            self._put(key, example.text if example else self._library.source(key) or "", "")

    def typed(self, text: str) -> None:
        self.text, kept = text, self._drafts.write(text)
        self._bench.say("" if kept else "This text can’t be kept: storage is full or blocked.")
        if self._showing != self._drafts.key:
            self._showing = self._drafts.key or ""
            self._offer_texts()
        self._restart(HEAD_START, PAUSE)

    def accept(self) -> None:
        self._clock.forgive(WORKSHOP)
        self._held_back = ""
        self._bench.ask_to_run("")
        self._bench.put_text(self.text, locked=False)
        self._restart(0, 0)

    def work_with(self, rule_set: str) -> None:
        self._wanted = rule_set
        self._restart(0, 0)

    def picture(self, name: str) -> None:
        if self.trial:
            self._start("picture", self.trial.draw(name))

    def meet(self, first: str, second: str) -> None:
        if self.trial and self.trial.is_solved:
            self._start("meeting", self.trial.meet(first, second))

    def play(self, opponent: Callable[[], str]) -> None:
        """`opponent` is asked once the text has been checked, as its menu may change till then."""
        if not (trial := self._checked(lambda: self.play(opponent))):
            return
        own = [variant for name, variant in trial.variants.items() if name.endswith(OWN)]
        if not (own or trial.strategies):
            self._bench.say("There is nothing to play yet: see the message by the text.")
            return
        tag = self._library.add(trial.box.source, own, list(trial.strategies.values()))
        self._bench.fill_prompt(self._library.menu())
        rules, rival = (name.replace(OWN, tag) for name in (trial.chosen, opponent()))
        controller = self._controller
        names = [seat.name for seat in controller.match.seats]
        seats = Seat(names[0]), Seat(names[1], rival)
        target = controller.link.asks("target") or str(trial.variant.target)
        with self._clock.guard(WORKSHOP):
            controller.init(Answer("ok", target, rules, seats))
        self._bench.close()

    def opponents(self) -> list[str]:
        """The likeliest first."""
        shipped = [name for name in STRATEGIES if MARK not in name]
        own = list(self.trial.strategies) if self.trial else []
        linked = [self._controller.link.asks("opponent")]
        return list(dict.fromkeys([*own, *filter(None, linked), PERFECT, *shipped, HUMAN]))

    def link(self, site: str) -> str | None:
        if len(self.text.rstrip()) > MAX_LENGTH:
            self._bench.say(f"A link can carry {MAX_LENGTH:,} characters, and this is longer.")
            return None
        return site + to_fragment(self.text)

    def for_a_fork(self, then: Callable[[str, str], object]) -> None:
        if trial := self._checked(lambda: self.for_a_fork(then)):
            if any(not mistake.is_warning for mistake in trial.mistakes):
                self._bench.say("Mend the mistake first, or it would stop the fork’s build.")
            else:
                then(*for_a_fork(trial.box))

    def csv(self) -> str:
        return as_csv(self.trial.standings if self.trial else [])

    def closed(self) -> None:
        self._stop()
        if not self._controller.tabs.match:
            self._controller.new_game()

    def _checked(self, otherwise: Callable[[], object]) -> Trial | None:
        if self._held_back:
            self._bench.say("Press “Run this text” first.")
        elif self.trial and self.trial.is_checked:
            self._speak_at = 0
            self._draw()
            return self.trial
        else:
            self._then = otherwise
        return None

    def _texts(self) -> dict[str, tuple[str, str]]:
        """By key: the group and the title."""
        texts = {key: ("My texts", title) for key, title in self._drafts.titles().items()}
        variant = self._controller.match.game.variant
        if MARK in variant.id:
            texts[variant.id] = "In play", variant.title
        if self._showing == "link":
            texts["link"] = "From a link", "The link’s text"
        return texts | {key: (each.group, each.title) for key, each in self._examples.items()}

    def _offer_texts(self) -> None:
        self._bench.offer_texts(self._texts(), self._showing)

    def _put(self, key: str, text: str, held_back: str) -> None:
        if not key.startswith(PREFIX):
            self._drafts.leave()
        froze = FROZE if WORKSHOP in self._clock.froze else ""
        self.text, self._showing, self._wanted = text, key, self._controller.link.asks("variant")
        self._held_back = f"{froze} {held_back}".strip()
        self._bench.put_text(text, locked=bool(held_back))
        self._bench.ask_to_run(self._held_back)
        self._bench.say("")
        self._bench.draw(None)
        self._offer_texts()
        self._restart(0, 0)

    def _restart(self, after: float, speak_after: float) -> None:
        self._stop()
        if not self._held_back:
            self._speak_at = self._clock.now() + speak_after
            self._pending["trial"] = self._clock.later(after, self._try, WORKSHOP)
            self._pending["pause"] = self._clock.later(speak_after, self._paused, WORKSHOP)

    def _try(self) -> None:
        fits = len(self.text) <= 2 * MAX_LENGTH
        self.trial = Trial(tidy(self.text) if fits else self.text, self._wanted, self._tables)
        self._start("trial", self.trial.run())

    def _paused(self) -> None:
        self._speak_at = 0
        self._offer_texts()
        self._draw()

    def _start(self, name: str, work: Work[None]) -> None:
        if name in self._pending:
            self._pending[name].cancel()
        self._pending[name] = Job(self._clock, work, self._draw, WORKSHOP)

    def _draw(self) -> None:
        if self.trial and self.trial.is_checked:
            if self._clock.now() >= self._speak_at:
                self._bench.draw(self.trial)
            if then := self._then:
                self._then = None
                then()

    def _stop(self) -> None:
        for pending in self._pending.values():
            pending.cancel()
        self._pending, self.trial, self._then = {}, None, None
