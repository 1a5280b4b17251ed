"""Look for cuts in a paste that may be wrong, in a way that could change a figure."""

import re
from typing import NamedTuple

from pig_core.check.names import names_defined_by, names_used_by
from pig_web.workshop.allowed import BUILT_INS
from pig_web.workshop.parsing import parse

_UNCERTAIN = "it could not be cut from the paste with certainty"
_MAY_END_IN_A_NUMBER = (
    f"{_UNCERTAIN}, as its last digits may be the number of the next answer. Check it, and edit it"
)
_SHARES_A_NAME = f"{_UNCERTAIN}, as it is not clear whose {{}} it uses. Check it, and edit it"


class Names(NamedTuple):
    defined: set[str]
    used: set[str]


def doubts(pieces: list[str]) -> list[str]:
    """Say why each piece may not be just what its pupil wrote, or give "" if it surely is."""
    found = []
    for at, unclear in enumerate(_unclear_names(pieces)):
        if unclear:
            found.append(_SHARES_A_NAME.format(min(unclear)))
        else:
            found.append(_MAY_END_IN_A_NUMBER if _may_end_in_a_number(pieces, at) else "")
    return found


def names_in(piece: str) -> Names:
    statements, mistakes = parse(piece)
    defined = set[str]().union(*map(names_defined_by, statements))
    if mistakes:  # then any word may be a name that it uses
        return Names(defined, set(re.findall(r"(?<!def )\b\w+", piece)))
    return Names(defined, set[str]().union(*map(names_used_by, statements)))


def _unclear_names(pieces: list[str]) -> list[set[str]]:
    """Find, for each piece, the helpers that it uses which may not be its pupil's own.

    Say that Ann, Bo and Cy each wrote `LIMIT = ...` below their function. Then Ann's piece lacks
    LIMIT, Bo's has Ann's, and Cy's has Bo's. So a name that is lacking is unclear from there on.
    It is unclear too if the next piece defines it without using it, as that may be this pupil's.
    """
    names = [names_in(piece) for piece in pieces]
    anyones = set[str]().union(*(each.defined for each in names)) - set(BUILT_INS)
    found, lacking = [], set[str]()
    for own, next_ones in zip(names, [*names[1:], Names(set(), set())], strict=True):
        lacking |= own.used - own.defined
        spare = next_ones.defined - next_ones.used
        found.append(own.used & anyones & (lacking | spare))
    return found


def _may_end_in_a_number(pieces: list[str], at: int) -> bool:
    """Tell whether the next answer's number may have run on, as "< 10" and "2." make "< 102."."""
    code = re.sub(r"#.*", "", pieces[at]).rstrip()
    if re.search(r"\d\.$", code):
        return True
    is_numbered_with_no_point = re.match(r"# \d+\n", pieces[0])
    next_lacks_its_number = at + 1 < len(pieces) and not re.match(r"# \d+\n", pieces[at + 1])
    return bool(is_numbered_with_no_point and next_lacks_its_number and code[-1:].isdigit())
