"""Put another game on the table: the saved one, another tab's, an earlier one or a new one."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from pig_core.match import Match
from pig_web.game.catalogue import NotDownloaded
from pig_web.game.prompt import new_id
from pig_web.game.words import common
from pig_web.game.words.common import isolated
from pig_web.language import joined, tr
from pig_web.saving import keys
from pig_web.saving.format import Fault, Reopened, Save, Unusable, reopen

if TYPE_CHECKING:
    from pig_web.game.page import Page


class Switcher:
    def __init__(self, page: Page) -> None:
        self._page, self._current, self._notices = page, page.current, page.notices

    async def resume(self) -> None:
        """Show the saved game, or else an empty table, and from then on follow other tabs."""
        page = self._page
        await page.catalogue.download_for(self._current.ids_in_storage())
        page.browser.storage.on_change((keys.CURRENT, *keys.GAMES), self.follow)
        try:
            reopened = self._current.catch_up()
        except NotDownloaded:
            page.show(tr("Your game goes on as soon as its rules have been downloaded."))
            self.follow()
            return
        except Unusable as unusable:
            self._current.set_aside()
            kept = tr("It is kept under New game, in Earlier games.")
            self._say_why(unusable, kept)
            reopened = None
        if reopened:
            self._show(tr("Welcome back."), reopened)
        else:
            page.show()

    def follow(self) -> bool:
        """Take up what another tab has saved, and return whether there was anything."""
        before = self._current.match
        self._page.catalogue.when_ready(self._follow)
        return self._current.match is not before

    def replace(self, match: Match) -> None:
        """Make this the current game, and offer to undo that if the last one was unfinished."""
        at_stake = self._current.at_stake()
        self._notices.clear_those_about_the_game()
        self._current.replace(match)
        if not (at_stake and self._current.has_left_behind(at_stake)):
            return
        if len(at_stake.scores) == 1:
            self._offer_undo(at_stake, tr("The game was replaced."))
        else:
            scores = common.scores(at_stake.scores)
            self._offer_undo(at_stake, tr("The game at {scores} was replaced.", scores=scores))

    def restore(self, save: Save, other_rules: str = "") -> None:
        """Bring back an earlier game, as far as it has been played by now."""
        self.follow()
        self._page.catalogue.when_ready(lambda: self._restore(save, other_rules))

    def leave(self, go: Callable[[], object]) -> None:
        """Go to another page, after asking if that would lose anything."""
        if self._current.store_the_rest():
            go()
        else:
            what = tr("This tab has work that could not be saved, and going on would lose it.")
            advice = tr("Deleting an earlier game may make room.")
            self._page.view.confirm(joined(what, advice), tr("Go on anyway"), go)

    def what_a_new_game_replaces(self) -> str:
        """Word the prompt's warning, which is empty if there is nothing to lose."""
        at_stake, match, warnings = self._current.at_stake(), self._current.match, []
        if at_stake and len(at_stake.scores) == 1:
            warnings.append(tr("Play moves the game in progress to Earlier games."))
        elif at_stake:
            scores = common.scores(at_stake.scores)
            warnings.append(
                tr("Play moves the game in progress ({scores}) to Earlier games.", scores=scores)
            )
        if match and any(match.earlier_wins) and not match.is_alone:
            wins = common.scores(match.wins)
            warnings.append(tr("A new game ends the series, which stands at {wins}.", wins=wins))
        return joined(*warnings, tr("Cancel returns to it.")) if warnings else ""

    def _follow(self) -> None:
        before = self._current.match
        try:
            reopened = self._current.catch_up()
        except Unusable:
            self._current.save()
            return
        if not reopened:
            return
        is_the_same_game = before is not None and before.id == reopened.match.id
        self._notices.clear("unsaved", "download")
        if not is_the_same_game:
            self._notices.clear_those_about_the_game()
        if before and self._current.has_left_behind(left := self._current.save_of(before)):
            if is_the_same_game:
                what = tr("Another tab played this game differently, and its moves are shown here.")
            else:
                what = tr("Another tab started a new game, which is now shown here.")
            self._offer_undo(left, what)
        self._show(tr("Updated from another tab.") if before else tr("Welcome back."), reopened)

    def _restore(self, save: Save, other_rules: str) -> None:
        games = self._current.games
        latest = games.get(games.key_for(save)) or save
        try:
            reopened = reopen(latest, self._page.catalogue, other_rules)
        except Unusable as unusable:
            self._say_why(unusable)
            return
        if other_rules:  # this makes it a game of its own, so the original stays as it is
            reopened.match.id = new_id()
        self.replace(reopened.match)
        self._notices.clear("set_aside")
        self._show(tr("Restored."), reopened)
        self._page.view.close_prompt()

    def _offer_undo(self, save: Save, message: str) -> None:
        self._notices.show("replaced", message, tr("Undo"), partial(self.restore, save))

    def _show(self, intro: str, reopened: Reopened) -> None:
        """Show a game that has come out of storage, and say what has changed under it."""
        changes = [
            tr("The player “{name}” is gone, so a person takes over.", name=isolated(name))
            for name in map(self._page.catalogue.level, reopened.players_gone)
        ]
        if reopened.moves_dropped:
            changes.append(tr("This game’s earlier moves don’t fit the rules as they are now."))
            changes.append(tr("Play continues from the same scores."))
        if changes and self._current.in_progress:
            self._notices.show("edited", joined(*changes))
        self._page.show(intro)
        if self._page.view.is_asking():
            self._page.prompt.update()

    def _say_why(self, unusable: Unusable, more: str = "") -> None:
        game = unusable.save.contents
        if game and unusable.fault is Fault.RULES_GONE:
            why = tr(
                "Your saved game ({scores}) uses the rule set “{title}”, which is gone.",
                scores=common.scores(game.now["scores"]),
                title=isolated(self._page.catalogue.title(game.variant, game.title)),
            )
        elif unusable.fault is Fault.NEWER:
            why = tr("Your saved game is from a newer version of this site.")
        elif unusable.fault is Fault.TOO_LARGE:
            why = tr("Your saved game is too large.")
        else:
            why = tr("Your saved game is damaged.")
        self._notices.show("set_aside", joined(why, more), outlasts_the_game=True)
