"""Wire the parts together."""

import gc
from functools import partial
from typing import Any

from pig_web import catalogue as homemade
from pig_web import view
from pig_web.advice.advisor import Advisor
from pig_web.browser import address, sharing, speaker, storage, timers, versions, watchdog
from pig_web.browser import workshop as later
from pig_web.browser.tables import SolvedTables
from pig_web.controller import Controller
from pig_web.notices import Notices, Topic
from pig_web.play.link import Link
from pig_web.play.share import share_result
from pig_web.play.sounds import Sounds
from pig_web.ports import Action
from pig_web.saving.record import Record
from pig_web.saving.unfinished import WORKSHOP, FreezeGuard
from pig_web.view import controls


def start() -> None:
    clock = FreezeGuard(storage, timers)
    watchdog.start()
    notices = Notices(view)
    tables = SolvedTables(notices)
    link = Link(address.query(), address.forget)
    controller = Controller(view, storage, clock, notices, Advisor(notices, clock, tables), link)
    sounds = Sounds(storage, speaker.play)
    controller.watchers += [sounds.watch, Record(view, storage).watch]

    def share() -> None:
        code = later.loaded().fragment_for(controller.match) if later.loaded() else ""
        share_result(controller.match, address.site(), code, sharing.share, view)

    def open_workshop(code: str, main: Any) -> None:
        notices.clear(Topic.WORKSHOP)
        if not main:
            notices.show(Topic.WORKSHOP, "The workshop could not be loaded. Check the connection.")
        elif code:
            main.workshop(controller, tables, later.examples()).open_link(code)
        else:
            main.workshop(controller, tables, later.examples()).open()

    def follow_link() -> None:
        if code := address.code():
            later.fetch(partial(open_workshop, code), with_editor=True)

    def begin() -> None:
        controls.bind(
            controller, sounds, share, lambda: later.fetch(partial(open_workshop, ""), True)
        )
        storage.on_change("game", partial(_with_homemade_rules, controller.tabs.follow))
        versions.on_new(lambda: controller.tabs.offer_new_version(versions.switch))
        address.on_change(follow_link)
        with clock.guard():
            controller.open(may_ask=not address.code())
        if WORKSHOP in clock.froze:
            notices.show(Topic.WORKSHOP, "A workshop text froze the page. It is kept, but not run.")
        if warnings := versions.warnings():
            notices.show(Topic.ODD, warnings)
        follow_link()
        gc.freeze()  # the collector need not pause a move to look through all that has been loaded
        gc.enable()
        controls.ready()

    _with_homemade_rules(begin)


def _with_homemade_rules(action: Action) -> None:
    """A stored game may be of a rule set from the workshop, which must then be loaded first."""
    if storage.get(homemade.MENU) and not later.loaded():
        later.fetch(lambda _: action())
    else:
        action()
