"""Messages that stay for as long as they are true. Each topic has its own, the gravest first."""

from enum import Enum, auto

from pig_web.ports import Action, Notice, View


class Topic(Enum):
    UNSAVED = auto()
    DRAFTS = auto()  # workshop texts that are not saved
    FAULT = auto()  # in a rule or a strategy
    SET_ASIDE = auto()
    DOWNLOAD = auto()
    BAD_LINK = auto()
    UNUSED_LINK = auto()
    REPLACED = auto()
    EDITED = auto()
    DAILY = auto()
    NEW_VERSION = auto()
    UNSOLVED = auto()
    WARNINGS = auto()  # from the check, while a fork is being edited


_OUTLAST_A_GAME = {Topic.DRAFTS, Topic.BAD_LINK, Topic.NEW_VERSION, Topic.SET_ASIDE, Topic.WARNINGS}


class Notices:
    def __init__(self, view: View) -> None:
        self._view = view
        self._true: dict[Topic, Notice] = {}
        self._dismissed: set[Topic] = set()

    def show(self, topic: Topic, text: str, label: str = "", action: Action | None = None) -> None:
        """One that was dismissed comes back only when it has something new to say."""
        is_new = topic not in self._true or self._true[topic].text != text
        self._true[topic] = Notice(text, lambda: self._dismiss(topic), label, action)
        if is_new or action:
            self._dismissed.discard(topic)
            self._draw()

    def clear(self, *topics: Topic) -> None:
        present = self._true.keys() & set(topics)
        for topic in present:
            del self._true[topic]
        if present:
            self._draw()

    def clear_those_about_the_game(self) -> None:
        self.clear(*set(Topic) - _OUTLAST_A_GAME)

    def _dismiss(self, topic: Topic) -> None:
        self._dismissed.add(topic)
        self._draw()

    def _draw(self) -> None:
        showing = self._true.keys() - self._dismissed
        self._view.draw_notices([self._true[topic] for topic in Topic if topic in showing])
