"""When a player holds, at each pair of scores: as pixels, and as a table."""

from typing import TYPE_CHECKING

from pig_web.workshop.findings import Colour, Picture

if TYPE_CHECKING:  # the check needs no numpy
    from pig_core.solver.solver import Holds

_WIN: Colour = 255, 217, 106
_EARLY, _LATE = (208, 236, 240), (16, 42, 84)
_SOONER, _SAME, _LATER = (43, 95, 191), (244, 240, 238), (191, 42, 48)
_FAR = 15  # points of difference at which a colour is at its strongest


def of_perfect_play(holds: "Holds", which: str) -> Picture:
    """`which` says which turn of the game it is, if that matters."""
    pairs = list(zip(holds.totals, holds.only_to_win, strict=True))
    totals = {total for total, to_win in pairs if not to_win}
    if not totals:
        caption = "Perfect play never holds until it can win, so there is nothing to draw."
        return Picture(0, b"", caption, [], [])
    least, most = min(totals), max(totals)
    shades = {each: _mix(_EARLY, _LATE, (each - least) / max(1, most - least)) for each in totals}
    colours = [_WIN if to_win else shades[total] for total, to_win in pairs]
    key = [(_EARLY, f"holds at {least}"), (_LATE, f"holds at {most}")]
    caption = "The lowest turn total at which perfect play holds." + which
    if _WIN in colours:
        key.append((_WIN, "rolls until it wins"))
    return Picture(holds.size, _pixels(colours, holds), caption, key, _rows(holds))


def of_a_strategy(name: str, holds: "Holds", perfect: "Holds", which: str) -> Picture:
    gaps = [own - best for own, best in zip(holds.totals, perfect.totals, strict=True)]
    in_play = holds.is_over.count(False)
    shades = {
        gap: _mix(_SAME, _LATER if gap > 0 else _SOONER, min(1, abs(gap) / _FAR) ** 0.7)
        for gap in set(gaps)
    }
    sooner = sum(gap <= -2 for gap in gaps) / in_play
    later = sum(gap >= 2 for gap in gaps) / in_play
    caption = (
        f"Against perfect play, {name} holds 2 or more points sooner at {sooner:.0%} of the pairs"
        f" of scores, and later at {later:.0%}.{which}"
        " The table has perfect play in brackets."
    )
    key = [(_SOONER, "holds sooner"), (_SAME, "the same"), (_LATER, "holds later")]
    rows = _rows(holds)
    for row, best in zip(rows[1:], _rows(perfect)[1:], strict=True):
        row[1:] = [f"{own} ({other})" for own, other in zip(row[1:], best[1:], strict=True)]
    return Picture(holds.size, _pixels([shades[g] for g in gaps], holds), caption, key, rows)


def _mix(first: Colour, second: Colour, share: float) -> Colour:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(first, second, strict=True))
    return red, green, blue


def _pixels(colours: list[Colour], holds: "Holds") -> bytes:
    """Left clear where the game is over."""
    pixel = {colour: bytes([*colour, 255]) for colour in set(colours)}
    drawn = [bytes(4) if over else pixel[c] for c, over in zip(colours, holds.is_over, strict=True)]
    return b"".join(b"".join(drawn[theirs :: holds.size]) for theirs in reversed(range(holds.size)))


def _rows(holds: "Holds") -> list[list[str]]:
    scores = range(0, holds.size, -(-holds.size // 5))
    rows = [["Mine", *(f"Theirs {theirs}" for theirs in scores)]]
    for mine in scores:
        places = [mine * holds.size + theirs for theirs in scores]
        rows.append([str(mine), *(_cell(holds, at) for at in places)])
    return rows


def _cell(holds: "Holds", at: int) -> str:
    if holds.is_over[at]:
        return "over"
    return "win" if holds.only_to_win[at] else str(holds.totals[at])
