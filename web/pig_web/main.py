"""Wire the parts together."""

import gc

from pig_web import view
from pig_web.advisor import Advisor
from pig_web.browser import address, clock, sharing, speaker, storage, versions
from pig_web.browser.solved import SolvedTables
from pig_web.controller import Controller
from pig_web.link import Link
from pig_web.notices import Notices
from pig_web.record import Record
from pig_web.share import share_result
from pig_web.sounds import Sounds
from pig_web.view import controls


def start() -> None:
    notices = Notices(view)
    advisor = Advisor(notices, clock, SolvedTables(notices))
    link = Link(address.query(), address.forget)
    controller = Controller(view, storage, clock, notices, advisor, link)
    sounds = Sounds(storage, speaker.play)
    controller.watchers += [sounds.watch, Record(view, storage).watch]

    def share() -> None:
        share_result(controller.match, address.site(), sharing.share, view)

    controls.bind(controller, sounds, share)
    storage.on_change(controller.tabs.follow)
    versions.on_new(lambda: controller.tabs.offer_new_version(versions.switch))
    controller.open()
    gc.freeze()  # the collector need not pause a move to look through all that has been loaded
    gc.enable()
    controls.ready()
