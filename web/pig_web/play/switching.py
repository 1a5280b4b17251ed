"""Put another game on the table: the saved one, another tab's, an earlier one or a new one."""

from functools import partial

from pig_core.match import Match
from pig_web.catalogue import Catalogue, WorkshopNeeded
from pig_web.download import Download
from pig_web.notices import Notices, Topic
from pig_web.play.answer import new_id
from pig_web.play.earlier_rows import earlier_row
from pig_web.play.table import Table
from pig_web.ports import Action, View
from pig_web.saving.current import CurrentGame
from pig_web.saving.format import Fault, Reopened, Save, Unusable, reopen
from pig_web.words import notices as words
from pig_web.words import prompt, status
from pig_web.words.common import joined

_FAULTS = {Fault.DAMAGED: words.DAMAGED, Fault.TOO_LARGE: words.TOO_LARGE, Fault.NEWER: words.NEWER}


class Switcher:
    def __init__(
        self,
        view: View,
        notices: Notices,
        catalogue: Catalogue,
        download: Download,
        current: CurrentGame,
        table: Table,
    ) -> None:
        self._view, self._notices, self._catalogue = view, notices, catalogue
        self._download, self._current, self._table = download, current, table

    def resume(self) -> None:
        """Show the saved game, or else an empty table."""
        try:
            reopened = self._current.catch_up()
        except WorkshopNeeded:
            self._table.show(status.WAITING_FOR_RULES)
            self.follow()
            return
        except Unusable as unusable:
            self._current.set_aside()
            self._notices.show(Topic.SET_ASIDE, joined(self._explain(unusable), words.IS_KEPT))
            reopened = None
        if reopened:
            self._show(joined(status.WELCOME_BACK, status.position(reopened.match)), reopened)
        else:
            self._table.show("")

    def follow(self) -> bool:
        """Take up what another tab has saved, and return whether there was anything."""
        before = self._current.match
        self._download.attempt(self._follow)
        return self._current.match is not before

    def replace(self, match: Match, message: str) -> None:
        self._replace(match)
        self._show(message)

    def restore(self, save: Save, other_rules: str = "") -> None:
        """Bring back an earlier game, as far as it has been played by now."""
        self.follow()
        self._download.attempt(lambda: self._restore(save, other_rules))

    def delete(self, key: str, description: str) -> None:
        """An earlier game, after asking."""

        def go_ahead() -> None:
            self.follow()
            if key in self._current.earlier_games():  # unless another tab has brought it back
                self._current.games.delete(key)
                self._notices.clear(Topic.REPLACED, Topic.SET_ASIDE)
                self._current.save()  # there may be room now
            self.update_prompt()

        self._view.confirm(prompt.really_delete(description), prompt.DELETE, go_ahead)

    def offer_new_version(self, switch: Action, is_for_the_link: bool = False) -> None:
        """A link that this version did not know gets it at once, unless play is under way."""

        def accept() -> None:
            self.follow()
            if self._current.match:  # make sure that this tab's game is the one that opens
                self._current.replace(self._current.match)
            self.leave(switch)

        self._notices.show(Topic.NEW_VERSION, words.NEW_VERSION, words.SWITCH, accept)
        if is_for_the_link and (self._view.is_asking() or not self._table.has_seen_a_move):
            accept()

    def leave(self, go: Action) -> None:
        """Go to another page, after asking if that would lose anything."""
        if self._current.store_the_rest():
            go()
        else:
            self._view.confirm(words.LEAVING_LOSES_WORK, words.GO_ON_ANYWAY, go)

    def update_prompt(self) -> None:
        """Draw the parts of the prompt that depend on which game is current."""
        at_stake, match = self._current.at_stake(), self._current.match
        warnings = []
        if at_stake:
            warnings.append(prompt.replaces(at_stake.scores))
        if match and any(match.earlier_wins) and not match.is_alone:
            warnings.append(prompt.ends_the_series(match.wins))
        if warnings:
            warnings.append(prompt.CANCEL_RETURNS)
        self._view.warn_in_prompt(joined(*warnings))
        self._view.draw_earlier(
            [
                earlier_row(key, save, self._catalogue, self.restore, self.delete)
                for key, save in self._current.earlier_games().items()
            ]
        )

    def _follow(self) -> None:
        before = self._current.match
        try:
            reopened = self._current.catch_up()
        except Unusable:
            self._current.save()
            return
        if not reopened:
            return
        match = reopened.match
        self._notices.clear(Topic.UNSAVED, Topic.DOWNLOAD)
        if not before or before.id != match.id:
            self._notices.clear_those_about_the_game()
        if before and self._current.has_left_behind(left := self._current.save_of(before)):
            what = words.OTHER_TAB_DIFFERS if before.id == match.id else words.OTHER_TAB_STARTED
            self._offer_undo(left, what)
        source = status.FROM_ANOTHER_TAB if before else status.WELCOME_BACK
        self._show(joined(source, status.position(match)), reopened)

    def _restore(self, save: Save, other_rules: str) -> None:
        games = self._current.games
        try:
            reopened = reopen(games.get(games.key_for(save)) or save, self._catalogue, other_rules)
        except Unusable as unusable:
            self._notices.show(Topic.SET_ASIDE, self._explain(unusable))
            return
        if other_rules:  # this makes it a game of its own, so the original stays as it is
            reopened.match.id = new_id()
        self._replace(reopened.match)
        self._notices.clear(Topic.SET_ASIDE)
        self._show(joined(status.RESTORED, status.position(reopened.match)), reopened)

    def _replace(self, match: Match) -> None:
        at_stake = self._current.at_stake()
        self._notices.clear_those_about_the_game()
        self._current.replace(match)
        if at_stake and self._current.has_left_behind(at_stake):
            self._offer_undo(at_stake, words.replaced(at_stake.scores))

    def _offer_undo(self, save: Save, message: str) -> None:
        self._notices.show(Topic.REPLACED, message, words.UNDO, partial(self.restore, save))

    def _show(self, message: str, reopened: Reopened | None = None) -> None:
        if reopened and self._current.in_progress:
            changes = [words.player_gone(self._catalogue.level(id)) for id in reopened.players_gone]
            if reopened.moves_dropped:
                changes.append(words.moves_dropped(reopened.match.game.variant.title))
            if changes:
                self._notices.show(Topic.EDITED, joined(*changes))
        self._table.show(message)
        if self._view.is_asking():
            self.update_prompt()

    def _explain(self, unusable: Unusable) -> str:
        game = unusable.save.contents
        if game and unusable.fault is Fault.RULES_GONE:
            title = self._catalogue.title(game.variant, game.title)
            return words.rules_gone(title, game.now["scores"])
        return _FAULTS[unusable.fault]
