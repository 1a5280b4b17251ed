"""Wire the parts together."""

import gc

from pig_web import view
from pig_web.answer import Link
from pig_web.browser import address, clock, storage, versions
from pig_web.browser.solved import SolvedTables
from pig_web.controller import Controller
from pig_web.notices import Notices
from pig_web.view import controls


def start() -> None:
    notices = Notices(view)
    tables = SolvedTables(notices)
    controller = Controller(view, storage, clock, notices, tables, Link(address.query()))
    controls.bind(controller)
    storage.on_change(controller.tabs.follow)
    versions.on_new(lambda: controller.offer_new_version(versions.switch))
    controller.open()
    gc.freeze()  # the collector need not pause a move to look through all that has been loaded
    gc.enable()
    controls.ready()
