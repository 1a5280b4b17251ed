"""The page's flow with no browser: a real Controller, handed stand-ins."""

import itertools
import json
from dataclasses import dataclass
from functools import cache

from forks import sample_rules
from pig_core import VARIANTS, Game
from pig_core.match import Match, Seat
from pig_core.rules import Variant
from pig_core.work import WAIT
from pig_game.project import solver_version
from pig_game.solving import published_tables
from pig_web.advice.advisor import Advisor
from pig_web.controller import Controller
from pig_web.notices import Notices
from pig_web.play.answer import Answer
from pig_web.play.link import Link
from pig_web.play.sounds import Sounds
from pig_web.saving.record import Record
from pig_web.saving.unfinished import FreezeGuard


def seed_for(*faces):
    """A seed whose first rolls of one six-sided die are these."""
    game = Game(Variant(print, "Any"), 1)
    for seed in itertools.count():
        match = Match(game, seed=seed)
        if all(match.throw().faces == (face,) for face in faces):
            return seed


@dataclass
class Timer:
    due: float
    action: object

    def cancel(self):
        self.action = lambda: None


class Clock:
    """Time passes only when told to, and by a hair at each look, so that jobs end their slices."""

    hair = 1e-5

    def __init__(self):
        self.time, self.timers = 1e9, []

    def now(self):
        self.time += self.hair
        return self.time

    def later(self, seconds, action):
        self.timers.append(Timer(self.time + seconds, action))
        return self.timers[-1]

    def wait(self, seconds):
        end = self.time + seconds
        while self.timers and (timer := min(self.timers, key=lambda t: t.due)).due <= end:
            self.timers = [other for other in self.timers if other is not timer]
            self.time = max(self.time, timer.due)
            timer.action()
        self.time = max(self.time, end)


class Store(dict):
    room = float("inf")  # in characters

    def put(self, key, text):
        others = sum(len(value) for name, value in self.items() if name != key)
        if text is None:
            self.pop(key, None)
        elif others + len(text) <= self.room:
            self[key] = text
        return self.get(key) == text


@cache
def _published():
    with sample_rules():
        return published_tables()


class Tables(dict):
    """Holds what the page solved. Like a site, it also has the tables that the build publishes."""

    version = solver_version()

    def __init__(self):
        self.files, keys = _published()
        self.published = {VARIANTS[name]: keys[name] for name in keys if name in VARIANTS}

    def load(self, path):
        yield WAIT
        return self.files.get(path) or self.get(path, b"")

    def keep(self, path, table):
        self[path] = table


class Tab:
    """The view, which remembers what it was last told, and the player's hands."""

    def __init__(self, store=None, tables=None, early=None, **query):
        self.store = Store() if store is None else store
        self.tables = Tables() if tables is None else tables
        self.clock, self.hidden = Clock(), False
        self.asking, self.note, self.notices, self.review, self.banner = False, "", [], None, None
        self.answer = early or Answer("", "", "quick", (Seat(), Seat()))
        self.query, self.heard = {name: str(value) for name, value in query.items()}, []
        link = Link(self.query, lambda names: [self.query.pop(name, None) for name in names])
        notices, self.guard = Notices(self), FreezeGuard(self.store, self.clock)
        advisor = Advisor(notices, self.guard, self.tables)
        self.controller = Controller(self, self.store, self.guard, notices, advisor, link)
        self.sounds = Sounds(self.store, self.heard.append)
        self.controller.watchers += [self.sounds.watch, Record(self, self.store).watch]
        self.controller.open()

    def start(
        self, target="", variant="quick", names=(), opponent="human", players=(), button="ok"
    ):
        players = players or ["human", opponent] + ["human"] * (len(names) - 2)
        seats = tuple(Seat(name or "", who) for name, who in itertools.zip_longest(names, players))
        self.controller.new_game()
        self.asking = False
        self.controller.init(Answer(button, str(target), variant, seats))
        return self

    def play(self, moves):
        for move in moves:
            self.controller.roll() if move == "r" else self.controller.hold()
        return self.game

    def wait(self, seconds=60):
        self.clock.wait(seconds)
        return self

    def reload(self, **query):
        return Tab(self.store, self.tables, **query)

    def press(self, label):
        next(notice for notice in self.notices if notice.label == label).action()
        return self

    def earlier(self):
        self.controller.new_game()
        return self.shelf

    @property
    def notice(self):
        return "\n".join(notice.text for notice in self.notices)

    @property
    def moves(self):
        return json.loads(self.store["game"])["moves"]

    def draw(self, match, step):
        self.match, self.game = match, match.game

    def allow(self, moves):
        self.allowed = moves

    def show_record(self, latest, everyone):
        self.record = latest

    def announce_turn(self, match, step):
        self.banner = match.game.player

    def say(self, message):
        self.status = message

    def advise(self, advice):
        self.advice = advice

    def is_watched(self):
        return not (self.hidden or self.asking)

    def ask(self, note, like):
        self.asking, self.note, self.form = True, note, like or self.form

    def is_asking(self):
        return self.asking

    def read_answer(self):
        return self.answer

    def draw_notices(self, notices):
        self.notices = notices

    def draw_shelf(self, entries, restore):
        self.shelf = [entry.game.text for entry in entries]
        self.restore = lambda index: restore(entries[index].key)

    def show_review_progress(self, done):
        self.review_progress = done

    def draw_review(self, report):
        self.review = report
        yield 1.0

    def close_review(self):
        self.review = None
