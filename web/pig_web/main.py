"""Wire the parts together."""

import gc

from pig_web import view
from pig_web.answer import Link
from pig_web.browser import address, clock, storage
from pig_web.browser.solved import SolvedTables
from pig_web.controller import Controller
from pig_web.view import controls


def start() -> None:
    controller = Controller(view, storage, clock, SolvedTables(view.notify), Link(address.query()))
    controls.bind(controller)
    storage.on_change(controller.tabs.follow)
    controller.open()
    gc.freeze()  # the collector need not pause a move to look through all that has been loaded
    gc.enable()
    controls.ready()
