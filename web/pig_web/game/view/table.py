"""Draw a match. Players' and editors' text only ever goes in as text."""

from functools import lru_cache

from pyscript import document, window

from pig_core.lookahead import has_target
from pig_core.match import Match, NewTarget, Step, Throw
from pig_core.players import HUMAN
from pig_web.browser import sheets
from pig_web.browser.dom import element, fill, find, set_enabled, set_text
from pig_web.challenge import words as links
from pig_web.game.view import panels
from pig_web.game.view.dice import draw_dice
from pig_web.game.view.rounds import draw_rounds
from pig_web.game.words import common, endings
from pig_web.game.words import labels as words
from pig_web.language import joined, tr

_CONFETTI = "".join(
    f'<i style="--x:{piece * 37 % 100}%;--delay:{piece * 13 % 20 / 14:.2f}s"></i>'
    for piece in range(60)
)


def draw(match: Match, step: Step | None) -> None:
    """`step` is the move just made, or None for a match that has just been brought out."""
    game = match.game
    over = game.winner is not None
    # The styles hold a throw's result back while the dice fall. A change of value restarts that.
    landing = str(match.throws % 2) if step and isinstance(step.move, Throw) else ""
    for part in "#status", "#stake", "#coach":
        find(part).dataset.landing = landing
    if not step or step.ends_turn:
        find(".table").classList.toggle("thrown", bool(landing))
        for part in ".btn-roll", ".effects", "#status":
            find(part).dataset.player = game.winner if over else game.player
    if not step:
        panels.set_seats(len(match.seats))
        set_text("#variant-title", tr(game.variant.title))
    panels.draw_panels(match, landing)
    if not step or step.ends_turn or isinstance(step.move, NewTarget):
        _draw_goal(match)
    if document.activeElement != find(".final-score"):
        find(".final-score").value = game.target
    if not (step and isinstance(step.move, NewTarget)):
        draw_dice(match, step)
    draw_rounds(match, step)
    _label_the_moves(match)
    if over or not step:
        _draw_result(match, step)


def _draw_goal(match: Match) -> None:
    game = match.game
    before, _, after = endings.goal(game).partition("{number}")
    set_text("#goal-before", before)
    set_text("#goal-after", after)
    set_text(".winning-score-panel", game.target)
    set_text("#round", game.round)
    find(".winning-score-panel").hidden = not has_target(game.variant)
    find("#round").hidden = has_target(game.variant)
    set_text("#last-turn", endings.above_the_table(match))


def _label_the_moves(match: Match) -> None:
    game = match.game
    if match.computers_turn:
        roller = tr("tap to hurry")
    elif match.is_for_a_class:
        roller = ""
    else:
        roller = common.name(match.seats, game.player)
    set_text("#roller", roller)
    set_text("#stake", words.what_holding_does(match))


def _draw_result(match: Match, step: Step | None) -> None:
    winner = match.game.winner
    over = winner is not None
    was_in_result = find("#result").matches(":focus-within")
    document.body.classList.toggle("won", over)
    variant = match.game.variant
    can_move = variant.movable_target and has_target(variant) and not match.daily
    find("#mover").hidden = over or not can_move
    find("#result").hidden = not over
    find(".btn-review").hidden = not match.moves
    find("#verdict").hidden = len(match.seats) != 2
    set_text("#challenge", links.challenge(match))
    is_a_win = step and match.can_be_won and not match.computer_beat_a_person
    find(".effects").innerHTML = _CONFETTI if is_a_win else ""
    if document.querySelector("dialog[open]"):
        return
    if step and match.seats[step.before.player].player != HUMAN:
        find("#result").focus(preventScroll=True)  # the next key was meant for something else
    elif over or was_in_result:
        focus_main_button()


def focus_main_button() -> None:
    main = (
        find(".btn-roll") if find("#result").hidden else find("#result").querySelector(".primary")
    )
    main.focus(preventScroll=True)


def allow(moves: set[str]) -> None:
    for move in "roll", "hold":
        set_enabled(f".btn-{move}", move in moves)
    _allow_the_result("rematch" in moves)


@lru_cache(maxsize=1)  # most moves change nothing here
def _allow_the_result(allowed: bool) -> None:
    for button in find("#result").querySelectorAll("button"):
        button.setAttribute("aria-disabled", "false" if allowed else "true")


def offer_next(label: str, else_share: bool) -> None:
    """With a label, that is the one main button. Otherwise Share is, or Rematch."""
    set_text(".btn-next", label)
    find(".btn-next").hidden = not label
    if label:
        main = find(".btn-next")
    elif else_share and find(".btn-share"):  # a fork may have none
        main = find(".btn-share")
    else:
        main = find(".btn-rematch")
    was = find("#result").querySelector(".primary")
    if main != was:
        had_focus = was == document.activeElement
        was.classList.remove("primary")
        main.classList.add("primary")
        if had_focus:
            focus_main_button()


def show_verdict(verdict: str) -> None:
    set_text("#verdict", verdict)


def announce_turn(match: Match, step: Step) -> None:
    """The banner outlasts the next few taps, so that someone rolling fast sees the turn pass."""
    find(".effects").replaceChildren(element("b", words.banner(match)))
    if step.is_losing_roll:
        _buzz()


def is_in_sight() -> bool:
    return not (document.hidden or document.querySelector("dialog[open]"))


def say(message: str, call: str = "", aside: str = "") -> None:
    """Write the status line. A rule's own `call` stands out before it, and an `aside` is small."""
    status = find("#status")
    before = [element("mark", call), " "] if call else []
    after = [" ", element("small", aside)] if aside else []
    if status.textContent == joined(call, message, aside):  # screen readers skip a repeat
        message += "\N{NO-BREAK SPACE}"
    status.replaceChildren(*before, message, *after)
    if not find("#result").hidden:  # it is then the headline, as large as fits
        status.style.setProperty("--letters", len(message) + len(aside) // 5)


def show_record(latest: str, everyone: list[str]) -> None:
    set_text("#record", latest)
    fill("#records ul", [element("li", line) for line in everyone])
    find("#records").hidden = not everyone
    fill("#prompt-record", [element("li", line) for line in everyone[-3:]])


def show_rules(match: Match) -> None:
    set_text("#rules-title", tr(match.game.variant.title))
    set_text("#rules-now", endings.rules(match.game))
    find("#rules-hold").hidden = match.game.variant.on_hold is not None
    sheets.show("#rules")


def _buzz() -> None:
    navigator = window.navigator
    calm = window.matchMedia("(prefers-reduced-motion: reduce)").matches
    touched = hasattr(navigator, "userActivation") and navigator.userActivation.isActive
    if touched and hasattr(navigator, "vibrate") and not calm:
        navigator.vibrate(80)
