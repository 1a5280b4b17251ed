"""Keep the solver right when a fork adds a field to `Game`.

The solver tells games apart only by the fields that `Game` came with. So its figures are right as
long as an added field has no effect on play, as with a count of busts. To be sure of that, it gives
the engine a `_Hidden` in place of each whole number in such a field. The engine can go on counting
with that, but if it tries to decide anything by it, the solver refuses the game. A value of any
other kind can't be hidden, so it must never change.
"""

from collections.abc import Hashable
from dataclasses import replace
from typing import Any, NoReturn

from pig_core.game import Game
from pig_core.odds.limits import Unsolvable

_KNOWN = {"variant", "target", "scores", "player", "first", "round", "has_ended"}
_KNOWN |= {"turn_total", "dice", "must_roll", "rolls", "memory", "next_dice"}


class _Hidden:
    """A number that the solver does not know. The result of any sum with it is not known either."""

    def __init__(self, field: str) -> None:
        self.field = field

    def _stay_hidden(self, _other: object = None) -> "_Hidden":
        return self

    def refuse(self, *_: object) -> NoReturn:
        raise Unsolvable(f"game.py looks at Game.{self.field}, which the solver can't follow")

    __add__ = __sub__ = __mul__ = __truediv__ = __floordiv__ = __mod__ = __pow__ = _stay_hidden
    __radd__ = __rsub__ = __rmul__ = __rtruediv__ = __rfloordiv__ = __rmod__ = _stay_hidden
    __rpow__ = __neg__ = __abs__ = __and__ = __or__ = __xor__ = _stay_hidden
    __eq__ = __lt__ = __le__ = __gt__ = __ge__ = __bool__ = __hash__ = refuse
    __index__ = __str__ = __getattr__ = refuse


def added_fields(game: Game) -> dict[str, Any]:
    """Return the fields that a fork has added to `Game`, by name."""
    return {name: value for name, value in vars(game).items() if name not in _KNOWN}


def hide_added_fields(game: Game) -> Game:
    """Return the game with a `_Hidden` for each whole number in the fields that a fork added."""
    return replace(game, **{name: _hide(name, value) for name, value in added_fields(game).items()})


def require_harmless_move(before: Game, after: Game) -> None:
    """Raise Unsolvable if a move put a hidden number in a known field, or changed a constant."""
    for name, value in vars(after).items():
        if name in _KNOWN and type(value) is _Hidden:
            value.refuse()
        if name not in _KNOWN and not _is_alike(getattr(before, name), value):
            raise Unsolvable(f"game.py changes Game.{name}, which the solver can't follow")


def _hide(name: str, value: Any) -> Any:
    if type(value) is tuple:  # such as a count for each seat
        return tuple(_hide(name, each) for each in value)
    return _Hidden(name) if type(value) is int else value


def _is_alike(before: Any, after: Any) -> bool:
    """Return whether two values of an added field differ only where the first is hidden."""
    if type(before) is _Hidden:
        return after is not None  # `is None` is a test that a _Hidden could not notice
    if type(before) is type(after) is tuple:
        return len(before) == len(after) and all(map(_is_alike, before, after))
    return isinstance(after, Hashable) and after == before  # a list may have changed in place
