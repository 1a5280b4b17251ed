"""Make hand-ins of a spreadsheet's rows, by finding its headings, its answers and its names."""

import re
from itertools import zip_longest

from pig_web.workshop.hand_ins.hand_in import HandIn
from pig_web.workshop.hand_ins.sheet import Row
from pig_web.workshop.tidying import tidied

_CODE = re.compile(r"\breturn\b|position\.\w")
_TIME = re.compile(r"\d:\d\d|\d[/.-]\d+[/.-]\d")
_ASKS_FOR_A_NAME = re.compile(
    r"(?i)(?!.*(user|strateg|function|teacher|partner|\bmy\b))"
    r"(.*(name\b|\bnombre|apellido|nom\b)|who\b|(student|pupil|élève)$)"
)
_ASKS_FOR_CODE = re.compile(r"(?i)(your )?(function|code|strategy|answer)$")


def hand_ins(rows: list[Row]) -> list[HandIn]:
    """Make a hand-in of each row below the headings, even if its answer is missing."""
    headings, rows = _split_off_the_headings([row for row in rows if "".join(row).strip()])
    if not rows:
        return []
    columns = dict(enumerate(zip_longest(*rows, fillvalue="")))
    # Where no column has more code than another, the answers are taken to be in the last.
    answers = max(columns, key=lambda at: (*_amount_of_code(columns[at]), at))
    del columns[answers]
    named = [at for at, heading in enumerate(headings) if _ASKS_FOR_A_NAME.match(heading.strip())]
    named = [at for at in named if any(columns.get(at, ()))] or _likeliest_for_names(columns)

    found = []
    for row in rows:
        cells = dict(enumerate(row))
        parts = [cells[at] for at in named if at in cells and not _has_a_function(cells[at])]
        name = " ".join(dict.fromkeys(" ".join(parts).split()))  # a form may ask for it twice
        for text in list(filter(_has_a_function, row)) or [cells.get(answers, "")]:
            found.append(HandIn(name, tidied(text)))
    return found


def _split_off_the_headings(rows: list[Row]) -> tuple[Row, list[Row]]:
    """Return the headings, if there are any, and the rows below. A title above them is dropped."""
    for at, row in enumerate(rows[:-1]):
        # A form's answers start with a time, in whatever language its headings are.
        if row[0] and not re.search(r"\d", row[0]) and _TIME.search(rows[at + 1][0]):
            return row, rows[at + 1 :]
        if any(map(_has_a_function, row)) or _TIME.search(row[0]):
            break
        is_a_title = len(list(filter(None, row))) < 2 <= len(rows[-1])
        asks = any(_ASKS_FOR_A_NAME.match(cell) or _ASKS_FOR_CODE.match(cell) for cell in row)
        if asks and not is_a_title:
            return row, rows[at + 1 :]
    return [], rows


def _amount_of_code(cells: tuple[str, ...]) -> tuple[int, int]:
    """Count the cells that have a function, and then those that have any code."""
    return len(list(filter(_has_a_function, cells))), len(list(filter(_CODE.search, cells)))


def _likeliest_for_names(columns: dict[int, tuple[str, ...]]) -> list[int]:
    """Choose the first column of words, or else the first of email addresses, or else none."""
    words, addresses = [], []
    for at, cells in columns.items():
        filled = [cell for cell in cells if cell.strip() and cell != "anonymous"]
        is_all_alike = len(filled) > 2 and len(set(filled)) == 1  # as the class's own name is
        if filled and filled[0].strip()[0].isalpha() and not _TIME.search(filled[0]):
            if "@" in filled[0]:
                addresses.append(at)
            elif not is_all_alike:
                words.append(at)
    return [*words, *addresses][:1]


def _has_a_function(cell: str) -> bool:
    """Tell whether a cell has a function, and is not a question that only mentions one."""
    return bool(re.search(r"\bdef +\w+ *\(", cell)) and ("\n" in cell or "return" in cell)
