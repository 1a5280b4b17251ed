"""The page holds the game's parts together, and shows the game whenever it has changed."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from pig_core.match import Match, Step
from pig_core.rules import HOLD, Move
from pig_web.game.catalogue import Catalogue, Site
from pig_web.game.flow import Flow
from pig_web.game.link import Link
from pig_web.game.listeners import Carried, Listeners
from pig_web.game.notices import Notices
from pig_web.game.pause import Pause
from pig_web.game.prompt import Prompt
from pig_web.game.scene import Scene, describe_the_dice, describe_the_status, describe_the_table
from pig_web.language import joined, tr
from pig_web.saving.current import CurrentGame
from pig_web.saving.settings import Settings
from pig_web.saving.switching import Switcher
from pig_web.solving.solutions import Solutions

if TYPE_CHECKING:  # these two need a browser, so tests pass fakes in their place
    from pig_web.browser.browser import Browser
    from pig_web.game.view.table import View


class Page:
    """Everything that a feature can use. Each feature's `start` is given this one object."""

    def __init__(self, view: View, browser: Browser, site: Site) -> None:
        self.view, self.browser, self.site = view, browser, site
        self.listeners = Listeners()  # how features hear what happens
        self.features: dict[str, Any] = {}  # a feature that others may want puts itself here
        self.to_transfer: dict[str, Carried] = {}  # what can move to another device
        self.catalogue = Catalogue(site)  # the rule sets and computers; the workshop replaces it
        self.settings = Settings(browser)  # what is remembered from game to game
        self.notices = Notices(view)  # the messages above the table
        self.link = Link(self)  # what the address asks for
        self.prompt = Prompt(self)  # the question before a game
        self.flow = Flow(self)  # init, next_player, roll and hold
        self.current = CurrentGame(self)  # the game on the table, and its save
        self.switcher = Switcher(self)  # puts another game on the table
        self.solutions = Solutions(self)  # the chances to win, for features that need them
        self.pause = Pause(browser.clock, self._allow_moves)
        self.empty_table = self.prompt.new_match(self.prompt.plain(), seed=0)
        self.scene = Scene(self.empty_table)  # what was drawn last
        self.listeners.describe += [describe_the_table, describe_the_dice]

    @property
    def match(self) -> Match:
        """Return the match on the table. Until there is one, an empty table stands in for it."""
        return self.current.match or self.empty_table

    def show(
        self, intro: str = "", step: Step | None = None, *, save: bool = False, is_new: bool = False
    ) -> None:
        """Tell the features that the game has changed, save it if asked to, and draw it.

        `intro` starts the status line. `step` is the move just made, if that is what changed.
        """
        match = self.match
        for listener in self.listeners.changed:
            self._call_safely(listener, match, step)
        if save:
            self._call_safely(self.current.save)
        new_scene = Scene(match, step, intro, is_new)
        if self.current.match:
            self._call_safely(describe_the_status, new_scene)
        self._describe(new_scene)
        self._call_safely(self.view.draw_table, new_scene)
        self.view.say(joined(new_scene.intro, new_scene.happened, new_scene.next), new_scene.call)
        self._allow_moves()

    def show_edit(self, intro: str = "") -> None:
        """Save and draw a match that has changed without a move, as when a name is corrected."""
        self.match.edits += 1
        self.show(intro, save=True)

    def redraw(self) -> None:
        """Bring the texts up to date when a feature has news. The dice and the status line stay."""
        self._describe(Scene(self.match))
        self._allow_moves()

    def is_a_slip(self, by_hand: bool) -> bool:
        """Take note of a press, and return whether it came too soon after the turn passed.

        A slip makes the pause longer. Any other press is passed on to the features, and hurries a
        computer. `by_hand` is True for a real tap or key, and a script's click counts as neither.
        """
        if not by_hand:
            return False
        if self.pause.swallows_press():
            return True
        for listener in self.listeners.pressed:
            listener()
        return False

    def failed(self, error: BaseException) -> None:
        """Show an error that nothing caught, and make sure that the table is not left behind."""
        self._report(error)
        if self.scene.game is self.match.game:
            self.redraw()
        else:
            self.show(save=True)

    def _describe(self, new_scene: Scene) -> None:
        for listener in self.listeners.describe:
            self._call_safely(listener, new_scene)
        self.scene = new_scene
        self._call_safely(self.view.write, new_scene)

    def _allow_moves(self) -> None:
        if self.pause.is_on or self.match.computers_turn:
            self.view.allow(set())
        elif self.current.in_progress:
            self.view.allow({_kind_of(move) for move in self.scene.moves})
        else:
            self.view.allow({"rematch"} if self.current.is_over else set())

    def _call_safely(self, function: Callable[..., object], *arguments: object) -> None:
        """Call a function, and report any error, so that the rest of the table is still drawn."""
        try:
            function(*arguments)
        except Exception as error:
            self._report(error)

    def _report(self, error: BaseException) -> None:
        from traceback import TracebackException, extract_tb

        self.browser.log(error)
        detail = "".join(TracebackException.from_exception(error).format_exception_only()).strip()
        ours = [frame for frame in extract_tb(error.__traceback__) if "pig_" in frame.filename]
        for frame in ours[:-3:-1]:  # the line that failed, and the one that called it
            detail += f"\n{frame.filename[frame.filename.rfind('pig_') :]}, line {frame.lineno}"
        self.notices.show("error", tr("There is a mistake in this page’s code.") + "\n" + detail)


def _kind_of(move: Move) -> str:
    if move == HOLD:
        return "hold"
    return "button" if move.button else "roll"
