"""Draw a match. Players' and editors' text only ever goes in through textContent."""

from pyscript import document, window

from pig_core.match import Hold, Match, NewTarget, Step, Throw
from pig_core.players import only_move
from pig_web import words
from pig_web.ports import Advice
from pig_web.view.dom import find, set_enabled, set_text

_CONFETTI = "".join(
    f'<i style="--x:{piece * 37 % 100}%;--delay:{piece * 13 % 20 / 14:.2f}s"></i>'
    for piece in range(60)
)


def draw(match: Match, can_move: bool, step: Step | None) -> None:
    """`step` is the move just made, or None for a match that has just been brought out."""
    game = match.game
    over = game.winner is not None
    for player in 0, 1:
        _draw_panel(match, player)
    document.body.dataset.player = game.player
    document.body.classList.toggle("won", over)
    set_text("#variant-title", game.variant.title)
    set_text(".winning-score-panel", game.target)
    field = find(".final-score")
    find("#mover").hidden = over or not game.variant.movable_target
    if document.activeElement != field:
        field.value = game.target
    find(".btn-review").hidden = not (over and match.moves)
    set_enabled(".btn-roll", can_move)
    set_enabled(".btn-hold", can_move and not game.must_roll)
    set_text("#roller", "game over" if over else words.name(match, game.player))
    set_text("#stake", "game over" if over else _stake(match))
    if not (step and isinstance(step.move, NewTarget)):
        _draw_dice(match)
    if over or not step:
        find(".effects").innerHTML = _CONFETTI if step else ""


def _draw_dice(match: Match) -> None:
    """New elements, so that the same face twice still tumbles."""
    game = match.game
    lost = bool(game.dice) and not game.turn_total
    thrower = 1 - game.player if lost else game.player
    pips = game.variant.sides <= 6
    tray = find(".tray")
    tray.classList.toggle("lost", lost)
    tray.innerHTML = "".join(
        f'<div class="dice{" pips" * pips}" data-value="{face}" role="img"'
        f' aria-label="Die showing {face}{", a losing roll" * lost}"'
        f' style="--from:{2 * thrower - 1};--tilt:{(match.throws * 7 + die * 11) % 19 - 9}deg">'
        f"{'' if pips else face}</div>"
        for die, face in enumerate(game.dice)
    )


def announce_turn(match: Match, step: Step) -> None:
    """The banner outlasts the next few taps, so that someone rolling fast sees the turn pass."""
    banner = document.createElement("b")
    banner.textContent = words.whose_turn(match).rstrip(".")
    find(".effects").replaceChildren(banner)
    if isinstance(step.move, Throw):
        _buzz()


def advise(advice: Advice) -> None:
    set_text("#level", advice.level)
    find(".btn-coach").setAttribute("aria-pressed", "true" if advice.coach else "false")
    find("#coach").hidden = not advice.coach
    for move, text in ("roll", advice.roll), ("hold", advice.hold):
        set_text(f"#coach-{move}", "✓ " * (move == advice.better) + text)
        find(f"#coach-{move}").classList.toggle("better", move == advice.better)


def is_watched() -> bool:
    return not (document.hidden or document.querySelector("dialog[open]"))


def say(message: str) -> None:
    """Screen readers skip a live region whose text is unchanged, so a repeat gets a space."""
    status = find("#status")
    status.textContent = message + "\N{NO-BREAK SPACE}" * (status.textContent == message)


def show_rules(match: Match) -> None:
    variant = match.game.variant
    set_text("#rules-title", variant.title)
    set_text("#rules-now", f"{variant.help} First to {match.game.target} wins.")
    find("#rules").showModal()


def _draw_panel(match: Match, player: int) -> None:
    game = match.game
    won = game.winner == player
    active = game.player == player and not won
    score = game.scores[player]
    current = game.turn_total if active else 0
    panel = find(f".player-{player}-panel")
    panel.classList.toggle("active", active)
    panel.classList.toggle("winner", won)
    panel.setAttribute("aria-current", "true" if active else "false")
    panel.style.cssText = (
        f"--banked:{min(score, game.target) / game.target:.3f};"
        f"--at-stake:{min(score + current, game.target) / game.target:.3f};"
        f"--digits:{max(3, len(str(max(game.scores))))}"
    )
    set_text(f"#name-{player}", "Winner!" if won else words.name(match, player))
    set_text(f"#score-{player}", score)
    set_text(f"#current-{player}", current)
    last = None if game.player == player else match.last_turns[player]
    note = words.last_turn(last) if last else ""
    set_text(f"#last-turn-{player}", words.name(match, player) if won else note)
    find(f"#last-turn-{player}").classList.toggle(
        "lost", bool(last and not isinstance(last.move, Hold))
    )


def _stake(match: Match) -> str:
    game = match.game
    if (rolls := only_move(game)) is not None:
        return "must roll" if rolls else "and win!"
    return f"bank {game.turn_total}" if game.turn_total else "pass"


def _buzz() -> None:
    navigator = window.navigator
    calm = window.matchMedia("(prefers-reduced-motion: reduce)").matches
    touched = hasattr(navigator, "userActivation") and navigator.userActivation.isActive
    if touched and hasattr(navigator, "vibrate") and not calm:
        navigator.vibrate(80)
