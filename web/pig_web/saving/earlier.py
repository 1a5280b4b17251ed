"""Earlier games: saves that were replaced, or could not be continued. Each is kept as it was."""

from pig_web.ports import Clock, Earlier, Store
from pig_web.saving.format import summarise

KEPT = 12
_PREFIX = "set-aside:"


class Shelf:
    def __init__(self, store: Store, clock: Clock) -> None:
        self._store, self._clock = store, clock

    def entries(self) -> list[Earlier]:
        """The latest first."""
        keys = [key for key in self._store.keys() if key.startswith(_PREFIX)]
        keys.sort(key=lambda key: (len(key), key), reverse=True)
        return [Earlier(key, summarise(self._store.get(key) or "")) for key in keys]

    def put(self, text: str) -> str | None:
        """Return its key, or None if there is no room. It takes the place of its older copies."""
        entries, game = self.entries(), summarise(text).id
        times = [entry.key.removeprefix(_PREFIX)[:18] for entry in entries]
        latest = max((int(time) for time in times if time.isdecimal()), default=0)
        key = f"{_PREFIX}{max(int(self._clock.now() * 1000), latest + 1)}"
        if not self._store.put(key, text):
            return None
        copies = [entry for entry in entries if game and entry.game.id == game]
        # Finished games make way before unfinished ones, and old before new.
        others = sorted((e for e in entries if e not in copies), key=lambda entry: entry.game.over)
        for entry in copies + others[KEPT - 1 :]:
            self._store.put(entry.key, None)
        return key
