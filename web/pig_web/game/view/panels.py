"""A panel for each seat."""

from dataclasses import replace
from functools import cache
from typing import Any

from pig_core.game import Game
from pig_core.lookahead import after_holding, has_target
from pig_core.match import Match, Step
from pig_core.players import HUMAN
from pig_web.browser.dom import find
from pig_web.game.words import common
from pig_web.game.words import labels as words
from pig_web.language import tr

_TEXTS = "name", "score", "current", "last-turn", "wins", "level"
_RISKY = 18  # a turn total that looks half as risky as any can
_FIRST_TWO = find(".player-0-panel"), find(".player-1-panel")  # before the second can be taken out


class _Panel:
    """It remembers what it shows, so that a move touches only what has changed."""

    def __init__(self, seat: int) -> None:
        self.element = _FIRST_TWO[seat] if seat < 2 else _copy_of_the_second(seat)
        self._parts = {part: self.element.querySelector(f"#{part}-{seat}") for part in _TEXTS}
        self._shown: dict[str, object] = {}

    def write(self, part: str, value: object, landing: str = "") -> None:
        """`data-was` is what the styles show in its place until the dice have landed."""
        was, element = self._shown.get(part), self._parts[part]
        if was != value:
            self._shown[part], element.textContent = value, str(value)
            again = landing and element.getAttribute("data-landing") == landing
            element.dataset.landing = str(1 - int(landing)) if again else landing
            element.dataset.was = value if was is None else was

    def mark(self, name: str, value: str) -> None:
        if self._shown.get(name) != value:
            self._shown[name] = value
            self.element.setAttribute(name, value)

    def flag(self, name: str, on: bool) -> None:
        if self._shown.get(f".{name}") != on:
            self._shown[f".{name}"] = on
            self.element.classList.toggle(name, on)


panel = cache(_Panel)


def _copy_of_the_second(seat: int) -> Any:
    copy = _FIRST_TWO[1].cloneNode(True)
    copy.classList.replace("player-1-panel", f"player-{seat}-panel")
    copy.dataset.player = seat
    copy.setAttribute("aria-labelledby", f"name-{seat}")
    for part in _TEXTS:
        copy.querySelector(f"#{part}-1").id = f"{part}-{seat}"
    copy.querySelector(".level").textContent = ""
    return copy


def set_seats(count: int) -> None:
    if find(".seats").childElementCount != count:
        find(".seats").replaceChildren(*(panel(seat).element for seat in range(count)))
    find(".table").classList.toggle("crowd", count > 2)
    find(".table").classList.toggle("alone", count == 1)
    find(".table").style.setProperty("--seats", count)


def draw_panels(match: Match, landing: str) -> None:
    game, wins = match.game, match.wins
    digits = max(3, len(str(max(game.scores))))
    held = after_holding(replace(game, must_roll=False)) if game.turn_total else None
    full = _full_bar(game, held or game)
    longest_name = max(len(common.bare_name(match.seats, seat)) for seat in range(len(wins)))
    for seat, score in enumerate(game.scores):
        won, shown = game.winner == seat and match.can_be_won, panel(seat)
        active = game.player == seat and game.winner is None
        current = game.turn_total if active else 0
        if_held = held.scores[seat] if active and held else score
        name = tr("Winner!") if won else common.bare_name(match.seats, seat)
        letters = len(name) + (0 if match.seats[seat].player == HUMAN else 5)  # room for a face
        last = None if active and game.previous else match.latest_to_affect(seat)
        shown.flag("active", active)
        shown.flag("winner", won)
        shown.flag("long-name", longest_name > 10)
        shown.flag("tallied", any(wins) and not (match.is_alone or match.daily))
        shown.flag("unlucky", last is not None and _went_badly(last, seat))
        shown.flag("beaten", game.winner not in (None, seat))
        shown.mark("data-face", match.seats[seat].player)
        shown.mark("aria-current", "true" if active else "false")
        shown.mark(
            "style",
            f"--banked:{min(score, full) / full:.3f};"
            f"--at-stake:{min(if_held, full) / full:.3f};"
            f"--digits:{digits};--box:{max(3, len(str(current)))};--letters:{letters};"
            f"--risk:{current**2 / (current**2 + _RISKY**2):.2f}",
        )
        note = words.last_turn(last, seat) if last else ""
        if won:
            note = common.name(match.seats, seat)
        for part, value in zip(_TEXTS, (name, score, current, note, wins[seat]), strict=False):
            shown.write(part, value, landing)


def _went_badly(step: Step, seat: int) -> bool:
    return step.is_losing_roll if step.before.player == seat else step.gain(seat) < 0


def _full_bar(game: Game, held: Game) -> int:
    """The score that fills a progress bar. With an ending, that is whatever leads."""
    if not game.variant.ending:
        return game.target
    return max(game.target if has_target(game.variant) else 1, *game.scores, *held.scores)
