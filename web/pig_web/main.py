"""Wire the parts together."""

import gc

from pig_web import view
from pig_web.advisor import Advisor
from pig_web.browser import address, sharing, speaker, storage, timers, versions, watchdog
from pig_web.browser.solved import SolvedTables
from pig_web.controller import Controller
from pig_web.freeze import FreezeGuard
from pig_web.link import Link
from pig_web.notices import Notices, Topic
from pig_web.record import Record
from pig_web.share import share_result
from pig_web.sounds import Sounds
from pig_web.view import controls


def start() -> None:
    clock = FreezeGuard(storage, timers)
    watchdog.start(clock.stopped)
    notices = Notices(view)
    advisor = Advisor(notices, clock, SolvedTables(notices))
    link = Link(address.query(), address.forget)
    controller = Controller(view, storage, clock, notices, advisor, link)
    sounds = Sounds(storage, speaker.play)
    controller.watchers += [sounds.watch, Record(view, storage).watch]

    def share() -> None:
        share_result(controller.match, address.site(), sharing.share, view)

    controls.bind(controller, sounds, share)
    storage.on_change("game", controller.tabs.follow)
    versions.on_new(lambda: controller.tabs.offer_new_version(versions.switch))
    with clock.guard():
        controller.open()
    if warnings := versions.warnings():
        notices.show(Topic.ODD, warnings)
    gc.freeze()  # the collector need not pause a move to look through all that has been loaded
    gc.enable()
    controls.ready()
