"""Show the record against each computer, in the Rules sheet and in the prompt."""

from functools import lru_cache

from pig_web.browser.dom import element, fill, find
from pig_web.game.page import Page
from pig_web.records.records import Records


def start(page: Page) -> None:
    records = Records(page)
    page.listeners.describe.append(lambda scene: _draw(*records.lines.values()))


@lru_cache(maxsize=1)  # so that the same lines are not drawn again
def _draw(*lines: str) -> None:
    fill("#records ul", [element("li", line) for line in lines])
    find("#records").hidden = not lines
    fill("#prompt-record", [element("li", line) for line in lines[-3:]])
