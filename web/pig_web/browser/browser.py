"""The browser's services, in one object. Tests pass a fake in its place, and so need no browser."""

from pyscript import window

from pig_core.players import STRATEGIES
from pig_core.rules import VARIANTS
from pig_web.browser.address import Address
from pig_web.browser.clock import Clock
from pig_web.browser.parts import Parts
from pig_web.browser.sharing import Sharing
from pig_web.browser.solved import Solved
from pig_web.browser.storage import Storage
from pig_web.browser.worker import Worker
from pig_web.game.catalogue import Defined, Site


class Browser:
    def __init__(self) -> None:
        self.storage = Storage()
        self.clock = Clock()
        self.address = Address()
        self.parts = Parts()
        self.sharing = Sharing(self.clock)
        self.solved = Solved(self.clock)
        self.worker = Worker(self.clock)

    def log(self, error: BaseException) -> None:
        """Write an error's whole traceback to the browser's console."""
        import traceback

        traceback.print_exception(error)


def site_as_built() -> Site:
    """Read what the build has written into the page about this site."""
    built = window.pig.site
    return Site(built.name, Defined(VARIANTS, STRATEGIES), list(built.offered), built.preselected)
