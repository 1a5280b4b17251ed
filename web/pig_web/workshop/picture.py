"""When a player holds, at each pair of scores: as pixels, and as a table."""

from typing import NamedTuple

from pig_core.solver.step4_answer.chain import Side
from pig_core.work import Work

Colour = tuple[int, int, int]

_WIN: Colour = 255, 217, 106
_EARLY, _LATE = (208, 236, 240), (16, 42, 84)
_SOONER, _SAME, _LATER = (43, 95, 191), (244, 240, 238), (191, 42, 48)
_FAR = 15  # points of difference at which a colour is at its strongest


class Picture(NamedTuple):
    size: int
    pixels: bytes  # red, green, blue and alpha. My score runs rightward, and theirs upward.
    caption: str
    key: list[tuple[Colour, str]]
    rows: list[list[str]]


def hold_points(side: Side) -> Work[list[int]]:
    """The lowest total at which it holds, for each start. At the least, what it needs to win."""
    points = []
    for start in range(side.target**2):
        points.append((side.endings.get(start) or (yield from side.learn(start))).holds_at)
        yield start / side.target**2
    return points


def of_perfect_play(points: list[int], target: int) -> Picture:
    holds = [point for start, point in enumerate(points) if point < target - start // target]
    least, most = min(holds, default=0), max(holds, default=0)
    shades = {p: _mix(_EARLY, _LATE, (p - least) / max(1, most - least)) for p in set(holds)}
    colours = [_WIN if p >= target - at // target else shades[p] for at, p in enumerate(points)]
    if holds:
        key = [(_EARLY, f"holds at {least}"), (_LATE, f"holds at {most}")]
        caption = "The lowest turn total at which perfect play holds."
    else:
        key = []
        caption = "Perfect play never holds until it can win. Try a higher target, such as 100."
    return Picture(
        target,
        _pixels(colours, target),
        caption,
        [*key, (_WIN, "rolls until it wins")],
        _rows(target, points),
    )


def of_a_strategy(name: str, points: list[int], perfect: list[int], target: int) -> Picture:
    gaps = [own - best for own, best in zip(points, perfect, strict=True)]
    shades = {
        g: _mix(_SAME, _LATER if g > 0 else _SOONER, min(1, abs(g) / _FAR) ** 0.7)
        for g in set(gaps)
    }
    sooner, later = (sum(gap * sign > 1 for gap in gaps) / len(gaps) for sign in (-1, 1))
    caption = (
        f"Against perfect play, {name} holds 2 or more points sooner at {sooner:.0%} of the pairs"
        f" of scores, and later at {later:.0%}. The table has perfect play in brackets."
    )
    key = [(_SOONER, "holds sooner"), (_SAME, "the same"), (_LATER, "holds later")]
    rows = _rows(target, points)
    for row, best in zip(rows[1:], _rows(target, perfect)[1:], strict=True):
        row[1:] = [f"{own} ({other})" for own, other in zip(row[1:], best[1:], strict=True)]
    return Picture(target, _pixels([shades[gap] for gap in gaps], target), caption, key, rows)


def _mix(first: Colour, second: Colour, share: float) -> Colour:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(first, second, strict=True))
    return red, green, blue


def _pixels(colours: list[Colour], target: int) -> bytes:
    pixel = {colour: bytes([*colour, 255]) for colour in set(colours)}
    lines = (colours[theirs::target] for theirs in reversed(range(target)))
    return b"".join(b"".join(map(pixel.__getitem__, line)) for line in lines)


def _rows(target: int, points: list[int]) -> list[list[str]]:
    scores = range(0, target, -(-target // 5))
    rows = [["Mine", *(f"Theirs {theirs}" for theirs in scores)]]
    for mine in scores:
        at = (points[mine * target + theirs] for theirs in scores)
        rows.append([str(mine), *("win" if point >= target - mine else str(point) for point in at)])
    return rows
