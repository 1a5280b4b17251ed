"""The page with no browser: its real logic, handed fakes that behave as a published site does.

`Tab()` opens the page. Only the time limit on a rule and the workshop's recursion limit are left to
the browser's tests.
"""

import asyncio
import atexit
import contextvars
import itertools
import json
import marshal
import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from functools import cache
from types import SimpleNamespace
from urllib.parse import parse_qsl, quote, urlsplit

from forks import DATA, sample_rules
from pig_core import VARIANTS, Game, hold, roll
from pig_core.match import Seat, dealt
from pig_core.odds.limits import Unsolvable
from pig_core.odds.stored import solution_name
from pig_core.players import HUMAN, PERFECT, STRATEGIES
from pig_core.rules import Variant
from pig_core.target import parse_target
from pig_game.build.workshop import examples
from pig_web.challenge.challenge import Challenge
from pig_web.classroom.classroom import Classroom
from pig_web.coach.coach import Coach
from pig_web.computer.computer import Computer
from pig_web.daily.daily import Daily
from pig_web.earlier import rows
from pig_web.game.catalogue import Defined, Site
from pig_web.game.page import Page
from pig_web.game.prompt import Answer
from pig_web.records.records import Records
from pig_web.review.reviewer import Reviewer
from pig_web.share.share import Share
from pig_web.sound.sound import Sound
from pig_web.updates.updates import Updates
from pig_web.worker import jobs
from pig_web.worker.failure import JobFailed
from pig_web.workshop import passing_on, played
from pig_web.workshop.catalogue import WorkshopCatalogue
from pig_web.workshop.excerpt import excerpt
from pig_web.workshop.findings import PAUSE
from pig_web.workshop.flow import Example, Workshop
from pig_web.workshop.hand_ins.flow import ClassFlow
from solving import as_published, plain

SITE = "https://example.org/pig/"
DAY = 86_400
SAME_DAY = 1_800_000_000  # seconds since 1970


@cache
def seed_for(*faces, seats=2):
    """A seed that deals these rolls of one six-sided die.

    A 1 ends a turn, and so does an "h" among the faces.
    """
    rules, games = Variant(plain, "Any"), []
    game = Game(rules, 1000, (0,) * seats)
    for face in faces:
        games += [] if face == "h" else [(game, (face,))]
        game = hold(game) if face == "h" else roll(game, face)
    fits = (n for n in itertools.count() if all(dealt(n, at, 1) == shows for at, shows in games))
    return next(fits)


def numbers_in(text):
    """Read the numbers out of a sentence, so that a test need not depend on its words."""
    return [float(number) for number in re.findall(r"\d+(?:\.\d+)?", text)]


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


_not_begun = set()  # Python warns of any coroutine that is dropped before it has begun
atexit.register(lambda: [work.close() for work in _not_begun])


class Clock(asyncio.AbstractEventLoop):
    """Time passes only when told to. This is also the event loop that runs the tab's tasks.

    A tab's timers run only while that tab waits, as if the others were in the background.
    """

    def __init__(self, device):
        self.device, self.timers = device, []

    def now(self):
        return self.device.time

    def day(self, seconds=None):
        return int(seconds or self.now()) // 86_400

    def call_later(self, seconds, action, *given, context=None):
        run = (context or contextvars.copy_context()).run
        self.timers.append(Timer(self.device.time + seconds, lambda: run(action, *given)))
        return self.timers[-1]

    def start(self, work):
        _not_begun.add(work)
        task = asyncio.Task(work, loop=self)
        self.call_soon(_not_begun.discard, work)
        task.add_done_callback(lambda _: task.cancelled() or task.result())  # raises its error
        return task

    def wait(self, seconds):
        end, outer_loop = self.device.time + seconds, asyncio._get_running_loop()
        asyncio._set_running_loop(self)
        try:
            while self.timers and (timer := min(self.timers, key=lambda t: t.due)).due <= end:
                self.timers.remove(timer)
                self.device.time = max(self.device.time, timer.due)
                timer.action()
        finally:
            asyncio._set_running_loop(outer_loop)
        self.device.time = max(self.device.time, end)

    # asyncio needs the rest.

    def call_soon(self, action, *given, context=None):
        return self.call_later(0, action, *given, context=context)

    def create_future(self):
        return asyncio.Future(loop=self)

    def get_debug(self):
        return False

    def call_exception_handler(self, context):
        pass  # it hears only of tasks that are still waiting when a test ends


class Solved:
    """It has each shipped rule set's solution at its own target, and the last 12 from the page."""

    def __init__(self, device):
        self.solved = device.solved
        self.shipped = {solution_name(id, each.target): each for id, each in VARIANTS.items()}

    async def load(self, name):
        await asyncio.sleep(0.01)
        return self._find(name)

    def _find(self, name):
        if variant := self.shipped.get(name):
            with suppress(Unsolvable):
                return as_published(variant).stored.packed
        return self.solved.get(name, b"")

    def keep(self, name, table):
        self.solved[name] = table
        for oldest in list(self.solved)[:-12]:
            del self.solved[oldest]


class Worker:
    """It runs the real jobs, one at a time, and only bytes go in and out."""

    seconds = 0.02  # for each job

    def __init__(self, device):
        self.device, self.jobs, self.one_at_a_time = device, [], asyncio.Lock()
        jobs._tried.cache_clear()
        jobs._marker.cache_clear()
        jobs._one_turn.cache_clear()

    async def run(self, job, progress=lambda done: None, needs_numpy=False):
        self.jobs.append(job[0])
        async with self.one_at_a_time:
            await asyncio.sleep(self.seconds)
        if not self.device.has_a_worker:
            raise JobFailed("stopped")
        kind, answer = marshal.loads(jobs.run(marshal.dumps(job), progress))
        if kind != "done":
            raise JobFailed(kind, answer)
        return answer


class Parts:
    """The workshop's code takes a moment to arrive, and may not."""

    later = SimpleNamespace(run=played.run, excerpt=excerpt, to_fragment=passing_on.to_fragment)

    def __init__(self, device):
        self.device, self.has_arrived = device, False

    def loaded(self, feature):
        return self.later if self.has_arrived else None

    async def fetch(self, feature):
        await asyncio.sleep(0.05)
        self.has_arrived |= self.device.is_online
        return self.loaded(feature)


def read_link(query, fragment="", now=SAME_DAY):
    """Read a link as js/link.js and the features' scripts do. A browser test compares the two."""
    brings_code = fragment.startswith(("#code=", "#workshop"))

    def known(ids):
        return lambda id: id in ids or (brings_code and "~" in id)

    is_a_player, is_whole = known([HUMAN, PERFECT, *STRATEGIES]), re.compile(r"[-+]?\d+").fullmatch
    makes_sense = {
        "variant": known(VARIANTS),
        "target": lambda text: parse_target(text).target,
        "opponent": is_a_player,
        "seats": lambda text: text.count(",") < 6 and all(map(is_a_player, text.split(","))),
        "first": lambda n: is_whole(n) and 0 <= int(n) <= query.get("seats", ",").count(","),
        "seed": is_whole,
        "daily": lambda text: not text or 0 < day_in(text) * DAY <= now + 14 * 3600,
        "beat": re.compile(r"\d{1,9},\d{1,9},\d{1,9}").fullmatch,
    }
    given = {name: query[name] for name in makes_sense if name in query}
    asked = {name: text for name, text in given.items() if makes_sense[name](text)}
    ignored = {name: text for name, text in given.items() if name not in asked}
    players = [HUMAN, asked["opponent"]] if "opponent" in asked else []
    players = asked["seats"].split(",") if "seats" in asked else players
    card = "daily" if "daily" in asked else ""
    card = "challenge" if asked.keys() >= {"variant", "target", "seats", "beat"} else card
    link = {"asked": asked, "ignored": ignored, "players": players, "card": card, "caughtUp": False}
    return link | ({"day": day_in(asked["daily"])} if asked.get("daily") else {})


def day_in(text):
    """Read a date as days since 1970, or give 0."""
    with suppress(ValueError):
        return (date.fromisoformat(text) - date(1970, 1, 1)).days
    return 0


def with_the_link(form, link):
    """Fill in the prompt from a link, as js/prompt.js does."""
    asked, players, card = link["asked"], link["players"], link["card"]
    if players:
        names = [seat.name for seat in form.seats] + [""] * 6
        ticked = ("for_a_class",) if players == [HUMAN] and not card else ()
        form = form._replace(seats=tuple(map(Seat, names, players)), ticked=ticked)
    variant = asked.get("variant", form.variant)
    return form._replace(target=form.target or asked.get("target", ""), variant=variant, card=card)


class Address:
    def __init__(self, query, now=SAME_DAY):
        self._fragment = query.pop("fragment", "")
        self.asked = {name: str(value) for name, value in query.items()}
        self.as_read = read_link(self.asked, self._fragment, now)

    def read_link(self):
        return self.as_read

    def fragment(self):
        return self._fragment

    def set_fragment(self, fragment):
        self._fragment = fragment

    def forget(self, names):
        for name in names:
            self.asked.pop(name, None)

    def site(self):
        return SITE

    def link(self, query):
        return f"{SITE}?{quote(query, safe='=&,')}"


class Tab:
    """An open page, and the hands of its player. It is also the page's view, so it has what shows.

    It has the rule sets and strategies that were registered when it opened. So changing those and
    then opening another tab is a deploy.
    """

    def __init__(self, device=None, early=None, has_a_workshop=True, features=(), **query):
        """`features` are the `start` functions of more features. `query` is the page's address."""
        self.device = Device() if device is None else device
        self.clock, self.address = Clock(self.device), Address(query, self.device.time)
        self.storage = Storage(self.device, self.clock)
        self.worker, self.parts = Worker(self.device), Parts(self.device)
        self.shipped = Defined(dict(VARIANTS), dict(STRATEGIES))
        self.hidden = self.asking = self.has_reloaded = False
        self.note, self.heard, self.sent = "", [], []
        self.notices = {}  # those on show, by topic
        self.banner = self.editor = self.question = None
        self.errors = None  # a test that expects errors in the page's code puts a list here
        preselected = "quick" if "quick" in VARIANTS else next(iter(VARIANTS))
        self.form = early or Answer("", "", preselected, (Seat(), Seat()))
        browser = SimpleNamespace(
            storage=self.storage,
            clock=self.clock,
            address=self.address,
            parts=self.parts,
            sharing=self,
            solved=Solved(self.device),
            worker=self.worker,
            log=self._log,
        )
        self.page = page = Page(
            self, browser, Site("Pig", self.shipped, list(VARIANTS), preselected)
        )
        self.flow = page.flow

        # Each feature's logic, in the order of FEATURES in main.py.
        self.daily = Daily(page)
        Challenge(page)
        self.classroom = Classroom(page)
        Computer(page)
        self.coach = Coach(page)
        self.reviewer = Reviewer(page)
        self.records = Records(page)
        self.sharer = Share(page)
        self.sound = Sound(page, self.heard.append)
        page.listeners.asking.append(self._list_earlier_games)
        if has_a_workshop:
            if WorkshopCatalogue(page).menu():
                self.clock.start(self.parts.fetch("workshop"))
            page.listeners.opening.append(lambda _: bool(self.address.fragment()))
        self.updates = Updates(page, lambda: setattr(self, "has_reloaded", True))
        self.features = features
        for start in features:
            start(page)

        opening = self.clock.start(page.flow.open())
        self.wait(0)
        while not opening.done():
            self.wait(0.01)

    def start(
        self, target="", variant="quick", names=(), opponent="human", players=(), button="ok"
    ):
        players = players or ["human", opponent] + ["human"] * (len(names) - 2)
        seats = tuple(Seat(name or "", who) for name, who in itertools.zip_longest(names, players))
        self.flow.new_game()
        offered = {entry.id for entry in self.menu}
        assert variant in {*self.shipped.variants, *offered}
        assert set(players) <= {HUMAN, PERFECT, *self.shipped.strategies, *offered}
        return self.answer(Answer(button, str(target), variant, seats))

    def answer(self, form):
        self.asking, self.form = False, form
        self.flow.init(form)
        return self

    def tap(self, button):
        """One of the prompt's, with its fields as they are."""
        if not self.asking:
            self.flow.new_game()
        return self.answer(self.form._replace(button=button))

    def play(self, moves):
        for move in moves:
            if move == "r":
                self.flow.roll()
            else:
                self.flow.hold()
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
        return Tab(self.device, features=self.features, **query)

    def follow(self, url):
        """Open a link in another tab, and the workshop too if the link is for that."""
        parts = urlsplit(url)
        fragment = f"#{parts.fragment}" if parts.fragment else ""
        tab = self.another(fragment=fragment, **dict(parse_qsl(parts.query, True)))
        if tab.address.fragment():
            tab.parts.has_arrived, tab.editor = True, Editor(tab)
            tab.editor.flow.open_link(fragment)
        return tab

    def press(self, topic):
        """Press the button of a notice."""
        self.notices[topic].action()
        return self

    def earlier(self):
        """Open New game, and list the earlier games as in ("quick", 5, 0). None is a broken one."""
        self.flow.new_game()
        games = [row.restore and row.restore.args[0].contents for row in self.rows]
        return [game and (game.variant, *game.now["scores"]) for game in games]

    def restore(self, index, rules=""):
        row, self.asking = self.rows[index], False
        assert rules in (row.rule_sets or [""])
        row.restore(rules)
        return self

    def open_review(self):
        self.reviewer.open()
        return self.wait().reviewer.report

    def open_workshop(self):
        self.parts.has_arrived = True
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
        """The text of all the notices."""
        return "\n".join(notice.text for notice in self.notices.values())

    @property
    def is_solved(self):
        return self.page.solutions.of(self.game) is not None

    @property
    def moves(self):
        return json.loads(self.device[self.device.current])["moves"]

    def text(self, selector):
        """Return what the scene has written into an element."""
        return self.scene.texts.get(selector, "")

    @property
    def advice(self):
        return self.coach.advice

    @property
    def menu(self):
        return self.page.catalogue.menu() if "workshop" in self.page.features else []

    def share(self, text, url, then, only_copy):
        self.sent.append((text, url, then))

    def _list_earlier_games(self):
        self._more_rows = rows.rows(self.page)
        self._rows = list(itertools.islice(self._more_rows, 13))

    def _log(self, error):
        if self.errors is None:
            raise error
        self.errors.append(error)

    # What follows is the View.

    def write(self, scene):
        self.scene = scene

    def draw_table(self, scene):
        self.match, self.game = scene.match, scene.game

    def allow(self, moves):
        self.allowed = moves

    def announce_turn(self, match, step):
        self.banner = match.game.player

    def say(self, message, call="", aside=""):
        self.status = " ".join(filter(None, [call, message, aside]))

    def is_in_sight(self):
        return not (self.hidden or self.asking or (self.editor and self.editor.is_open))

    def ask(self, form, with_link, over_a_game):
        if not self.asking:
            self.asking = True
            self.form = with_the_link(form, self.address.as_read) if with_link else form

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

    def draw_notices(self, notices):
        self.notices = {notice.topic: notice for notice in notices}


@cache
def _examples():
    with sample_rules():
        titles = {name: variant.title for name, variant in VARIANTS.items()}
    return {key: Example(*example) for key, example in examples(titles, DATA).items()}


class Editor:
    """The workshop's part of the screen."""

    def __init__(self, tab):
        self.tab, self.is_open = tab, False
        self.the_class = ClassFlow(self, tab.page)
        self.flow = Workshop(self, tab.page, _examples(), self.the_class)

    def type(self, text, seconds=60):
        assert not self.locked
        self.text = text
        self.flow.typed(text)
        return self.wait(seconds)

    def check(self, text):
        """Type, and wait only for the mistakes. That saves solving the game."""
        return self.type(text, seconds=PAUSE + 0.01)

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

    # And these make it a ClassView, too.

    def show_the_class(self, is_showing):
        self.shows_the_class = is_showing

    def put_hand_in(self, hand_in):
        self.text = hand_in.text if hand_in else ""

    def draw_the_class(self, flow):
        self.ranking = flow.ranking()
