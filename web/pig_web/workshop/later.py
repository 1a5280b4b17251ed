"""The workshop's entry points, which browser/workshop.py calls once it has been downloaded."""

import json
import sys
from functools import cache

from pig_web.browser import address
from pig_web.game.page import Page
from pig_web.ports import IN_THE_WORKSHOP
from pig_web.workshop import controls, view
from pig_web.workshop.excerpt import excerpt
from pig_web.workshop.flow import Example, Workshop
from pig_web.workshop.passing_on import to_fragment
from pig_web.workshop.sandbox import run

__all__ = ["excerpt", "open_editor", "run", "to_fragment"]

# In calls. That is far within any browser's stack, whose overflow no `except` survives.
sys.setrecursionlimit(400)


def open_editor(page: Page, examples: str, code: str) -> None:
    """`code` is the part of a link that carries a text, or is empty."""
    if code and not code.startswith(IN_THE_WORKSHOP):
        _workshop(page, examples).open_link(code)
    else:
        _workshop(page, examples).open()


@cache
def _workshop(page: Page, examples: str) -> Workshop:
    known = {key: Example(*example) for key, example in json.loads(examples).items()}
    workshop = Workshop(view, page, known)
    controls.bind(workshop, page.browser.sharing, lambda: address.set_code(""))
    return workshop
