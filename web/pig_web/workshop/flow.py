"""The workshop's flow: open a text, try it as the typing pauses, play it, and pass it on."""

from collections.abc import Callable
from typing import NamedTuple, Protocol

from pig_core.match import Seat
from pig_core.players import HUMAN, PERFECT
from pig_core.solver.step4_answer.ranking import as_csv
from pig_core.work import Work
from pig_web.catalogue import custom_id, is_custom, name_in
from pig_web.jobs import Job
from pig_web.ports import Action, Answer, Timer
from pig_web.saving.keys import DRAFT
from pig_web.wiring import Page
from pig_web.words import links
from pig_web.workshop.drafts import Drafts
from pig_web.workshop.parsing import MAX_LENGTH, parse
from pig_web.workshop.passing_on import CUT_SHORT, for_a_fork, from_fragment, to_fragment
from pig_web.workshop.sandbox import run
from pig_web.workshop.tidy import tidy
from pig_web.workshop.trial import Trial, is_own, name_of, own_key

PAUSE = 0.5  # seconds without a key before anything is said of the text
HEAD_START = 0.12  # the work itself begins after this long
_FROM_A_LINK = (
    "This text came in a link, and none of it has run. Read it first: in the workshop it can only"
    " compute. Your own texts and your game stay as they are."
)
_DID_NOT_FINISH = (
    "This text is still running in another tab, or was when the page last stopped."
    " In case it can freeze the page, it has not been run here."
)


class Example(NamedTuple):
    group: str
    title: str
    text: str


class Listed(NamedTuple):
    """A text in the menu at the top."""

    group: str
    title: str


class WorkshopView(Protocol):
    def show(self) -> None: ...
    def close(self) -> None: ...
    def put_text(self, text: str, locked: bool) -> None: ...
    def offer_texts(self, texts: dict[str, Listed], chosen: str) -> None: ...
    def ask_to_run(self, why: str) -> None: ...
    def draw(self, trial: Trial | None, message: str = "") -> None: ...
    def say(self, message: str) -> None: ...


class Workshop:
    def __init__(self, view: WorkshopView, page: Page, examples: dict[str, Example]) -> None:
        self.text = ""
        self.trial: Trial | None = None
        self._view, self._page, self._examples = view, page, examples
        self._clock = page.browser.clock
        self._drafts = Drafts(page.browser.store, self._clock)
        self._showing = ""  # the text's key in the menu
        self._in_the_link: list[str] = []  # the texts of the last link that was opened
        self._wanted = ""  # the rule set to work with
        self._held_back = ""  # why the text must not run yet
        self._pending: dict[str, Job | Timer] = {}
        self._speak_at = 0.0
        self._once_checked: Action | None = None  # a press that came before the check had finished
        page.unfinished.on_change(self._run_if_finished_elsewhere)

    def open(self) -> None:
        self._page.switcher.follow()  # a saved game may have been waiting for this download
        in_play = self._id_in_play()
        fallback = in_play if in_play in self._texts() else next(iter(self._examples), "")
        self._view.show()
        self.choose(self._drafts.latest() or fallback)
        if not self._drafts.key:
            self._view.say("Change a number, see what it does, and press Play.")

    def open_link(self, fragment: str) -> None:
        """Show what it carries, and run none of it."""
        self._view.show()
        try:
            self._in_the_link = from_fragment(fragment)
        except ValueError as refusal:
            self._put("link", "")
            self._stop()
            self._view.draw(None, str(refusal))
            return
        text, to_beat = self._links_text(), self._page.link.to_beat
        warning, doubt = _FROM_A_LINK, ""
        if to_beat:
            warning = f"This is a challenge. {links.to_beat(to_beat)} {warning}"
        if not text.endswith("\n"):  # as our own links do
            warning += " It stops in mid-line, so a chat app may have cut it short."
            _, mistakes = parse(tidy(text), "link")
            if mistakes:
                doubt = CUT_SHORT
        self._put("link", text, warning)
        self._view.draw(None, doubt)

    def choose(self, key: str) -> None:
        if key.startswith(DRAFT):
            self._put(key, self._drafts.open(key))
        elif key in self._examples:
            self._put(key, self._examples[key].text)
        else:
            self._put(key, self._page.catalogue.text(key) or "")

    def typed(self, text: str) -> None:
        self.text, kept = text, self._drafts.write(text)
        self._view.say("" if kept else "This text can’t be kept: storage is full or blocked.")
        if self._showing != self._drafts.key:
            self._showing = self._drafts.key or ""
            self._offer_texts()
        self._restart(HEAD_START, PAUSE)

    def accept(self) -> None:
        self._page.unfinished.forget(self._source())
        self._held_back = ""
        self._view.ask_to_run("")
        self._view.put_text(self.text, locked=False)
        self._restart(0, 0)

    def make_it_smaller(self) -> None:
        if self.trial and self.trial.smaller_text:
            self._view.put_text(self.trial.smaller_text, locked=False)
            self.typed(self.trial.smaller_text)

    def work_with(self, rule_set: str) -> None:
        self._wanted = rule_set
        self._restart(0, 0)

    def picture(self, player: str) -> None:
        if self.trial:
            self._start("picture", self.trial.draw(player))

    def meet(self, first: str, second: str) -> None:
        if self.trial and self.trial.is_solved:
            self._start("meeting", self.trial.meet(first, second))

    def play(self, opponent: Callable[[], str]) -> None:
        """`opponent` is asked once the text has been checked, as its menu may change till then."""
        trial = self._checked(otherwise=lambda: self.play(opponent))
        if not trial:
            return
        if self._is_a_challenge():
            self._take_the_challenge()
            return
        variants = {name_of(key): each for key, each in trial.variants.items() if is_own(key)}
        if not (variants or trial.strategies):
            self._view.say("There is nothing to play yet: see the message by the text.")
            return
        page, source = self._page, trial.box.source

        def id_for(key: str) -> str:
            return custom_id(name_of(key), source) if is_own(key) else key

        page.catalogue.add(source, variants, map(name_of, trial.strategies))
        page.draw_menu()
        first, second, *_ = page.table.match.seats
        seats = Seat(first.name), Seat(second.name, id_for(opponent()))
        target = page.link.asks("target") or str(trial.variant.target)
        page.controller.init(Answer("ok", target, id_for(trial.chosen), seats))
        self._view.close()

    def opponents(self) -> dict[str, str]:
        """Their names by key, the likeliest first."""
        if self._is_a_challenge():
            return {"": "the challenge"}
        catalogue = self._page.catalogue
        own = list(self.trial.strategies) if self.trial else []
        keys = [self._key_of(id) for id in self._page.link.players[1:]]
        keys = [key for key in keys if key in own or not is_own(key)]
        keys = [*keys, *own] if self._showing == "link" else [*own, *keys]
        keys += [PERFECT, *catalogue.shipped.strategies, HUMAN]
        return {key: "a person" if key == HUMAN else catalogue.level(name_of(key)) for key in keys}

    def link(self) -> str | None:
        if len(self.text.rstrip()) > MAX_LENGTH:
            self._view.say(f"A link can carry {MAX_LENGTH:,} characters, and this is longer.")
            return None
        return self._page.browser.address.site() + to_fragment(self.text)

    def for_a_fork(self, then: Callable[[str, str], object]) -> None:
        trial = self._checked(otherwise=lambda: self.for_a_fork(then))
        if not trial:
            return
        if any(not mistake.is_warning for mistake in trial.mistakes):
            self._view.say("Fix the mistake first, or it would stop the fork’s build.")
        else:
            then(*for_a_fork(trial.box, self._page.catalogue.shipped))

    def csv(self) -> str:
        return as_csv(self.trial.standings if self.trial else [])

    def closed(self) -> None:
        self._stop()
        self._held_back = ""  # opening it again looks afresh
        if not self._page.current.exists:
            self._page.controller.new_game()

    def _links_text(self) -> str:
        return "\n\n".join(self._in_the_link)

    def _is_a_challenge(self) -> bool:
        """Editing the text makes it another game."""
        return bool(self._page.link.to_beat) and self.text == self._links_text()

    def _take_the_challenge(self) -> None:
        page = self._page
        for text in self._in_the_link:
            page.catalogue.add(text, *run(text))
        page.draw_menu()
        asked = page.link.fill(Answer("", "", "", page.table.match.seats))
        players = [seat.player for seat in asked.seats]
        if page.catalogue.rule_set(asked.variant) and all(map(page.catalogue.can_play, players)):
            page.controller.init(asked._replace(button="ok"))
            self._view.close()
        else:
            self._view.say(CUT_SHORT)

    def _key_of(self, id: str) -> str:
        """In the menus, for an id that a link names."""
        return own_key(name_in(id)) if is_custom(id) else id

    def _id_in_play(self) -> str:
        return self._page.catalogue.id_of(self._page.table.match.game.variant)

    def _source(self) -> str:
        """The text as it is run. One that is far too long is refused as it stands."""
        return tidy(self.text) if len(self.text) <= 2 * MAX_LENGTH else self.text

    def _checked(self, otherwise: Action) -> Trial | None:
        if self._held_back:
            self._view.say("Press “Run this text” first.")
        elif self.trial and self.trial.is_checked:
            self._speak_at = 0
            self._draw()
            return self.trial
        else:
            self._once_checked = otherwise
        return None

    def _texts(self) -> dict[str, Listed]:
        texts = {key: Listed("My texts", title) for key, title in self._drafts.titles().items()}
        if self._page.catalogue.text(self._id_in_play()):
            texts[self._id_in_play()] = Listed("In play", self._page.table.match.game.variant.title)
        if self._showing == "link":
            texts["link"] = Listed("From a link", "The link’s text")
        return texts | {key: Listed(each.group, each.title) for key, each in self._examples.items()}

    def _offer_texts(self) -> None:
        self._view.offer_texts(self._texts(), self._showing)

    def _put(self, key: str, text: str, needs_consent: str = "") -> None:
        if not key.startswith(DRAFT):
            self._drafts.leave()
        self.text, self._showing = text, key
        # A link's rule set goes with that link's text. Any other text's own rule set comes first.
        self._wanted = self._key_of(self._page.link.asks("variant")) if key == "link" else ""
        self._held_back = needs_consent
        if not needs_consent and self._page.unfinished.has(self._source()):
            self._held_back = _DID_NOT_FINISH
        self._view.put_text(text, locked=bool(needs_consent))
        self._view.ask_to_run(self._held_back)
        self._view.say("")
        self._view.draw(None)
        self._offer_texts()
        self._restart(0, 0)

    def _run_if_finished_elsewhere(self) -> None:
        if self._held_back == _DID_NOT_FINISH and not self._page.unfinished.has(self._source()):
            self.accept()

    def _restart(self, after: float, speak_after: float) -> None:
        self._stop()
        if not self._held_back:
            self._speak_at = self._clock.now() + speak_after
            self._pending["trial"] = self._clock.call_later(after, self._try)
            self._pending["pause"] = self._clock.call_later(speak_after, self._paused)

    def _try(self) -> None:
        shipped, tables = self._page.catalogue.shipped, self._page.browser.tables
        usual = self._page.link.asks("variant") or "classic"
        self.trial = Trial(self._source(), self._wanted, usual, shipped, tables, self._clock)
        self._start("trial", self._run(self.trial))

    def _run(self, trial: Trial) -> Work[None]:
        with self._page.unfinished.running(trial.box.source):
            yield from trial.run()

    def _paused(self) -> None:
        self._speak_at = 0
        self._offer_texts()
        self._draw()

    def _start(self, name: str, work: Work[None]) -> None:
        if name in self._pending:
            self._pending[name].cancel()
        self._pending[name] = Job(self._clock, work, self._draw)

    def _draw(self) -> None:
        if not (self.trial and self.trial.is_checked):
            return
        if self._clock.now() >= self._speak_at:
            self._view.draw(self.trial)
        if self._once_checked:
            press, self._once_checked = self._once_checked, None
            press()

    def _stop(self) -> None:
        for pending in self._pending.values():
            pending.cancel()
        self._pending, self.trial, self._once_checked = {}, None, None
