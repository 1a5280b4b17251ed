"""A few short sounds, each a list of notes, behind a switch that starts off."""

from collections.abc import Callable

from pig_core.match import Match, NewTarget, Step
from pig_web.ports import Notes, Store
from pig_web.saving import settings

_RATTLE: Notes = [(0, 0.03, 520), (0.09, 0.03, 440), (0.17, 0.03, 580), (0.26, 0.05, 350)]
_BUST: Notes = [(0.3, 0.14, 220), (0.44, 0.28, 156)]
_BANK: Notes = [(0, 0.08, 784), (0.08, 0.2, 1175)]
_WIN: Notes = [(0, 0.12, 523), (0.12, 0.12, 659), (0.24, 0.12, 784), (0.36, 0.4, 1047)]
_LOSS: Notes = [(0, 0.2, 392), (0.2, 0.2, 330), (0.4, 0.4, 262)]


class Sounds:
    def __init__(self, store: Store, play: Callable[[Notes], object]) -> None:
        self.is_on = settings.recall(store).get("sound") is True
        self._store, self._play = store, play

    def toggle(self) -> None:
        self.is_on = not self.is_on
        settings.remember(self._store, sound=self.is_on)
        if self.is_on:
            self._play(_BANK)

    def update(self, match: Match, step: Step | None) -> None:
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
