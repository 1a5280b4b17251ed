"""Draw a panel for each seat, with its name, its score and its current box."""

from dataclasses import replace
from functools import cache
from typing import Any

from pig_core.game import MAX_PLAYERS, Game
from pig_core.lookahead import after_holding, has_target
from pig_core.match import Step
from pig_core.players import HUMAN
from pig_web.browser.dom import find
from pig_web.game.scene import Scene
from pig_web.game.words import common, labels
from pig_web.language import tr

_RISKY = 18  # a turn total that looks half as risky as any can

# index.html has two panels, and any others are copies of the second as it is before a game.
_FIRST_TWO = find(".player-0-panel"), find(".player-1-panel")
_SPARE = _FIRST_TWO[1].cloneNode(True)


class _Panel:
    """One seat's panel. It remembers what it shows, so that a move touches only what changed."""

    def __init__(self, seat: int) -> None:
        self.element = _FIRST_TWO[seat] if seat < 2 else _copy_of_the_second(seat)
        self._seat = seat
        self._parts: dict[str, Any] = {}
        self._shown: dict[str, object] = {}

    def write(self, part: str, value: object, landing: str = "") -> None:
        """Set the text of a part, such as "score" for the element #score-0.

        `landing` is for a part with class="late", which keeps its old text while the dice fall. It
        is "0" and "1" by turns for a roll, since a change restarts the animation, and else empty.
        """
        was = self._shown.get(part)
        if was == value:
            return
        if part not in self._parts:
            self._parts[part] = self.element.querySelector(f"#{part}-{self._seat}")
        if not (element := self._parts[part]):
            raise LookupError(f"a panel has no element #{part}-{self._seat}")
        self._shown[part], element.textContent = value, str(value)
        # Until the dice have landed, the styles show `data-was` in place of the text.
        again = landing and element.getAttribute("data-landing") == landing
        element.dataset.landing = str(1 - int(landing)) if again else landing
        element.dataset.was = value if was is None else was

    def set_attribute(self, name: str, value: str) -> None:
        if self._shown.get(f"[{name}]") != value:
            self._shown[f"[{name}]"] = value
            self.element.setAttribute(name, value)

    def set_class(self, name: str, on: bool) -> None:
        if self._shown.get(f".{name}") != on:
            self._shown[f".{name}"] = on
            self.element.classList.toggle(name, on)


_panel = cache(_Panel)  # so that each seat's is made once


def draw_panels(scene: Scene, landing: str) -> None:
    match, game, wins = scene.match, scene.game, scene.match.wins
    held = after_holding(replace(game, must_roll=False)) if game.turn_total else None
    full_bar = _full_bar(game, held or game)
    digits = max(3, len(str(max(game.scores))))
    longest_name = max(len(common.bare_name(match.seats, seat)) for seat in range(len(wins)))
    for seat, score in enumerate(game.scores):
        panel = _panel(seat)
        has_won = game.winner == seat and match.can_be_won
        is_active = game.player == seat and not match.is_over
        name = tr("Winner!") if has_won else common.bare_name(match.seats, seat)
        current = game.turn_total if is_active else 0
        last = None if is_active and game.previous else match.latest_to_affect(seat)
        if has_won:
            note = common.name(match.seats, seat)
        else:
            note = labels.last_turn(last, seat) if last else ""

        panel.write("name", name, landing)
        panel.write("score", score, landing)
        panel.write("current", current, landing)
        panel.write("last-turn", note, landing)
        panel.write("wins", wins[seat], landing)

        panel.set_class("active", is_active)
        panel.set_class("winner", has_won)
        panel.set_class("beaten", game.winner not in (None, seat))
        panel.set_class("unlucky", last is not None and _went_badly(last, seat))
        panel.set_class("tallied", any(wins) and not (match.is_alone or scene.is_fixed))
        panel.set_class("long-name", longest_name > 10)
        panel.set_attribute("data-face", match.seats[seat].player)
        panel.set_attribute("aria-current", "true" if is_active else "false")

        # seats.css sizes the bar and the texts by these.
        if_held = held.scores[seat] if is_active and held else score
        letters = len(name) + (0 if match.seats[seat].player == HUMAN else 5)  # room for a face
        panel.set_attribute(
            "style",
            f"--banked:{min(score, full_bar) / full_bar:.3f};"
            f"--at-stake:{min(if_held, full_bar) / full_bar:.3f};"
            f"--digits:{digits};--box:{max(3, len(str(current)))};--letters:{letters};"
            f"--risk:{current**2 / (current**2 + _RISKY**2):.2f}",
        )


def write_in_each(part: str, texts: list[str]) -> None:
    """Set one part of every panel. A seat that has no text here gets none."""
    for seat in range(MAX_PLAYERS):
        _panel(seat).write(part, texts[seat] if seat < len(texts) else "")


def set_seats(count: int) -> None:
    """Put this many panels on the table."""
    if find(".seats").childElementCount != count:
        find(".seats").replaceChildren(*(_panel(seat).element for seat in range(count)))
    find(".table").classList.toggle("crowd", count > 2)
    find(".table").classList.toggle("alone", count == 1)
    find(".table").style.setProperty("--seats", count)


def _copy_of_the_second(seat: int) -> Any:
    copy = _SPARE.cloneNode(True)
    copy.classList.replace("player-1-panel", f"player-{seat}-panel")
    copy.dataset.player = seat
    copy.setAttribute("aria-labelledby", f"name-{seat}")
    for part in copy.querySelectorAll("[id$='-1']"):
        part.id = f"{part.id.removesuffix('1')}{seat}"
    return copy


def _went_badly(step: Step, seat: int) -> bool:
    return step.is_losing_roll if step.before.player == seat else step.gain(seat) < 0


def _full_bar(game: Game, held: Game) -> int:
    """Return the score that fills a progress bar. With an ending, that is whatever leads."""
    if not game.variant.ending:
        return game.target
    return max(game.target if has_target(game.variant) else 1, *game.scores, *held.scores)
