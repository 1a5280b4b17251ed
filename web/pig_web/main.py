"""Start the page, in the real browser."""

import gc
import signal

import pyodide_js
from pyscript import window

from pig_core.check.time_limit import TimeLimit
from pig_web.browser import address, parts, sharing, sheets, site, storage, workshop
from pig_web.browser import clock as timers
from pig_web.browser import solved as tables
from pig_web.browser.screen import Screen
from pig_web.browser.worker import Worker
from pig_web.erase import main as erasing
from pig_web.game import view
from pig_web.game.notices import Notices, Topic
from pig_web.game.page import Browser, Page
from pig_web.game.view import controls
from pig_web.language import tr
from pig_web.sound import speaker


def start() -> None:
    # The ticker sends the signal by which an endless rule or strategy is noticed.
    signal.signal(signal.SIGABRT, TimeLimit(3))
    pyodide_js.setInterruptBuffer(window.pig.ticker(int(signal.SIGABRT)))
    notices = Notices(view)
    browser = Browser(storage, timers, address, tables, Worker(), workshop, speaker.play, sharing)
    page = Page(view, notices, browser, site.as_built())
    has_workshop = "workshop" in page.site.features
    screen = Screen()
    page.table.on_change.append(lambda *_: screen.keep_awake(page.current.in_progress))
    address.let_back_close_sheets(sheets.close_any)

    def open_workshop(code: str = "") -> None:
        notices.clear(Topic.DOWNLOAD)
        workshop.open_editor(page, code, lambda: page.download.failed(lambda: open_workshop(code)))

    async def fetch_the_odds() -> None:
        notices.clear(Topic.DOWNLOAD)
        if odds := await parts.fetch("odds"):
            odds.open_odds(page)
        else:
            sheets.close_any()
            what = tr("The download of the odds failed. Check the connection.")
            notices.show(Topic.DOWNLOAD, what, tr("Try again"), open_odds)

    def open_odds() -> None:
        timers.in_background(fetch_the_odds())

    def follow_link() -> None:
        if address.code() and has_workshop:
            open_workshop(address.code())
        elif address.code():
            notices.show(
                Topic.DOWNLOAD, tr("This link is for the workshop, which this site does not have.")
            )

    def offer_new_version() -> None:
        page.switcher.offer_new_version(site.switch_version, site.link_is_unknown())

    def ready() -> None:
        controls.bind(page, open_workshop, open_odds, erasing.erase)
        erasing.follow_other_tabs()
        site.on_new_version(offer_new_version)
        address.on_change(follow_link)
        if warnings := site.warnings():
            notices.show(Topic.WARNINGS, warnings)
        follow_link()
        gc.freeze()  # all that has been loaded, which a collection then need not look through
        gc.enable()
        controls.ready()

    page.open(may_ask=not (address.code() and has_workshop), then=ready)
