"""Draw when a player holds, or how many dice they throw, at each pair of scores.

This needs numpy, by way of the solver, so import it only where something is being solved.
"""

from collections.abc import Callable

from pig_core.solver.hold_map import HoldKind, HoldMap, LowestHold
from pig_web.workshop.findings import Colour, Picture

Scores = tuple[int, int]  # mine and theirs

_EARLY, _LATE = (208, 236, 240), (16, 42, 84)
_SOONER, _SAME, _LATER = (43, 95, 191), (244, 240, 238), (191, 42, 48)
_FAR = 15  # points of difference at which a colour is at its strongest
# For each kind of turn with no number to hold at: its colour, its line in the key and its cell.
_NO_NUMBER: dict[HoldKind, tuple[Colour, str, str]] = {
    HoldKind.WINS: ((255, 217, 106), "rolls until it wins", "win"),
    HoldKind.ROLLS_ON: ((240, 150, 70), "holds in no likely turn", "rolls on"),
    HoldKind.OVER: ((200, 200, 200), "the game is over", "over"),
    HoldKind.UNKNOWN: ((130, 130, 130), "as good as decided, or not solved", "–"),
}


def of_perfect_play(holds: HoldMap, which: str) -> Picture:
    """Draw the totals at which perfect play holds. `which` names the turn, if that matters."""
    totals = {hold.total for hold in holds.at.values() if hold.kind is HoldKind.CHOOSES}
    if not totals:
        caption = "Perfect play never holds until it can win, so there is nothing to draw."
        return Picture(0, b"", caption, [], [])
    least, most = min(totals), max(totals)
    shades = {each: _mix(_EARLY, _LATE, (each - least) / max(1, most - least)) for each in totals}
    colours = {}
    for scores, hold in holds.at.items():
        if hold.kind is HoldKind.CHOOSES:
            colours[scores] = shades[hold.total]
        else:
            colours[scores] = _NO_NUMBER[hold.kind][0]
    key = [(shades[total], f"holds at {total}") for total in sorted({least, most})]
    key += _rest_of_the_key(colours)
    caption = "The lowest turn total at which perfect play holds." + which
    return Picture(holds.size, _pixels(colours, holds.size), caption, key, _rows(holds, _cell))


def of_a_strategy(name: str, holds: HoldMap, perfect: HoldMap, which: str) -> Picture:
    """Draw how much sooner or later than perfect play a strategy holds."""
    gaps, colours = {}, {}
    for scores, best in perfect.at.items():
        if best.kind in (HoldKind.OVER, HoldKind.UNKNOWN):
            colours[scores] = _NO_NUMBER[best.kind][0]
        else:
            gaps[scores] = _gap(holds.at[scores], best)
    key = [(_SOONER, "holds sooner"), (_SAME, "the same"), (_LATER, "holds later, or never")]
    key += _rest_of_the_key(colours)
    shades = {
        gap: _mix(_SAME, _LATER if gap > 0 else _SOONER, min(1, abs(gap) / _FAR) ** 0.7)
        for gap in set(gaps.values())
    }
    sooner = sum(gap < 0 for gap in gaps.values()) / max(1, len(gaps))
    later = sum(gap > 0 for gap in gaps.values()) / max(1, len(gaps))
    caption = (
        f"This compares the lowest turn totals at which {name} and perfect play ever hold."
        f" {name} holds sooner at {sooner:.0%} of the pairs of scores"
        f"{' that are not grey' if colours else ''}, and later or never at {later:.0%}.{which}"
        " The table has perfect play in brackets."
    )
    colours |= {scores: shades[gap] for scores, gap in gaps.items()}
    rows = _side_by_side(_rows(holds, _cell), _rows(perfect, _cell))
    return Picture(holds.size, _pixels(colours, holds.size), caption, key, rows)


def of_the_dice(name: str, holds: HoldMap, perfect: HoldMap, which: str) -> Picture:
    """Draw how many dice a player throws, in a game such as Hog that has nothing to hold."""
    counts = sorted({hold.dice for hold in holds.at.values() if hold.dice})
    shades = {n: _mix(_EARLY, _LATE, at / max(1, len(counts) - 1)) for at, n in enumerate(counts)}
    colours = {
        at: shades.get(hold.dice) or _NO_NUMBER[hold.kind][0] for at, hold in holds.at.items()
    }
    key = [(shades[count], "1 die" if count == 1 else f"{count} dice") for count in counts]
    key += _rest_of_the_key(colours)
    caption, rows = f"How many dice {name} throws.{which}", _rows(holds, _dice_cell)
    if holds is not perfect:
        caption += " The table has perfect play in brackets."
        rows = _side_by_side(rows, _rows(perfect, _dice_cell))
    return Picture(holds.size, _pixels(colours, holds.size), caption, key, rows, "How many dice")


def _side_by_side(rows: list[list[str]], best: list[list[str]]) -> list[list[str]]:
    """Put perfect play's figure in brackets after each of a strategy's."""
    for row, best_row in zip(rows[1:], best[1:], strict=True):
        row[1:] = [f"{own} ({other})" for own, other in zip(row[1:], best_row[1:], strict=True)]
    return rows


def _rest_of_the_key(colours: dict[Scores, Colour]) -> list[tuple[Colour, str]]:
    used = set(colours.values())
    return [(colour, text) for colour, text, _ in _NO_NUMBER.values() if colour in used]


def _gap(own: LowestHold, best: LowestHold) -> int:
    """Return how many points later than perfect play the strategy holds."""
    if HoldKind.CHOOSES not in (own.kind, best.kind):
        return 0
    if own.kind is HoldKind.ROLLS_ON:
        return _FAR
    if best.kind is HoldKind.ROLLS_ON:
        return -_FAR
    return own.total - best.total


def _mix(first: Colour, second: Colour, share: float) -> Colour:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(first, second, strict=True))
    return red, green, blue


def _pixels(colours: dict[Scores, Colour], size: int) -> bytes:
    """Return the picture's bytes, row by row from the top."""
    pixels = {colour: bytes([*colour, 255]) for colour in set(colours.values())}
    in_order = ((mine, theirs) for theirs in reversed(range(size)) for mine in range(size))
    return b"".join(pixels[colours[each]] for each in in_order)


def _rows(holds: HoldMap, cell: Callable[[LowestHold], str]) -> list[list[str]]:
    scores = range(0, holds.size, -(-holds.size // 5))
    rows = [["Mine", *(f"Theirs {theirs}" for theirs in scores)]]
    for mine in scores:
        rows.append([str(mine), *(cell(holds.at[mine, theirs]) for theirs in scores)])
    return rows


def _dice_cell(hold: LowestHold) -> str:
    return str(hold.dice or _NO_NUMBER[hold.kind][2])


def _cell(hold: LowestHold) -> str:
    if hold.kind is HoldKind.CHOOSES:
        return str(hold.total)
    return _NO_NUMBER[hold.kind][2]
