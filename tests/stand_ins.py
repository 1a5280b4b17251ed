"""The page with no browser: the real wiring, handed stand-ins that behave as a published site does.

Only the time limit on a rule and the workshop's recursion limit are left to the browser's tests.
"""

import itertools
import json
import marshal
import re
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from urllib.parse import parse_qsl, quote, urlsplit

from forks import DATA, sample_rules
from pig_core import VARIANTS, Game
from pig_core.match import Match, Seat
from pig_core.odds.limits import Unsolvable
from pig_core.odds.stored import solution_name
from pig_core.players import HUMAN, PERFECT, STRATEGIES
from pig_core.rules import Variant
from pig_game.build.elements import FEATURES
from pig_game.build.workshop import examples
from pig_web.notices import Notices
from pig_web.ports import Answer, Defined, Failure, Site
from pig_web.wiring import Browser, Page
from pig_web.worker import jobs
from pig_web.workshop import passing_on, sandbox
from pig_web.workshop.excerpt import excerpt
from pig_web.workshop.flow import Example, Workshop
from solving import in_the_page

SITE = "https://example.org/pig/"
SAME_DAY = 1_800_000_000  # seconds since 1970


def seed_for(*faces):
    """A seed whose first rolls of one six-sided die are these."""
    game = Game(Variant(print, "Any"), 1)
    for seed in itertools.count():
        match = Match(game, seed=seed)
        if all(match.throw().faces == (face,) for face in faces):
            return seed


class Device(dict):
    """What all tabs share. The dict itself is localStorage."""

    def __init__(self, *stored, **more):
        super().__init__(*stored, **more)
        self.room = float("inf")  # in characters, of keys and values alike
        self.time = SAME_DAY
        self.is_online = True  # if not, the workshop can't be downloaded
        self.has_a_worker = True
        self.solved = {}  # Cache Storage
        self.storages = []
        self.reads = self.writes = 0

    @property
    def current(self):
        """The key of the current game."""
        return self.get("current", "game")

    @property
    def used(self):
        return sum(len(key) + len(text) for key, text in self.items())


class Storage:
    """One tab's localStorage. Other tabs hear of a change later, and this one never does."""

    def __init__(self, device, clock):
        self.device, self.clock, self.listeners = device, clock, []
        device.storages.append(self)

    def get(self, key):
        self.device.reads += 1
        return self.device.get(key)

    def keys(self):
        return list(self.device)

    def search(self, pattern):
        found = {key: re.search(pattern, text) for key, text in self.device.items()}
        return {key: match[0] for key, match in found.items() if match}

    def put(self, key, text):
        device, old = self.device, self.device.get(key)
        device.writes += 1
        if text == old:
            return True
        if text is None:
            del device[key]
        else:
            growth = len(key) + len(text) if old is None else len(text) - len(old)
            if growth > 0 and device.used + growth > device.room:
                return False
            device[key] = text
        for other in device.storages:
            for key_start, action in other.listeners:
                if other is not self and key.startswith(key_start):
                    other.clock.call_later(0, action)
        return True

    def on_change(self, key_start, action):
        self.listeners.append((key_start, action))


@dataclass(eq=False)
class Timer:
    due: float
    action: object

    def cancel(self):
        self.action = lambda: None


class Clock:
    """Time passes only when told to.

    A tab's timers run only while that tab waits, as if the others were in the background.
    """

    def __init__(self, device):
        self.device, self.timers = device, []

    def now(self):
        return self.device.time

    def day(self, seconds=None):
        return int(seconds or self.now()) // 86_400

    def call_later(self, seconds, action):
        self.timers.append(Timer(self.device.time + seconds, action))
        return self.timers[-1]

    def wait(self, seconds):
        end = self.device.time + seconds
        while self.timers and (timer := min(self.timers, key=lambda t: t.due)).due <= end:
            self.timers.remove(timer)
            self.device.time = max(self.device.time, timer.due)
            timer.action()
        self.device.time = max(self.device.time, end)


def _as_built(variant):
    """Equal for two runs of the same source."""
    return replace(variant, rule=variant.rule.__code__)


_published = {}


class Tables:
    """That of each shipped rule set at its own target, and the last 12 solved in the page."""

    def __init__(self, device, clock):
        self.solved, self.clock = device.solved, clock
        self.shipped = {solution_name(id, each.target): each for id, each in VARIANTS.items()}

    def load(self, name, then):
        self.clock.call_later(0.01, lambda: then(self._find(name)))

    def _find(self, name):
        variant = self.shipped.get(name)
        if variant and _as_built(variant) not in _published:
            with suppress(Unsolvable):
                _published[_as_built(variant)] = in_the_page(variant, variant.target).stored.packed
        return _published.get(variant and _as_built(variant)) or self.solved.get(name, b"")

    def keep(self, name, table):
        self.solved[name] = table
        for oldest in list(self.solved)[:-12]:
            del self.solved[oldest]


class Worker:
    """It runs the real jobs, one at a time, and only bytes go in and out."""

    seconds = 0.02  # for each job

    def __init__(self, device, clock):
        self.device, self.clock, self.free_at, self.jobs = device, clock, 0, []
        jobs._tried.cache_clear()
        jobs._one_turn.cache_clear()

    def run(self, job):
        def answer():
            if not self.device.has_a_worker:
                return job.failed(Failure("stopped", "the worker stopped"))
            kind, value = marshal.loads(
                jobs.run(marshal.dumps((job.name, *job.given)), job.progress)
            )
            return job.then(value) if kind == "done" else job.failed(Failure(kind, value))

        self.jobs.append(job)
        self.free_at = max(self.free_at, self.device.time) + self.seconds
        return self.clock.call_later(self.free_at - self.device.time, answer)


class WorkshopCode:
    """It takes a moment to arrive, and may not."""

    def __init__(self, device, clock):
        self.device, self.clock, self.has_arrived = device, clock, False

    def is_loaded(self):
        return self.has_arrived

    def load(self, then):
        def arrive():
            self.has_arrived |= self.device.is_online
            then()

        self.clock.call_later(0.05, arrive)

    def run(self, text):
        assert self.has_arrived
        return sandbox.run(text)

    def excerpt(self, text, names):
        assert self.has_arrived
        return excerpt(text, names)

    def fragment_for(self, *texts):
        assert self.has_arrived
        return passing_on.to_fragment(*texts)


class Address:
    def __init__(self, query):
        self.fragment = query.pop("fragment", "")
        self.asked = {name: str(value) for name, value in query.items()}

    def code(self):
        return self.fragment

    def set_code(self, fragment):
        self.fragment = fragment

    def query(self):
        return dict(self.asked)

    def forget(self, names):
        for name in names:
            self.asked.pop(name, None)

    def site(self):
        return SITE

    def link(self, query):
        return f"{SITE}?{quote(query, safe='=&,')}"


class Tab:
    """The view, which remembers what it was last told, and the player's hands.

    It has the rule sets and strategies that were registered when it opened. So changing those and
    then opening another tab is a deploy.
    """

    def __init__(self, device=None, early=None, features=FEATURES, **query):
        self.device = Device() if device is None else device
        self.clock, self.address = Clock(self.device), Address(query)
        self.storage = Storage(self.device, self.clock)
        self.worker = Worker(self.device, self.clock)
        self.code = WorkshopCode(self.device, self.clock)
        self.shipped = Defined(dict(VARIANTS), dict(STRATEGIES))
        self.hidden = self.asking = self.is_ready = False
        self.note, self.notices, self.heard, self.sent, self.menu = "", [], [], [], []
        self.verdict = ""
        self.review = self.banner = self.editor = self.question = None
        preselected = "quick" if "quick" in VARIANTS else next(iter(VARIANTS))
        self.form = early or Answer("", "", preselected, (Seat(), Seat()))
        browser = Browser(
            self.storage,
            self.clock,
            self.address,
            Tables(self.device, self.clock),
            self.worker,
            self.code,
            self.heard.append,
            self,
        )
        self.page = Page(
            self,
            Notices(self),
            browser,
            Site(self.shipped, features, "Pig", list(VARIANTS), preselected),
        )
        self.controller = self.page.controller
        self.page.open(may_ask=True, then=lambda: setattr(self, "is_ready", True))
        while not self.is_ready:
            self.wait(0.01)

    def start(
        self, target="", variant="quick", names=(), opponent="human", players=(), button="ok"
    ):
        players = players or ["human", opponent] + ["human"] * (len(names) - 2)
        seats = tuple(Seat(name or "", who) for name, who in itertools.zip_longest(names, players))
        self.controller.new_game()
        offered = {entry.id for entry in self.menu}
        assert variant in {*self.shipped.variants, *offered}
        assert set(players) <= {HUMAN, PERFECT, *self.shipped.strategies, *offered}
        return self.answer(Answer(button, str(target), variant, seats))

    def answer(self, form):
        self.asking, self.form = False, form
        self.controller.init(form)
        return self

    def tap(self, button):
        """One of the prompt's, with its fields as they are."""
        if not self.asking:
            self.controller.new_game()
        return self.answer(self.form._replace(button=button))

    def play(self, moves):
        for move in moves:
            if move == "r":
                self.controller.roll()
            else:
                self.controller.hold()
        return self.game

    def wait(self, seconds=60):
        self.clock.wait(seconds)
        return self

    def close(self):
        self.device.storages.remove(self.storage)

    def reload(self, **query):
        self.close()
        return self.another(**query)

    def another(self, **query):
        return Tab(self.device, **query)

    def follow(self, url):
        """Open a link in another tab, as main.py does."""
        parts = urlsplit(url)
        fragment = f"#{parts.fragment}" if parts.fragment else ""
        tab = self.another(fragment=fragment, **dict(parse_qsl(parts.query, True)))
        if tab.address.code():
            tab.code.has_arrived, tab.editor = True, Editor(tab)
            tab.editor.flow.open_link(fragment)
        return tab

    def press(self, label):
        next(notice for notice in self.notices if notice.label == label).action()
        return self

    def earlier(self):
        self.controller.new_game()
        return [row.heading for row in self.rows]

    def restore(self, index, rules=""):
        row, self.asking = self.rows[index], False
        assert rules in (row.rule_sets or [""])
        row.restore(rules)
        return self

    def open_review(self):
        self.page.reviewer.open(self.match)
        return self.wait().review

    def open_workshop(self):
        self.code.has_arrived = True
        self.editor = self.editor or Editor(self)
        self.editor.flow.open()
        return self.editor

    @property
    def rows(self):
        """Those of Earlier games, once Show more has been pressed for as long as it is there."""
        self._rows += self._more_rows
        return self._rows

    @property
    def notice(self):
        return "\n".join(notice.text for notice in self.notices)

    @property
    def moves(self):
        return json.loads(self.device[self.device.current])["moves"]

    def share(self, text, url, then):
        self.sent.append((text, url, then))

    # What follows is the View.

    def draw(self, match, step):
        self.match, self.game = match, match.game

    def allow(self, moves):
        self.allowed = moves

    def show_record(self, latest, everyone):
        self.record, self.records = latest, everyone

    def offer_next(self, label, else_share):
        self.next_opponent = label

    def show_verdict(self, verdict):
        self.verdict = verdict

    def label_the_daily(self, label):
        self.daily = label

    def announce_turn(self, match, step):
        self.banner = match.game.player

    def say(self, message, call="", aside=""):
        self.status = " ".join(filter(None, [call, message, aside]))

    def advise(self, advice):
        self.advice = advice

    def is_in_sight(self):
        return not (self.hidden or self.asking or (self.editor and self.editor.is_open))

    def ask(self, like, over_a_game):
        if not self.asking:
            self.asking, self.form = True, like

    def confirm(self, question, label, action):
        self.question, self.agree = question, action

    def is_asking(self):
        return self.asking

    def close_prompt(self):
        self.asking = False

    def read_answer(self):
        return self.form

    def warn_in_prompt(self, warning):
        self.note = warning

    def draw_menu(self, entries):
        self.menu = entries

    def draw_earlier(self, rows):
        self._rows, self._more_rows = list(itertools.islice(rows, 13)), rows

    def draw_notices(self, notices):
        self.notices = notices

    def show_review_progress(self, done):
        self.review_progress = done

    def draw_review(self, report):
        self.review = report

    def close_review(self):
        self.review = None


@cache
def _examples():
    with sample_rules():
        titles = {name: variant.title for name, variant in VARIANTS.items()}
    return {key: Example(*example) for key, example in examples(titles, DATA).items()}


class Editor:
    """The workshop's part of the screen."""

    def __init__(self, tab):
        self.tab, self.is_open = tab, False
        self.flow = Workshop(self, tab.page, _examples())

    def type(self, text):
        assert not self.locked
        self.text = text
        self.flow.typed(text)
        return self.wait()

    def wait(self, seconds=60):
        self.tab.wait(seconds)
        return self

    def key_of(self, name):
        """Of the first player in the menus who has this name."""
        return next(key for key, shown in self.flow.opponents().items() if shown == name)

    def play(self, against=""):
        self.flow.play(
            lambda: self.key_of(against) if against else next(iter(self.flow.opponents()))
        )
        return self.wait().tab

    # What follows is the WorkshopView.

    def show(self):
        self.tab.asking, self.is_open = False, True

    def close(self):
        self.is_open = False
        self.tab.address.set_code("")
        self.tab.clock.call_later(0, self.flow.closed)

    def put_text(self, text, locked):
        self.text, self.locked = text, locked

    def clear_text(self):
        self.text = ""
        self.flow.typed("")

    def offer_texts(self, texts, chosen):
        self.texts = texts

    def show_for_a_fork(self, file, text):
        self.for_a_fork = text

    def ask_to_run(self, why):
        self.offer = why

    def draw(self, trial, message=""):
        self.trial, self.message = trial, message

    def say(self, message):
        self.note = message
