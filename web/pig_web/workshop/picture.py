"""When a player holds, at each pair of scores: as pixels, and as a table."""

from itertools import product
from typing import NamedTuple

from pig_core.solver.step3_fill.layout import Phases
from pig_core.solver.step4_answer.sides import Played, Side, Start
from pig_core.work import Work

Colour = tuple[int, int, int]

_WIN: Colour = 255, 217, 106
_EARLY, _LATE = (208, 236, 240), (16, 42, 84)
_SOONER, _SAME, _LATER = (43, 95, 191), (244, 240, 238), (191, 42, 48)
_FAR = 15  # points of difference at which a colour is at its strongest


class Picture(NamedTuple):
    size: int  # 0 if there is only a caption
    pixels: bytes  # red, green, blue and alpha. My score runs rightward, and theirs upward.
    caption: str
    key: list[tuple[Colour, str]]
    rows: list[list[str]]


class Holds(NamedTuple):
    size: int
    turns: list[Played]  # by my score, and then by theirs
    which: str  # says which turn of the game they are, if that matters

    @property
    def never(self) -> bool:
        """Whether it rolls until it can win, at every pair of scores."""
        return all(turn.only_to_win for turn in self.turns)


def holds_of(side: Side) -> Work[Holds]:
    size, (phase, which) = side.phases.target, _turn_to_show(side.phases)
    turns = []
    for mine, theirs in product(range(size), repeat=2):
        start = Start(phase, mine, theirs)
        turns.append(side.played.get(start) or (yield from side.play(start)))
        yield len(turns) / size**2
    return Holds(size, turns, which)


def _turn_to_show(phases: Phases) -> tuple[int, str]:
    if phases.rounds:
        return 2 * (phases.rounds - 1), " This is for whoever starts, in the last round."
    return 0, " This is for whoever starts." if phases.count > 1 else ""


def of_perfect_play(holds: Holds) -> Picture:
    if holds.never:
        caption = "Perfect play never holds until it can win, so there is nothing to draw."
        return Picture(0, b"", caption, [], [])
    totals = {turn.holds_at for turn in holds.turns if not turn.only_to_win}
    least, most = min(totals), max(totals)
    shades = {each: _mix(_EARLY, _LATE, (each - least) / max(1, most - least)) for each in totals}
    colours = [_WIN if turn.only_to_win else shades[turn.holds_at] for turn in holds.turns]
    key = [(_EARLY, f"holds at {least}"), (_LATE, f"holds at {most}")]
    caption = "The lowest turn total at which perfect play holds." + holds.which
    if _WIN in colours:
        key.append((_WIN, "rolls until it wins"))
    return Picture(holds.size, _pixels(colours, holds.size), caption, key, _rows(holds))


def of_a_strategy(name: str, holds: Holds, perfect: Holds) -> Picture:
    pairs = zip(holds.turns, perfect.turns, strict=True)
    gaps = [own.holds_at - best.holds_at for own, best in pairs]
    shades = {
        gap: _mix(_SAME, _LATER if gap > 0 else _SOONER, min(1, abs(gap) / _FAR) ** 0.7)
        for gap in set(gaps)
    }
    sooner = sum(gap <= -2 for gap in gaps) / len(gaps)
    later = sum(gap >= 2 for gap in gaps) / len(gaps)
    caption = (
        f"Against perfect play, {name} holds 2 or more points sooner at {sooner:.0%} of the pairs"
        f" of scores, and later at {later:.0%}.{holds.which}"
        " The table has perfect play in brackets."
    )
    key = [(_SOONER, "holds sooner"), (_SAME, "the same"), (_LATER, "holds later")]
    rows = _rows(holds)
    for row, best in zip(rows[1:], _rows(perfect)[1:], strict=True):
        row[1:] = [f"{own} ({other})" for own, other in zip(row[1:], best[1:], strict=True)]
    return Picture(holds.size, _pixels([shades[g] for g in gaps], holds.size), caption, key, rows)


def _mix(first: Colour, second: Colour, share: float) -> Colour:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(first, second, strict=True))
    return red, green, blue


def _pixels(colours: list[Colour], size: int) -> bytes:
    pixel = {colour: bytes([*colour, 255]) for colour in set(colours)}
    lines = (colours[theirs::size] for theirs in reversed(range(size)))
    return b"".join(b"".join(map(pixel.__getitem__, line)) for line in lines)


def _rows(holds: Holds) -> list[list[str]]:
    scores = range(0, holds.size, -(-holds.size // 5))
    rows = [["Mine", *(f"Theirs {theirs}" for theirs in scores)]]
    for mine in scores:
        turns = [holds.turns[mine * holds.size + theirs] for theirs in scores]
        rows.append([str(mine), *("win" if t.only_to_win else str(t.holds_at) for t in turns)])
    return rows
