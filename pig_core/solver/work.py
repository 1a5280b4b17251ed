"""Programs written for earlier releases import these from here."""

from pig_core.solver.limits import IN_PAGE, NATIVE, Limits, Unsolvable
from pig_core.work import T, Work, finish

__all__ = ["IN_PAGE", "NATIVE", "Limits", "T", "Unsolvable", "Work", "finish"]
