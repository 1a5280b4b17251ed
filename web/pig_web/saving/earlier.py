"""Earlier games: saves that were replaced, or could not be continued. Each is kept as it was."""

from pig_web.ports import Clock, Store
from pig_web.saving import keys
from pig_web.saving.format import Contents, Save, read

KEPT = 12


class EarlierGames:
    def __init__(self, store: Store, clock: Clock) -> None:
        self._store, self._clock = store, clock

    def saves(self) -> dict[int, Save]:
        """By the time at which each was put here, in milliseconds, and the latest first."""
        ends = (
            key.removeprefix(keys.EARLIER_GAME)
            for key in self._store.keys()
            if key.startswith(keys.EARLIER_GAME)
        )
        times = sorted((int(end) for end in ends if end.isdecimal()), reverse=True)
        return {time: read(self._store.get(f"{keys.EARLIER_GAME}{time}") or "") for time in times}

    def keep(self, save: Save) -> bool:
        """False if there is no room. Of two copies of a game, only the later one stays."""
        saves = self.saves()
        if any(other.continues(save) for other in saves.values()):
            return True
        time = max(int(self._clock.now() * 1000), max(saves, default=0) + 1)
        if not self._store.put(f"{keys.EARLIER_GAME}{time}", save.text):
            return False
        for time, other in saves.items():
            if save.continues(other):
                self._remove(time)
        return True

    def trim(self, current: Save | None) -> None:
        """Drop older copies of the current game, and then whatever is over the limit."""
        unfinished, finished = [], []
        for time, save in self.saves().items():
            if current and current.continues(save):
                self._remove(time)
            elif save.contents and (save.contents.over or not _has_begun(save.contents)):
                finished.append(time)
            else:
                unfinished.append(time)
        # Finished games make way before unfinished ones, and old before new.
        # While nothing has happened in the current game, Undo may yet take one back out.
        limit = KEPT + 1 if current and not current.is_worth_keeping else KEPT
        for time in [*unfinished, *finished][limit:]:
            self._remove(time)

    def _remove(self, time: int) -> None:
        self._store.put(f"{keys.EARLIER_GAME}{time}", None)


def _has_begun(game: Contents) -> bool:
    """A rematch with no move yet is kept only for its tally."""
    return bool(game.moves or game.forgotten or any(game.now["scores"]))
