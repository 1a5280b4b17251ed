"""Notices are the messages above the table, which stay for as long as they are true.

Each has a topic, such as "unsaved". A new notice takes the place of the last one on its topic.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from pig_web.language import tr

if TYPE_CHECKING:
    from pig_web.game.view.table import View

_GRAVEST_FIRST = ["error", "unsaved", "unsaved_text", "rules", "set_aside"]  # then all the others


class Notice(NamedTuple):
    topic: str
    text: str
    label: str  # of its button, if it has an action
    action: Callable[[], object] | None
    dismiss: Callable[[], object]
    outlasts_the_game: bool


class Notices:
    def __init__(self, view: View) -> None:
        self._view = view
        self._by_topic: dict[str, Notice] = {}
        self._dismissed: set[str] = set()

    def show(
        self,
        topic: str,
        text: str,
        label: str = "",
        action: Callable[[], object] | None = None,
        outlasts_the_game: bool = False,
    ) -> None:
        """Show a notice. One that was dismissed comes back only with something new to say."""
        is_new = topic not in self._by_topic or self._by_topic[topic].text != text
        notice = Notice(topic, text, label, action, lambda: self._dismiss(topic), outlasts_the_game)
        self._by_topic[topic] = notice
        if is_new or action:
            self._dismissed.discard(topic)
            self._draw()

    def show_failed_download(self, text: str, try_again: Callable[[], object]) -> None:
        self.show("download", text, tr("Try again"), try_again)

    def clear(self, *topics: str) -> None:
        present = self._by_topic.keys() & set(topics)
        for topic in present:
            del self._by_topic[topic]
        if present:
            self._draw()

    def clear_those_about_the_game(self) -> None:
        self.clear(*(topic for topic, each in self._by_topic.items() if not each.outlasts_the_game))

    def _dismiss(self, topic: str) -> None:
        self._dismissed.add(topic)
        self._draw()

    def _draw(self) -> None:
        topics = [topic for topic in _GRAVEST_FIRST if topic in self._by_topic]
        topics += [topic for topic in self._by_topic if topic not in _GRAVEST_FIRST]
        self._view.draw_notices([self._by_topic[t] for t in topics if t not in self._dismissed])
