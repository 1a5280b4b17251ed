"""Rank one strategy against perfect play."""

from typing import TYPE_CHECKING

from pig_core.check.mistakes import Mistake, explain
from pig_core.odds.limits import Unsolvable
from pig_core.odds.ranking import Standing
from pig_core.players import Strategy
from pig_web.workshop.findings import in_short

if TYPE_CHECKING:  # the check needs no numpy
    from pig_core.solver.solver import Solver

_NEVER_WINS = "it never wins: check that it returns True to roll, and False to hold"


def standing_of(
    name: str, player: Strategy, solver: "Solver", found: list[Mistake]
) -> tuple[Standing, list[Mistake]]:
    """Return its standing, and any mistake that only ranking shows. `found` is from the check."""
    try:
        standing = Standing(name, *solver.duel(player, None))
    except Unsolvable as why:
        return Standing(name, trouble=str(why)), []
    except Exception as error:
        mistake = explain(error, player)
        return Standing(name, trouble=in_short(mistake)), [mistake]
    hints = [in_short(each) for each in found if each.is_warning and each.name == name]
    hints.append(_NEVER_WINS if standing.chance < 0.00005 else "")
    return standing._replace(hint=hints[0]), []
