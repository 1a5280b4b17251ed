"""Offer a new version of the site, and switch to it without losing the game."""

from collections.abc import Callable

from pig_core.match import Match, Step
from pig_web.game.page import Page
from pig_web.language import tr


class Updates:
    def __init__(self, page: Page, reload: Callable[[], object]) -> None:
        self._page, self._reload = page, reload
        self._has_seen_a_move = False
        page.listeners.changed.append(self._game_changed)

    def offer(self, is_for_the_link: bool = False) -> None:
        """Offer to switch. A link that only a newer version knows gets it at once, before play."""
        what = tr("A new version is ready.")
        self._page.notices.show("update", what, tr("Switch"), self._switch, outlasts_the_game=True)
        if is_for_the_link and (self._page.view.is_asking() or not self._has_seen_a_move):
            self._switch()

    def _switch(self) -> None:
        page = self._page
        page.switcher.follow()
        if page.current.match:  # make sure that this tab's game is the one that opens
            page.current.replace(page.current.match)
        page.switcher.leave(self._reload)

    def _game_changed(self, match: Match, step: Step | None) -> None:
        if step:
            self._has_seen_a_move = True
