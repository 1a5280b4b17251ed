"""Draw what depends on the solver: the coach, and how well the computer is playing."""

from pig_core import Game
from pig_core.players import PERFECT
from pig_web.dom import find, set_text
from pig_web.match import Match
from pig_web.oracle import Advisor, Oracle
from pig_web.words import percent


def draw(match: Match, oracle: Oracle, coach: bool, playing: bool) -> None:
    """`playing` is whether a game is in progress. Nothing is solved until something needs it."""
    game = match.game
    perfect = match.opponent == PERFECT
    advisor = None
    if playing and (coach or perfect):
        advisor = oracle.advisor(game)
    elif playing:
        oracle.rest()

    level = match.opponent if match.has_computer and playing else ""
    if perfect and playing and not (advisor and advisor.exact):
        level = "approximate" if advisor else f"solving {oracle.percent}%"
    set_text("#level", level)

    find(".btn-coach").setAttribute("aria-pressed", "true" if coach else "false")
    find("#coach").hidden = not coach
    roll = hold = better = ""
    if coach and playing and not advisor:
        roll = f"Solving this game: {oracle.percent}%"
    elif coach and advisor and not match.computers_turn:
        roll, hold, better = _coaching(advisor, game)
    for move, text in ("roll", roll), ("hold", hold):
        set_text(f"#coach-{move}", "✓ " * (move == better) + text)
        find(f"#coach-{move}").classList.toggle("better", move == better)


def _coaching(advisor: Advisor, game: Game) -> tuple[str, str, str]:
    try:
        chances = advisor.chances(game)
    except Exception:  # past the target the rule meets cases that solving never asked about
        return "No advice here", "", ""
    return (
        f"Roll: {percent(chances.roll, advisor.exact)} to win",
        "" if chances.hold is None else f"Hold: {percent(chances.hold, advisor.exact)}",
        "roll" if chances.says_roll(game) else "hold",
    )
