"""The entry to the part of the workshop that is downloaded when it is first needed."""

import json
import sys
from functools import cache

from pig_web.game.page import Page
from pig_web.workshop import controls, view
from pig_web.workshop.excerpt import excerpt
from pig_web.workshop.flow import Example, Workshop
from pig_web.workshop.hand_ins import controls as class_controls
from pig_web.workshop.hand_ins import view as class_view
from pig_web.workshop.hand_ins.flow import ClassFlow
from pig_web.workshop.passing_on import to_fragment
from pig_web.workshop.played import run
from pig_web.workshop.texts import IN_THE_WORKSHOP

__all__ = ["excerpt", "open_editor", "run", "to_fragment"]  # what main.py and catalogue.py call

# In calls. That is far within any browser's stack, whose overflow no `except` survives.
sys.setrecursionlimit(400)


def open_editor(page: Page, examples: str, code: str) -> None:
    """Open the workshop. `code` is the end of the address, if a link led here."""
    if code and not code.startswith(IN_THE_WORKSHOP):
        _workshop(page, examples).open_link(code)
    else:
        _workshop(page, examples).open()


@cache  # so that there is only one
def _workshop(page: Page, examples: str) -> Workshop:
    known = {key: Example(*example) for key, example in json.loads(examples).items()}
    workshop = Workshop(view, page, known, ClassFlow(class_view, page))
    controls.connect(workshop, page.browser)
    class_controls.connect(workshop.the_class, page.browser)
    return workshop
