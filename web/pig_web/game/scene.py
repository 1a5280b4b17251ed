"""Show the current game, and tell everything that follows from it."""

from collections.abc import Callable

from pig_core.match import Match, Step
from pig_web.computer.computer import Computer
from pig_web.game.pause import Pause
from pig_web.game.words import status
from pig_web.ports import Clock, View
from pig_web.saving.current import CurrentGame


class Table:
    def __init__(
        self, view: View, clock: Clock, current: CurrentGame, blank: Match, computer: Computer
    ) -> None:
        """`blank` is what shows behind the prompt until there is a game."""
        self.pause = Pause(clock, self._allow_moves)
        self.has_seen_a_move = False
        self.on_change: list[Callable[[Match, Step | None], object]] = []
        self.on_turn: Callable[[Match | None], object] = lambda _: None  # None while nobody moves
        self._view, self._current, self._blank, self._computer = view, current, blank, computer

    @property
    def match(self) -> Match:
        return self._current.match or self._blank

    def show(self, message: str, step: Step | None = None) -> None:
        """`step` is the move just made, or None for a game that has just been brought out."""
        self.has_seen_a_move |= step is not None
        self._view.draw(self.match, step)
        self._view.say(message, status.own_words(step) if step else "")
        self._allow_moves()
        self.wake_the_computer()
        for listener in self.on_change:
            listener(self.match, step)

    def wake_the_computer(self) -> None:
        """And the coach. Both run the rules without being asked."""
        match = self.match if self._current.in_progress else None
        self.on_turn(match)
        self._computer.update(match)

    def swallows_press(self) -> bool:
        """Call this for each real tap or key. In a pause it is a slip. Otherwise it hurries."""
        if self.pause.swallows_press():
            return True
        self._computer.hurry()
        return False

    def _allow_moves(self) -> None:
        moves: set[str]
        if self.pause.is_on or self.match.computers_turn:
            moves = set()
        elif self._current.in_progress:
            moves = {"roll", "hold"} if self.match.can_hold else {"roll"}
        else:
            moves = {"rematch"} if self._current.is_over else set()
        self._view.allow(moves)
