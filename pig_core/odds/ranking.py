"""Rank strategies by their exact chance against perfect play."""

import csv
import io
import re
from collections.abc import Iterable
from typing import NamedTuple


class Standing(NamedTuple):
    """One strategy's result against perfect play."""

    name: str
    starting: float = 0.0  # the chance to win when it starts
    following: float = 0.0
    trouble: str = ""  # why it has no result
    hint: str = ""  # why its result may not be what its author meant

    @property
    def chance(self) -> float:
        """Its chance to win, averaged over starting and going second."""
        return (self.starting + self.following) / 2


def ranked(standings: Iterable[Standing]) -> list[tuple[int | None, Standing]]:
    """Sort the best first, and give each its rank. Equals share one; those in trouble have none."""
    order = sorted(standings, key=lambda each: (bool(each.trouble), -round(each.chance, 7)))
    chances = [round(each.chance, 7) for each in order]
    return [(None if e.trouble else chances.index(round(e.chance, 7)) + 1, e) for e in order]


def as_rows(standings: Iterable[Standing]) -> list[list[str]]:
    """Return the ranking as rows of text to show, with the headings first."""
    rows = [["Rank", "Strategy", "Wins", "Starting", "Second"]]
    for rank, each in ranked(standings):
        chances = [f"{chance:.2%}" for chance in (each.chance, each.starting, each.following)]
        rows.append([str(rank), each.name, *chances] if rank else ["–", each.name, each.trouble])
    return rows


def as_csv(standings: Iterable[Standing], rules: str, target: int | None) -> str:
    """Return the ranking as CSV. Every row names the game, so that files can be put together."""
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    figures = "wins", "wins_going_first", "wins_going_second"
    writer.writerow(["rank", "strategy", *figures, "mistake", "hint", "rules", "target"])
    for rank, each in ranked(standings):
        chances = [f"{n:.7f}" if rank else "" for n in (each.chance, each.starting, each.following)]
        notes = map(_as_text, (each.trouble, each.hint, rules))
        writer.writerow([rank, _as_text(each.name), *chances, *notes, target])
    return text.getvalue()


def _as_text(cell: str) -> str:
    """Keep a spreadsheet from reading "=1+1" as a formula, or "007" and "3/4" as numbers."""
    cell = " ".join(cell.split())
    return f"'{cell}" if re.match(r"[=+@-]|\d[\d\WeE]*$", cell) else cell
