"""Put another game on the table: the saved one, another tab's, an earlier one or a new one."""

from collections.abc import Iterator, Sequence
from functools import partial

from pig_core.match import Match
from pig_web.download import Download
from pig_web.earlier.earlier import earlier_row
from pig_web.game.catalogue import Catalogue, WorkshopNeeded
from pig_web.game.notices import Notices, Topic
from pig_web.game.prompt import new_id
from pig_web.game.scene import Table
from pig_web.game.words import common, status
from pig_web.game.words.common import isolated
from pig_web.language import joined, tr
from pig_web.ports import Action, EarlierRow, View
from pig_web.saving.current import CurrentGame
from pig_web.saving.format import Fault, Reopened, Save, Unusable, reopen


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
            self._table.show(tr("Your game goes on as soon as its rules have been downloaded."))
            self.follow()
            return
        except Unusable as unusable:
            self._current.set_aside()
            kept = tr("It is kept under New game, in Earlier games.")
            self._notices.show(Topic.SET_ASIDE, joined(self._explain(unusable), kept))
            reopened = None
        if reopened:
            self._show(joined(tr("Welcome back."), status.position(reopened.match)), reopened)
        else:
            self._table.show("")

    def follow(self) -> bool:
        """Take up what another tab has saved, and return whether there was anything."""
        before = self._current.match
        self._download.attempt(self._follow)
        return self._current.match is not before

    def replace(self, match: Match, message: str) -> None:
        """Put a new game on the table, and close the prompt if that is still in front of it."""
        self._replace(match)
        self._show(message)
        self._view.close_prompt()

    def restore(self, save: Save, other_rules: str = "") -> None:
        """Bring back an earlier game, as far as it has been played by now."""
        self.follow()
        self._download.attempt(lambda: self._restore(save, other_rules))

    def delete(self, key: str, description: str) -> None:
        """An earlier game, after asking."""

        def go_ahead() -> None:
            self.follow()
            if not self._current.has_key(key):  # unless another tab has brought it back
                self._current.games.delete(key)
                self._notices.clear(Topic.REPLACED, Topic.SET_ASIDE)
                self._current.save()  # there may be room now
            self.update_prompt()

        question = joined(tr("Delete this game for good?"), description)
        self._view.confirm(question, tr("Delete"), go_ahead)

    def offer_new_version(self, switch: Action, is_for_the_link: bool = False) -> None:
        """A link that this version did not know gets it at once, unless play is under way."""

        def accept() -> None:
            self.follow()
            if self._current.match:  # make sure that this tab's game is the one that opens
                self._current.replace(self._current.match)
            self.leave(switch)

        self._notices.show(Topic.NEW_VERSION, tr("A new version is ready."), tr("Switch"), accept)
        if is_for_the_link and (self._view.is_asking() or not self._table.has_seen_a_move):
            accept()

    def leave(self, go: Action) -> None:
        """Go to another page, after asking if that would lose anything."""
        if self._current.store_the_rest():
            go()
        else:
            what = tr("This tab has work that could not be saved, and going on would lose it.")
            advice = tr("Deleting an earlier game may make room.")
            self._view.confirm(joined(what, advice), tr("Go on anyway"), go)

    def update_prompt(self) -> None:
        """Draw the parts of the prompt that depend on which game is current."""
        at_stake, match = self._current.at_stake(), self._current.match
        warnings = []
        if at_stake:
            warnings.append(_replaces(at_stake.scores))
        if match and any(match.earlier_wins) and not match.is_alone:
            wins = common.scores(match.wins)
            warnings.append(tr("A new game ends the series, which stands at {wins}.", wins=wins))
        if warnings:
            warnings.append(tr("Cancel returns to it."))
        self._view.warn_in_prompt(joined(*warnings))
        self._view.draw_earlier(self._earlier_rows())

    def _earlier_rows(self) -> Iterator[EarlierRow]:
        """Make each row only when the view asks for it, as there may be thousands."""
        for key, save in self._current.earlier_games():
            row = earlier_row(key, save, self._catalogue, self.restore, self.delete)
            yield row._replace(delete=None) if self._current.games.is_todays(save) else row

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
            what = tr("Another tab started a new game, which is now shown here.")
            if before.id == match.id:
                what = tr("Another tab played this game differently, and its moves are shown here.")
            self._offer_undo(left, what)
        source = tr("Updated from another tab.") if before else tr("Welcome back.")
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
        self._show(joined(tr("Restored."), status.position(reopened.match)), reopened)
        self._view.close_prompt()

    def _replace(self, match: Match) -> None:
        at_stake = self._current.at_stake()
        self._notices.clear_those_about_the_game()
        self._current.replace(match)
        if at_stake and self._current.has_left_behind(at_stake):
            self._offer_undo(at_stake, _replaced(at_stake.scores))

    def _offer_undo(self, save: Save, message: str) -> None:
        self._notices.show(Topic.REPLACED, message, tr("Undo"), partial(self.restore, save))

    def _show(self, message: str, reopened: Reopened | None = None) -> None:
        if reopened and self._current.in_progress:
            changes = [
                tr("The player “{name}” is gone, so a person takes over.", name=isolated(name))
                for name in map(self._catalogue.level, reopened.players_gone)
            ]
            if reopened.moves_dropped:
                changes.append(tr("This game’s earlier moves don’t fit the rules as they are now."))
                changes.append(tr("Play continues from the same scores."))
            if changes:
                self._notices.show(Topic.EDITED, joined(*changes))
        self._table.show(message)
        if self._view.is_asking():
            self.update_prompt()

    def _explain(self, unusable: Unusable) -> str:
        game = unusable.save.contents
        if game and unusable.fault is Fault.RULES_GONE:
            return tr(
                "Your saved game ({scores}) uses the rule set “{title}”, which is gone.",
                scores=common.scores(game.now["scores"]),
                title=isolated(self._catalogue.title(game.variant, game.title)),
            )
        if unusable.fault is Fault.NEWER:
            return tr("Your saved game is from a newer version of this site.")
        if unusable.fault is Fault.TOO_LARGE:
            return tr("Your saved game is too large.")
        return tr("Your saved game is damaged.")


def _replaced(scores: Sequence[int]) -> str:
    if len(scores) == 1:  # which may be a class, with no score of its own
        return tr("The game was replaced.")
    return tr("The game at {scores} was replaced.", scores=common.scores(scores))


def _replaces(scores: Sequence[int]) -> str:
    if len(scores) == 1:  # which may be a class, with no score of its own
        return tr("Play moves the game in progress to Earlier games.")
    return tr(
        "Play moves the game in progress ({scores}) to Earlier games.", scores=common.scores(scores)
    )
