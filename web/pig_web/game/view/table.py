"""Draw a scene on the page. What players have typed only ever goes in as text, never as HTML."""

import json
from collections.abc import Callable

from pyscript import document, window

from pig_core.match import Match, NewTarget, Seat, Step, Throw
from pig_core.players import HUMAN
from pig_web.browser import sheets
from pig_web.browser.dom import element, fill_table, find, set_enabled, set_text
from pig_web.game.notices import Notice
from pig_web.game.prompt import Answer
from pig_web.game.scene import Scene
from pig_web.game.view import moves, notice, panels
from pig_web.game.view.dice import draw_dice
from pig_web.game.words import labels
from pig_web.language import joined

_CONFETTI = "".join(
    f'<i style="--x:{piece * 37 % 100}%;--delay:{piece * 13 % 20 / 14:.2f}s"></i>'
    for piece in range(60)
)


class View:
    """All that the game's logic can do to the page. Tests pass a fake in its place."""

    def __init__(self) -> None:
        # A call into JavaScript is slow, so these remember what is showing, to skip what is right.
        self._written: Scene | None = None
        self._allowed: set[str] | None = None
        self._like_roll = list(document.querySelectorAll(".moves button:not(.btn-hold)"))

    def write(self, scene: Scene) -> None:
        """Show a scene's texts. A text that the last scene had, and this one lacks, is emptied."""
        last, self._written = self._written or Scene(scene.match), scene
        for selector, hidden in scene.hidden.items():
            if hidden != last.hidden.get(selector):
                find(selector).hidden = hidden
        for selector in scene.texts | last.texts:
            if scene.texts.get(selector) != last.texts.get(selector):
                find(selector).textContent = str(scene.texts.get(selector, ""))
        for part in scene.seat_texts | last.seat_texts:
            if scene.seat_texts.get(part) != last.seat_texts.get(part):
                panels.write_in_each(part, scene.seat_texts.get(part, []))
        moves.draw(scene)
        if scene.card != last.card:
            _draw_card(scene.card)
        if scene.main_button != last.main_button:
            _make_it_the_main_button(scene.main_button)

    def draw_table(self, scene: Scene) -> None:
        """Draw the panels and the dice, and after a win the result."""
        match, game, step = scene.match, scene.game, scene.step
        # The styles hold a roll's result back while the dice fall. A change of value restarts that.
        landing = str(match.throws % 2) if step and isinstance(step.move, Throw) else ""
        for selector in "#status", "#stake", "#coach":
            find(selector).dataset.landing = landing
        if not step or step.ends_turn:
            find(".table").classList.toggle("thrown", bool(landing))
            for selector in ".btn-roll", ".effects", "#status":  # they take the player's colour
                find(selector).dataset.player = game.player
        if not step:
            panels.set_seats(len(match.seats))
        panels.draw_panels(scene, landing)
        if document.activeElement != find(".final-score"):
            find(".final-score").value = game.target
        if not (step and isinstance(step.move, NewTarget)):
            draw_dice(match, step)
        if match.is_over or not step:
            _draw_result(match, step)

    def say(self, message: str, call: str = "", aside: str = "") -> None:
        """Write the status line. A rule's own `call` stands out first, and an `aside` is small."""
        status = find("#status")
        before = [element("mark", call), " "] if call else []
        after = [" ", element("small", aside)] if aside else []
        if status.textContent == joined(call, message, aside):  # screen readers skip a repeat
            message += "\N{NO-BREAK SPACE}"
        status.replaceChildren(*before, message, *after)
        if not find("#result").hidden:  # it is then the headline, as large as fits
            status.style.setProperty("--letters", len(message) + len(aside) // 5)

    def allow(self, kinds: set[str]) -> None:
        """Enable these of "roll", "hold", "button" and "rematch", and disable the rest."""
        last, self._allowed = self._allowed, kinds
        moves.allow(choice_of_dice="roll" in kinds, buttons="button" in kinds)
        if kinds != last:
            for button in self._like_roll:
                button.setAttribute("aria-disabled", "false" if "roll" in kinds else "true")
            set_enabled(".btn-hold", "hold" in kinds)
        if last is None or ("rematch" in kinds) != ("rematch" in last):
            for button in find("#result").querySelectorAll("button"):
                button.setAttribute("aria-disabled", "false" if "rematch" in kinds else "true")

    def announce_turn(self, match: Match, step: Step) -> None:
        """Show a banner, so that someone who is rolling fast sees the turn pass."""
        find(".effects").replaceChildren(element("b", labels.banner(match)))
        if step.is_losing_roll:
            _buzz()

    def is_in_sight(self) -> bool:
        """Tell whether the table can be seen, with no dialog in front of it."""
        return not (document.hidden or document.querySelector("dialog[open]"))

    def draw_notices(self, notices: list[Notice]) -> None:
        notice.draw(notices)

    def confirm(self, question: str, label: str, action: Callable[[], object]) -> None:
        sheets.confirm(question, label, action)

    # The rest is the prompt, whose fields are run by js/prompt.js.

    def ask(self, form: Answer, with_link: bool, over_a_game: bool) -> None:
        """Open the prompt with these fields. One that is open already keeps what was typed."""
        if over_a_game and not self.is_asking():
            sheets.let_back_close_it()
        window.pig.ask(window.JSON.parse(json.dumps(form._asdict())), with_link)

    def is_asking(self) -> bool:
        return bool(find("#prompt").open)

    def close_prompt(self) -> None:
        if self.is_asking():
            window.pig.closePrompt()

    def warn_in_prompt(self, warning: str) -> None:
        set_text("#prompt-note", warning)

    def read_answer(self) -> Answer:
        form = window.pig.readPrompt().to_py()
        form["seats"] = tuple(Seat(*seat) for seat in form["seats"])
        form["ticked"] = tuple(form["ticked"])
        return Answer(**form)


def focus_main_button() -> None:
    """Put the keyboard's focus on Roll, or after a win on the main button under the result."""
    result = find("#result")
    button = find(".btn-roll") if result.hidden else result.querySelector(".primary")
    button.focus(preventScroll=True)


def _make_it_the_main_button(selector: str) -> None:
    old = find("#result").querySelector(".primary")
    had_focus = old == document.activeElement
    old.classList.remove("primary")
    find(selector).classList.add("primary")
    if had_focus:
        focus_main_button()


def _draw_result(match: Match, step: Step | None) -> None:
    was_over = not find("#result").hidden  # its buttons are going, and one may have the focus
    document.body.classList.toggle("won", match.is_over)
    find("#result").hidden = not match.is_over
    is_a_win = step and match.can_be_won and not match.computer_beat_a_person
    find(".effects").innerHTML = _CONFETTI if is_a_win else ""
    if document.querySelector("dialog[open]"):
        return
    if step and match.seats[step.before.player].player != HUMAN:
        find("#result").focus(preventScroll=True)  # the next key was meant for something else
    elif match.is_over or was_over:
        focus_main_button()


def _draw_card(rows: list[list[str]]) -> None:
    fill_table("#card", rows)
    find("#card").style.setProperty("--lines", sum(1 + len(row[1]) // 30 for row in rows))
    find("#card-frame").scrollTop = find("#card").offsetHeight


def _buzz() -> None:
    navigator = window.navigator
    calm = window.matchMedia("(prefers-reduced-motion: reduce)").matches
    touched = hasattr(navigator, "userActivation") and navigator.userActivation.isActive
    if touched and hasattr(navigator, "vibrate") and not calm:
        navigator.vibrate(80)
