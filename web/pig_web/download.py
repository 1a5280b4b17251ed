"""Do something that may first need the workshop's code, which is a download of its own."""

from pig_web.game.catalogue import WorkshopNeeded
from pig_web.game.notices import Notices, Topic
from pig_web.language import tr
from pig_web.ports import Action, WorkshopCode


class Download:
    def __init__(self, workshop: WorkshopCode, notices: Notices) -> None:
        self._workshop, self._notices = workshop, notices

    def attempt(self, action: Action) -> None:
        """If the action raises WorkshopNeeded, it is run again from its start afterwards."""
        try:
            action()
        except WorkshopNeeded:
            self._workshop.load(lambda: self._attempt_again(action))

    def _attempt_again(self, action: Action) -> None:
        self._notices.clear(Topic.DOWNLOAD)
        try:
            action()
        except WorkshopNeeded:
            self.failed(lambda: self.attempt(action))

    def failed(self, try_again: Action) -> None:
        what = tr("The download of the workshop failed. Check the connection.")
        self._notices.show(Topic.DOWNLOAD, what, tr("Try again"), try_again)
