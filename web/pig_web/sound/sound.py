"""Choose a sound for each move. A sound is a list of notes."""

from collections.abc import Callable

from pig_core.match import Match, NewTarget, Step
from pig_web.game.page import Page

Notes = list[tuple[float, float, float]]  # start and length in seconds, and pitch in hertz

_RATTLE: Notes = [(0, 0.03, 520), (0.09, 0.03, 440), (0.17, 0.03, 580), (0.26, 0.05, 350)]
_BUST: Notes = [(0.3, 0.14, 220), (0.44, 0.28, 156)]
_BANK: Notes = [(0, 0.08, 784), (0.08, 0.2, 1175)]
_WIN: Notes = [(0, 0.12, 523), (0.12, 0.12, 659), (0.24, 0.12, 784), (0.36, 0.4, 1047)]
_LOSS: Notes = [(0, 0.2, 392), (0.2, 0.2, 330), (0.4, 0.4, 262)]


class Sound:
    def __init__(self, page: Page, play: Callable[[Notes], object]) -> None:
        self.is_on = page.settings.get("sound") is True
        self._page, self._play = page, play
        page.listeners.changed.append(self._game_changed)

    def toggle(self) -> None:
        self.is_on = not self.is_on
        self._page.settings.set("sound", self.is_on)
        if self.is_on:
            self._play(_BANK)

    def _game_changed(self, match: Match, step: Step | None) -> None:
        if not (self.is_on and step) or isinstance(step.move, NewTarget):
            return
        if step.after.winner is not None:
            self._play(_LOSS if match.computer_beat_a_person else _WIN)
        elif step.is_losing_roll:
            self._play(_RATTLE + _BUST)
        elif step.ends_turn:
            self._play(_BANK)
        else:
            self._play(_RATTLE)
