"""The card of a game of rounds, as rows. The first is the heading."""

from pig_core.match import EndedTurn, Match
from pig_core.rules import WIPE
from pig_web.words.common import name


def card(match: Match) -> list[list[str]]:
    if match.is_for_a_class:
        return [["Round", "Pots", "Last standing"], *map(_for_a_class, match.ended_turns)]
    seats = range(len(match.seats))
    rounds: dict[int, dict[int, str]] = {}
    for step, _ in match.ended_turns:
        player = step.before.player
        rounds.setdefault(step.before.round, {})[player] = _points(step.gain(player))
    rows = [[str(number), *(own.get(n, "") for n in seats)] for number, own in rounds.items()]
    return [["Round", *(name(match.seats, seat) for seat in seats)], *rows]


def _for_a_class(turn: EndedTurn) -> list[str]:
    scored = _points(turn.end.gain(0))
    if turn.end.outcome == WIPE:
        scored = f"{scored} (wipe)"
    return [str(turn.end.before.round), ", ".join(map(str, turn.totals)) or "none", scored]


def _points(gain: int) -> str:
    return str(gain) if gain >= 0 else f"−{-gain}"
