"""Make the parts of the page, and hand each what it needs. The tests use this too."""

from collections.abc import Callable
from typing import NamedTuple

from pig_core.match import Match, Step
from pig_web.classroom.classroom import Clicker
from pig_web.coach.advice import Coach
from pig_web.computer.computer import Computer
from pig_web.daily.daily import Daily
from pig_web.download import Download
from pig_web.game.catalogue import Catalogue
from pig_web.game.flow import Controller
from pig_web.game.link import Link
from pig_web.game.notices import Notices
from pig_web.game.prompt import new_match
from pig_web.game.scene import Table
from pig_web.ports import (
    Action,
    Address,
    Clock,
    Defined,
    Notes,
    Sharing,
    Site,
    Store,
    Tables,
    View,
    Worker,
    WorkshopCode,
)
from pig_web.records.records import Record
from pig_web.review.reviewer import Reviewer
from pig_web.saving import current, keys
from pig_web.saving.switching import Switcher
from pig_web.share.share import Share
from pig_web.solving.solutions import Advisor
from pig_web.sound.sound import Sounds
from pig_web.workshop import texts


class Browser(NamedTuple):
    store: Store
    clock: Clock
    address: Address
    tables: Tables
    worker: Worker
    workshop: WorkshopCode
    play_notes: Callable[[Notes], object]
    sharing: Sharing


class Page:
    def __init__(self, view: View, notices: Notices, browser: Browser, site: Site) -> None:
        self.view, self.notices, self.browser, self.site = view, notices, browser, site
        store, clock = browser.store, browser.clock
        catalogue = Catalogue(site, texts.Texts(store), browser.workshop)
        self.catalogue = catalogue
        self.download = Download(browser.workshop, notices)
        self.link = Link(browser.address, Defined(catalogue.offered, site.shipped.strategies))
        self.current = current.CurrentGame(store, clock, notices, catalogue)

        self.advisor = advisor = Advisor(notices, browser.tables, browser.worker, catalogue)
        self.coach = Coach(view, store, advisor, catalogue)
        self.reviewer = Reviewer(view, clock, notices, advisor, catalogue)
        computer = Computer(view, clock, notices, advisor, catalogue)
        self.sounds = Sounds(store, browser.play_notes)
        # Without its button there would be no way to switch one of these off again.
        self.coach.is_wanted &= "coach" in site.features
        self.sounds.is_on &= "sound" in site.features
        self.share = Share(
            view,
            catalogue,
            browser.address,
            browser.workshop,
            browser.sharing,
            self.reviewer,
            site.name,
        )

        blank = new_match(view.read_answer()._replace(button=""), catalogue, seed=0)
        self.table = Table(view, clock, self.current, blank, computer)
        self.table.on_turn = self.coach.update
        self.table.on_change += [self.reviewer.update, self.sounds.update]
        self.record = Record(view, store, clock, catalogue)
        self.table.on_change += [self.record.update]
        self.table.on_change += [self._offer_what_is_next]
        self.switcher = Switcher(view, notices, catalogue, self.download, self.current, self.table)
        self.controller = Controller(
            view,
            store,
            notices,
            catalogue,
            self.download,
            self.link,
            self.current,
            self.table,
            self.switcher,
            Daily(clock, catalogue, self.current, self.record, notices, self.switcher, self.table),
        )
        computer.move = self.controller.move
        self.clicker = Clicker(view, self.table, self.controller.roll, self.controller.rematch)

    def open(self, may_ask: bool, then: Action) -> None:
        """`then` is called once the first move can be made."""

        def begin() -> None:
            self.browser.store.on_change((keys.CURRENT, *keys.GAMES), self.switcher.follow)
            self.browser.store.on_change((keys.RECORD, keys.BEST), self._draw_record)
            self.browser.store.on_change(keys.MENU, self.draw_menu)
            self.draw_menu()
            self.controller.open(may_ask)
            then()

        if self.current.needs_the_workshop():
            self.browser.workshop.load(begin)
            return
        begin()
        if self.catalogue.menu():  # whoever has played from the workshop is likely to again
            self.browser.workshop.load(lambda: None)

    def draw_menu(self) -> None:
        self.view.draw_menu(self.catalogue.menu())

    def _offer_what_is_next(self, match: Match, step: Step | None) -> None:
        if not step or match.game.winner is not None:
            self.controller.offer_what_is_next()

    def _draw_record(self) -> None:
        self.record.update(self.table.match, None)
