"""Wire the workshop to the page."""

import json
import sys
from functools import cache

from pig_core.match import Match
from pig_core.solver.tables import TableStore
from pig_web import catalogue as homemade
from pig_web.browser import address, sharing, storage
from pig_web.controller import Controller
from pig_web.workshop import controls as workshop_controls
from pig_web.workshop import view as bench
from pig_web.workshop.flow import Example, Workshop
from pig_web.workshop.library import Library
from pig_web.workshop.passing_on import to_fragment

library = Library(storage)


def start() -> None:
    """Enough to play what has been made here. The editor comes only with `workshop`."""
    sys.setrecursionlimit(400)  # far within any browser's stack, which no `except` survives
    homemade.revivers.append(library.revive)
    storage.on_change(homemade.MENU, lambda: bench.fill_prompt(library.menu()))
    bench.fill_prompt(library.menu())


def fragment_for(match: Match) -> str:
    """What a link needs to carry for this game."""
    names = match.game.variant.id, *(seat.player for seat in match.seats)
    return next((to_fragment(text) for text in map(library.source, names) if text), "")


@cache
def workshop(controller: Controller, tables: TableStore, examples: str) -> Workshop:
    known = {key: Example(*example) for key, example in json.loads(examples).items()}
    flow = Workshop(bench, controller, tables, library, known)
    workshop_controls.bind(flow, address.site(), sharing.share, address.forget_code)
    return flow
