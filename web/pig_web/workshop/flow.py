"""The workshop's flow: open a text, try it as the typing pauses, play it, and pass it on."""

import re
from asyncio import TimerHandle
from collections.abc import Callable
from functools import partial
from typing import NamedTuple, Protocol

from pig_core.odds.ranking import as_csv
from pig_core.target import parse_target
from pig_web.game.page import Page
from pig_web.language import tr
from pig_web.workshop import games
from pig_web.workshop.catalogue import WorkshopCatalogue
from pig_web.workshop.drafts import DRAFT, Drafts, Listed
from pig_web.workshop.findings import NOT_FINISHED, PAUSE, Findings, GameToTry, is_own
from pig_web.workshop.hand_ins.flow import ClassFlow
from pig_web.workshop.parsing import MAX_LENGTH, rule_set_names, strategy_names
from pig_web.workshop.passing_on import CUT_SHORT, from_fragment, to_fragment
from pig_web.workshop.texts import IN_THE_WORKSHOP, ON_MY_TEXT, ON_THE_CLASS, code_in, hash_of
from pig_web.workshop.trial import Trial

HEAD_START = 0.12  # seconds without a key before the work on a text begins
_NOT_SAVED = tr(
    "A workshop text can’t be saved: the browser’s storage is full or blocked. It lasts only"
    " while this tab is open."
)
_FROM_A_LINK = (
    "This text came in a link, and none of it has run. Read it first: in the workshop it can only"
    " compute. Your own texts are kept, and so is your game, under Earlier games if you play."
)


class Example(NamedTuple):
    group: str
    title: str
    text: str


class WorkshopView(Protocol):
    def show(self) -> None: ...
    def close(self) -> None: ...
    def put_text(self, text: str, locked: bool) -> None: ...
    def clear_text(self) -> None: ...
    def offer_texts(self, texts: dict[str, Listed], chosen: str) -> None: ...
    def ask_to_run(self, why: str) -> None: ...
    def draw(self, trial: Trial | None, message: str = "") -> None: ...
    def say(self, message: str) -> None: ...
    def show_for_a_fork(self, file: str, text: str) -> None: ...


class Workshop:
    """What the workshop's buttons do. view.py draws it, and tests pass a fake in its place."""

    def __init__(
        self, view: WorkshopView, page: Page, examples: dict[str, Example], the_class: ClassFlow
    ) -> None:
        self.the_class = the_class  # which shows in place of a text, when it is asked for
        self.text = ""
        self.trial: Trial | None = None
        self._view, self._page, self._examples = view, page, examples
        # By number, as a key may have letters that the browser would escape.
        self._example_at = {f"{IN_THE_WORKSHOP}={n}": key for n, key in enumerate(examples, 1)}
        self._clock, self._address = page.browser.clock, page.browser.address
        self._catalogue: WorkshopCatalogue = page.features["workshop"]
        self._drafts = Drafts(page)
        self._showing = ""  # the text's key in the menu
        self._in_the_link: list[str] = []  # the texts of the last link that was opened
        self._wanted = ""  # the rule set to work with
        self._is_locked = False  # until a link's text has been agreed to
        self._timers: list[TimerHandle] = []
        self._has_paused = False
        self._once_checked: Callable[[], object] | None = None  # a press that came too early
        page.current.store_other_work = self._store_the_rest

    def open(self) -> None:
        self._page.switcher.follow()  # a saved game may have been waiting for this download
        self._show()
        code, linked = self._code, self._page.link.asked.get("variant", "")
        if code == ON_THE_CLASS:
            self.show_the_class()
            return
        if code == ON_MY_TEXT and (latest := self._drafts.latest()):
            self._open_text(latest)
        elif code in self._example_at:
            self._open_text(self._example_at[code])
        else:
            self._open_text(linked if code and linked in self._examples else self._key_in_play())
        if not self._drafts.key:
            mine = "What you wrote before is in the menu at the top." if self._drafts.all() else ""
            self._view.say(mine or "Change a number, see what it does, and press Play.")

    def open_link(self, fragment: str) -> None:
        """Show the text that a link carries, and run none of it."""
        self._show()
        try:
            self._in_the_link = from_fragment(fragment)
        except ValueError as refusal:
            self._put("link", "")
            self._stop()
            self._view.draw(None, str(refusal))
            return
        text, warning = "\n\n".join(self._in_the_link), _FROM_A_LINK
        if self._page.link.card == "challenge":
            warning = f"This is a challenge. {self._page.link.about} {warning}"
        if not text.endswith("\n"):  # as our own links do
            warning += " It stops in mid-line, so a chat app may have cut it short."
        self._put("link", text, games.key_of(self._page.link.asked.get("variant", "")), warning)

    def choose(self, key: str) -> None:
        """Open a text from the menu. A reload must not then bring back the one before it."""
        if self._code:
            codes = {example: code for code, example in self._example_at.items()}
            self._address.set_fragment(codes.get(key, IN_THE_WORKSHOP))
        self._open_text(key)

    def _open_text(self, key: str) -> None:
        if key.startswith(DRAFT):
            self._put(key, self._drafts.open(key), self._drafts.rules())
            self._address.set_fragment(ON_MY_TEXT)
        elif key in self._examples:
            self._put(key, self._examples[key].text)
        else:
            self._put(key, self._catalogue.text(key) or "")

    def new(self) -> None:
        self._put("new", "")

    def show_the_class(self) -> None:
        self._put("class", "")
        self._stop()
        self._address.set_fragment(ON_THE_CLASS)  # for a reload
        self.the_class.show()

    def open_files(self, files: list[tuple[str, bytes]]) -> None:
        """Make one new text of these files, unless they are a class's work."""
        is_a_class = any(name.lower().endswith((".json", ".csv")) for name, _ in files)
        if is_a_class or sum(b"@strategy" in content for _, content in files) > 1:
            self.show_the_class()
            self.the_class.open_files(files)
            return
        if sum(len(content) for _, content in files) > 4 * MAX_LENGTH:
            self._view.say(f"That is too much to open: a text can have {MAX_LENGTH:,} characters.")
            return
        texts = []
        for name, content in files:
            try:
                texts.append(content.decode().removeprefix("\ufeff"))
            except UnicodeDecodeError:
                self._view.say(f"Nothing was opened: {name} must be saved as UTF-8.")
                return
        self._put("new", re.sub(r"\r\n?", "\n", "\n\n".join(texts)))
        self._keep()

    def as_a_file(self) -> tuple[str, str]:
        """Return a file name and the text. It is named after its function, if it has only one."""
        names = strategy_names(self.text[:MAX_LENGTH]) + rule_set_names(self.text[:MAX_LENGTH])
        return f"{names[0] if len(names) == 1 else 'workshop'}.py", self.text

    def delete(self) -> None:
        """Delete the open draft, after asking. The editor's Undo types it in again."""

        def go_ahead(key: str) -> None:
            self._drafts.delete(key)
            self._drafts.leave()
            self._view.clear_text()
            self._view.say("It is gone from My texts. Undo brings it back.")

        if key := self._drafts.key:
            self._page.view.confirm(
                "Delete this text from My texts?", "Delete", lambda: go_ahead(key)
            )
        else:
            self._view.say("Only one of My texts can be deleted.")

    def typed(self, text: str, replaces_all: bool = False) -> None:
        if self._is_locked:
            return
        if replaces_all:
            self._drafts.leave()
        if text.count("@variant") != self.text.count("@variant"):
            self._wanted = ""  # a rule that has just been written is the one to show
        self.text = text
        self._keep()
        self._restart(HEAD_START, PAUSE)

    def accept(self) -> None:
        self._is_locked = False
        self._view.ask_to_run("")
        self._view.put_text(self.text, locked=False)
        self._restart(0, 0)

    def work_with(self, rule_set: str) -> None:
        self._wanted = rule_set
        self._drafts.note_rules(rule_set)
        self._restart(0, 0)

    def picture(self, player: str) -> None:
        if self.trial:
            self.trial.draw(player)

    def meet(self, first: str, second: str) -> None:
        if self.trial:
            self.trial.meet(first, second)
            self._draw()

    def play(self, opponent: Callable[[], str]) -> None:
        """Play the text. `opponent` is asked after the check, as its menu may change till then."""
        found = self._checked(otherwise=lambda: self.play(opponent))
        if not (found and self.trial):
            return
        if self._is_a_challenge():
            if not games.play_the_link(self._page, self._in_the_link):
                self._view.say(CUT_SHORT)
                return
        elif is_own(found.chosen) or found.strategies:
            edited_from = self._drafts.note_played(hash_of(found.source))
            games.play(self._page, found, self.trial.solution, opponent(), edited_from)
        else:
            self._view.say("There is nothing to play yet: see the message by the text.")
            return
        if self._showing == "link":
            self._keep()
            self._drafts.note_played(hash_of(found.source))
        self._view.close()

    def opponents(self) -> dict[str, str]:
        if self._is_a_challenge():
            return {"": "the challenge"}
        found = self.trial.findings if self.trial else None
        return games.opponents(self._page, found, bool(self._code))

    def link(self, opponent: str, then: Callable[[str], object]) -> None:
        if len(self.text.rstrip()) > MAX_LENGTH:
            self._view.say(f"A link can carry {MAX_LENGTH:,} characters, and this is longer.")
        elif found := self._checked(otherwise=lambda: self.link(opponent, then)):
            query = games.query_for(found, opponent)
            address = self._address.link(query) if query else self._address.site()
            then(address + to_fragment(self.text))

    def for_a_fork(self, copy: Callable[[str], object]) -> None:
        """Copy the text for a fork. Safari copies only during the tap, so this seldom waits."""
        found = self._checked(otherwise=lambda: self.for_a_fork(copy))
        if not (found and self.trial):
            return
        mistakes = [each for each in self.trial.mistakes if not each.is_warning]
        if mistakes := mistakes or self.trial.in_a_fork or []:
            where = f"Line {mistakes[0].line} would stop the fork’s build"
            self._view.say(f"Fix the mistake first. {where}: {mistakes[0].what}")
        elif self.trial.in_a_fork is None:
            self.trial.check_for_a_fork(then=lambda: self.for_a_fork(copy))
        else:
            self._view.show_for_a_fork(*found.for_a_fork)
            copy(found.for_a_fork[1])

    def csv(self) -> str | None:
        if self.trial and self.trial.is_ranked and (found := self.trial.findings):
            target = found.target if found.has_target else None
            return as_csv(self.trial.standings, found.titles[found.chosen], target)
        self._view.say(NOT_FINISHED)
        return None

    def closed(self) -> None:
        self._stop()
        self.the_class.leave()
        if self._code:
            self._address.set_fragment("")
        self._page.solutions.try_again()
        if not self._page.current.exists:
            self._page.flow.new_game()
        if self._is_a_challenge():
            self._page.link.offer = partial(self.open_link, to_fragment(*self._in_the_link))
            self._page.link.remind()

    @property
    def _code(self) -> str:
        return code_in(self._address.fragment())

    def _is_a_challenge(self) -> bool:
        """Tell whether the text is that of a challenge. Editing it makes it another game."""
        return self._page.link.card == "challenge" and self._showing == "link"

    def _keep(self) -> None:
        self._drafts.write(self.text)
        kept = self._drafts.key not in self._drafts.unstored
        self._view.say("" if kept else _NOT_SAVED)
        self._store_the_rest()
        if kept and self._code != ON_MY_TEXT:  # for a reload
            self._address.set_fragment(ON_MY_TEXT)
        if self._showing != self._drafts.key:
            self._showing = self._drafts.key or ""
            self._offer_texts()
        self._drafts.note_rules(self._wanted)

    def _store_the_rest(self) -> bool:
        self._drafts.store_the_rest()
        if self._drafts.unstored:
            self._page.notices.show("unsaved_text", _NOT_SAVED, outlasts_the_game=True)
        else:
            self._page.notices.clear("unsaved_text")
        return self.the_class.stored.store_the_rest() and not self._drafts.unstored

    def _show(self) -> None:
        self._page.solutions.pause()  # the worker takes one job at a time
        self._view.show()

    def _key_in_play(self) -> str:
        """Find the key of the text with the table's rule set, or else with a seated strategy."""
        ids = self._catalogue.ids_in(self._page.match)
        for id in ids:
            if text := self._catalogue.text(id):
                return self._drafts.last_played_as(hash_of(text)) or id
        return ids[0] if ids[0] in self._examples else next(iter(self._examples), "")

    def _checked(self, otherwise: Callable[[], object]) -> Findings | None:
        """Return what the check has found. If it is still running, call `otherwise` after it."""
        if self._is_locked:
            self._view.say("Press “Run this text” first.")
        elif self.trial and self.trial.findings:
            self._has_paused = True
            self._view.draw(self.trial)
            return self.trial.findings
        elif self.trial and self.trial.trouble:
            self._view.say("This text could not be checked: see the message by it.")
        else:
            self._once_checked = otherwise
        return None

    def _offer_texts(self) -> None:
        texts, in_play = self._drafts.all(), self._key_in_play()
        if self._catalogue.text(in_play):
            texts[in_play] = Listed("In play", self._page.match.game.variant.title)
        if self._showing == "link":
            texts["link"] = Listed("From a link", "The link’s text")
        if self._showing == "class":
            texts["class"] = Listed("Class", "The class’s hand-ins")
        texts |= {key: Listed(each.group, each.title) for key, each in self._examples.items()}
        texts.setdefault(self._showing, Listed("New", "A new text"))
        self._view.offer_texts(texts, self._showing)

    def _put(self, key: str, text: str, rules: str = "", needs_consent: str = "") -> None:
        self.the_class.leave()
        if self._code == ON_THE_CLASS:
            self._address.set_fragment(IN_THE_WORKSHOP)
        if not key.startswith(DRAFT):
            self._drafts.leave()
        self.text, self._showing, self._wanted = text, key, rules
        self._is_locked = bool(needs_consent)
        self._view.put_text(text, locked=bool(needs_consent))
        self._view.ask_to_run(needs_consent)
        self._view.say("")
        self._view.draw(None)
        self._offer_texts()
        self._restart(0, 0)

    def _restart(self, after: float, speak_after: float) -> None:
        """Try the text afresh after some seconds, and show what is found after some more."""
        self._stop()
        if not self._is_locked:
            self._timers.append(self._clock.call_later(after, self._try))
            self._timers.append(self._clock.call_later(speak_after, self._paused))

    def _try(self) -> None:
        link = self._page.link
        target = (
            parse_target(link.asked.get("target", "")).target if self._showing == "link" else None
        )
        docstrings = re.findall(r'(?s)""".+?"""', self.text[:MAX_LENGTH])
        alike = [e.text for e in self._examples.values() if any(d in e.text for d in docstrings)]
        game_to_try = GameToTry(
            self._wanted, link.asked.get("variant", ""), target, "\n".join(alike)
        )
        self.trial = Trial(self.text, game_to_try, self._page, self._draw)

    def _paused(self) -> None:
        self._has_paused = True
        self._offer_texts()
        self._draw()

    def _draw(self) -> None:
        if not self.trial:
            return
        if self._has_paused:
            self.trial.work_out()
            self._view.draw(self.trial)
        if self._once_checked and (self.trial.findings or self.trial.trouble):
            press, self._once_checked = self._once_checked, None
            press()

    def _stop(self) -> None:
        self._view.show_for_a_fork("", "")
        while self._timers:
            self._timers.pop().cancel()
        if self.trial:
            self.trial.stop()
        self.trial = self._once_checked = None
        self._has_paused = False
