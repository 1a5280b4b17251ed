"""Read the rows of a spreadsheet, and work out which column has the pupils' names.

A copied range has a tab between its cells. A cell of several lines is in quotes, and any quotes
inside it are doubled. Python's `csv` module reads that as "excel-tab".
"""

import csv
import io
import re
from itertools import zip_longest

from pig_web.workshop.hand_ins.hand_in import HandIn
from pig_web.workshop.tidying import tidied

Row = list[str]

_CODE = re.compile(r"\bdef +\w+ *\(\w*.*\):|\breturn\b.*[<>=]|\n\s*return\b|position\.\w")
_A_TIME = re.compile(r"\d:\d\d|\d[/.-]\d+[/.-]\d")
_HEADING_OF_A_NAME = re.compile(r"(?i)\b(name|surname|nombre|apellidos?)\b")
_HEADING = re.compile(r"(?i)\b(name|nombre|timestamp|e-?mail|function|code|strategy|answer)\b")


def find_rows(text: str) -> tuple[list[Row], list[str]]:
    """Split a paste into a spreadsheet's rows, and the stretches of it that are ordinary text."""
    # Two ranges that were pasted with no new line between them:
    text = re.sub(r'(?<=[\w)])"(?=[\w ]+\t"|"@strategy)', '"\n', text)
    lines = text.removeprefix("\ufeff").splitlines(keepends=True)
    rows: list[Row] = []
    other_text = []

    def take(stretch: str, is_beside_rows: bool) -> None:
        if _is_rows(stretch, is_beside_rows):
            rows.extend(line.split("\t") for line in stretch.splitlines())
        else:
            other_text.append(stretch)

    start = at = 0  # the lines from `start` to `at` have no cell in quotes
    while at < len(lines):
        row, length = _quoted_row_at(lines, at)
        if row:
            take("".join(lines[start:at]), is_beside_rows=True)
            rows.append(row)
            start = at + length
        at += length
    take("".join(lines[start:]), is_beside_rows=bool(rows))
    return rows, other_text


def rows_of_a_csv(text: str) -> list[Row]:
    """Read a .csv file. Where the decimal mark is a comma, its cells are between semicolons."""
    before_any_code = text.partition("\n")[0].partition("def ")[0]
    csv.field_size_limit(max(len(text), csv.field_size_limit()))
    return list(
        csv.reader(io.StringIO(text, None), delimiter=max(",;\t", key=before_any_code.count))
    )


def hand_ins(rows: list[Row]) -> list[HandIn]:
    """Make a hand-in of each row but the headings, even if its answer is missing."""
    rows = [row for row in rows if "".join(row).strip()]
    if not rows:
        return []
    headings = rows.pop(0) if _has_headings(rows) else []
    columns = dict(enumerate(zip_longest(*rows, fillvalue="")))
    # Where no column has more code than another, the answers are taken to be in the last.
    answers = max(columns, key=lambda at: (sum(map(_is_code, columns[at])), at))
    del columns[answers]
    names = [at for at in columns if _HEADING_OF_A_NAME.search("".join(headings[at : at + 1]))]
    names = [at for at in names if any(columns[at])] or _likeliest_names(columns)

    found = []
    for row in rows:
        cells = dict(enumerate(row))
        words = " ".join(cells[at] for at in names if at in cells and not _is_code(cells[at]))
        for text in list(filter(_is_code, row)) or [cells.get(answers, "")]:
            found.append(HandIn(" ".join(words.split()), tidied(text)))
    return found


def _quoted_row_at(lines: list[str], at: int) -> tuple[Row, int]:
    """Return the row that starts at a line, if it has a cell in quotes, and its number of lines."""
    reader = csv.reader((lines[n] for n in range(at, len(lines))), "excel-tab", strict=True)
    try:
        row = next(reader)
    except csv.Error:
        return [], 1
    # csv reads a """docstring""" as a cell too, with one quote left at each end.
    is_a_docstring = any(re.match(r'"(?!")', cell) for cell in row)
    return (row, reader.line_num) if reader.line_num > 1 and not is_a_docstring else ([], 1)


def _is_rows(text: str, is_beside_rows: bool) -> bool:
    """Tell whether each line of a text with no cells in quotes is a row."""
    if re.search(r"\bdef .*:\s*\n\s+\S", text):  # a function of several lines would be in quotes
        return False
    lines = [line for line in text.splitlines() if line.strip()]
    return is_beside_rows or all(re.match(r"[^\t:]*\w[^\t]*\t", line) for line in lines)


def _has_headings(rows: list[Row]) -> bool:
    first, *others = rows
    if not others or any(map(_is_code, first)):
        return False
    if any(map(_A_TIME.search, others[0])):  # as in a form's answers, in whatever language
        return not any(map(_A_TIME.search, first))
    return bool(_HEADING.search(first[0]) or all(map(_HEADING.search, first[-2:])))


def _likeliest_names(columns: dict[int, tuple[str, ...]]) -> list[int]:
    """Choose the column with the most different words in it. Email addresses are a last resort."""
    scores = {}
    for at, cells in columns.items():
        words = {cell for cell in cells if re.search(r"[^\W\d]", cell) and not _A_TIME.search(cell)}
        if words:
            scores[at] = not any("@" in cell for cell in words), len(words)
    return [max(scores, key=scores.__getitem__)] if scores else []


def _is_code(cell: str) -> bool:
    return bool(_CODE.search(cell))
