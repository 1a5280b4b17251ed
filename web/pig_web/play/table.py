"""Show the current game, and tell everything that follows from it."""

from collections.abc import Callable

from pig_core.match import Match, Step
from pig_web.catalogue import Catalogue
from pig_web.notices import Notices, Topic
from pig_web.play.computer import Computer
from pig_web.play.pause import Pause
from pig_web.ports import Clock, View
from pig_web.saving.current import CurrentGame
from pig_web.saving.unfinished import UnfinishedTexts
from pig_web.words import notices as words


class Table:
    def __init__(
        self,
        view: View,
        clock: Clock,
        notices: Notices,
        current: CurrentGame,
        blank: Match,
        catalogue: Catalogue,
        unfinished: UnfinishedTexts,
        computer: Computer,
    ) -> None:
        """`blank` is what shows behind the prompt until there is a game."""
        self.pause = Pause(clock, self._allow_moves)
        self.has_seen_a_move = False
        self.on_change: list[Callable[[Match, Step | None], object]] = []
        self.on_turn: Callable[[Match | None], object] = lambda _: None  # None while nobody moves
        self._view, self._notices, self._current, self._blank = view, notices, current, blank
        self._catalogue, self._unfinished, self._computer = catalogue, unfinished, computer
        self._waits_for: list[str] = []  # the game's texts that may have frozen a page
        self._looked_at: int | None = None  # the id of the game that was last looked at for those
        unfinished.on_change(self._carry_on_if_finished)

    @property
    def match(self) -> Match:
        return self._current.match or self._blank

    def show(self, message: str, step: Step | None = None) -> None:
        """`step` is the move just made, or None for a game that has just been brought out."""
        self.has_seen_a_move |= step is not None
        self._view.draw(self.match, step)
        self._view.say(message)
        self._allow_moves()
        if self.match.id != self._looked_at or self._waits_for:
            self._look_for_unfinished_texts()
        self.wake_the_computer()
        for listener in self.on_change:
            listener(self.match, step)

    def wake_the_computer(self) -> None:
        """And the coach. Both run the rules without being asked."""
        match = self.match if self._current.in_progress and not self._waits_for else None
        self.on_turn(match)
        self._computer.update(match)

    def swallows_press(self) -> bool:
        """Call this for each real tap or key. In a pause it is a slip. Otherwise it hurries."""
        if self.pause.swallows_press():
            return True
        self._computer.hurry()
        return False

    def pause_after_a_turn(self) -> None:
        self.pause.start(long=self._current.is_over or self._computer.hurried_its_last_move)

    def _allow_moves(self) -> None:
        moves: set[str]
        if self.pause.is_on or self.match.computers_turn:
            moves = set()
        elif self._current.in_progress:
            moves = {"roll"} if self.match.game.must_roll else {"roll", "hold"}
        else:
            moves = {"rematch"} if self._current.is_over else set()
        self._view.allow(moves)

    def _look_for_unfinished_texts(self) -> None:
        self._looked_at = self.match.id
        texts = self._catalogue.texts_in(self.match) if self._current.in_progress else []
        self._waits_for = [text for text in texts if self._unfinished.has(text)]
        if self._waits_for:
            topic = Topic.UNFINISHED_TEXT
            self._notices.show(topic, words.DID_NOT_FINISH, words.CARRY_ON, self._carry_on)
        else:
            self._notices.clear(Topic.UNFINISHED_TEXT)

    def _carry_on(self) -> None:
        for text in self._waits_for:
            self._unfinished.forget(text)
        self._carry_on_if_finished()

    def _carry_on_if_finished(self) -> None:
        if self._waits_for and not any(map(self._unfinished.has, self._waits_for)):
            self._look_for_unfinished_texts()
            self.wake_the_computer()
