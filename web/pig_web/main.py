"""Start the page. index.html calls `start` once Python is running."""

import gc
import json
from importlib import import_module

from pyscript import window

from pig_web import language
from pig_web.browser import errors, sheets
from pig_web.browser.browser import Browser, site_as_built
from pig_web.browser.screen import Screen
from pig_web.game.page import Page
from pig_web.game.view import controls
from pig_web.game.view.table import View

# Each is a folder beside this file, whose main.py has a function `start(page)`. To drop a feature,
# delete its line and its folder. Features hear of things in this order, so those that make a
# special kind of game come first, and the rest can see what they have decided.
FEATURES = [
    "daily",  # today's game
    "challenge",  # a link with a result to beat
    "classroom",  # one game for a whole class
    "computer",  # computers take their turns
    "coach",  # advice on the next move
    "review",  # the verdict on a finished game, and its review
    "records",  # this device's wins and bests
    "share",  # the Share button
    "sound",  # the Sound button
    "players",  # changing names and players in mid-game
    "earlier",  # the list of earlier games
    "odds",  # the odds of a turn
    "workshop",  # writing rules in the page
    "updates",  # the offer of a new version of the site
    "languages",  # the menu of languages
    "transfer",  # moving the history and the records to another device
    "erase",  # erasing all that the site has stored
]


async def start() -> None:
    """Make the page, add the features to it, and open the saved game or ask for a new one."""
    errors.stop_endless_loops()
    if hasattr(window.pig, "language"):  # the visitor's, if that is not the site's own
        language.use(json.loads(window.pig.language))
    page = Page(View(), Browser(), site_as_built())
    controls.connect(page)
    for name in FEATURES:
        import_module(f"pig_web.{name}.main").start(page)

    screen = Screen()
    page.listeners.changed.append(lambda match, step: screen.keep_awake(page.current.in_progress))
    page.browser.address.let_back_close(sheets.close_the_top_one)
    await page.flow.open()

    errors.report_to(page.failed)
    if warnings := "\n".join(window.pig.site.warnings):  # only play.py passes any on
        page.notices.show("warnings", warnings, outlasts_the_game=True)
    gc.freeze()  # so that collecting garbage need not look through all that has been loaded
    gc.enable()  # the build has it off until now
    controls.ready()
