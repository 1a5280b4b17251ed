"""Read the rows of a spreadsheet, from a paste or a .csv file.

A copied range has a tab between its cells. A cell of several lines is in quotes, and any quotes
inside it are doubled. Python's `csv` module reads that as "excel-tab".
"""

import csv
import io
import re

Row = list[str]

csv.field_size_limit(1_000_000)  # more than a paste can have


def find_rows(text: str) -> tuple[list[Row], list[str]]:
    """Split a paste into a spreadsheet's rows, and the stretches of it that are ordinary text."""
    lines = text.removeprefix("\ufeff").splitlines(keepends=True)
    rows: list[Row] = []
    other_text = []

    def take(stretch: str, is_beside_rows: bool) -> None:
        if _is_rows(stretch, is_beside_rows):
            rows.extend(next(csv.reader([line], "excel-tab")) for line in stretch.splitlines())
        else:
            other_text.append(stretch)

    start = at = 0  # the lines from `start` to `at` have no cell of several lines
    while at < len(lines):
        row, length = _long_row_at(lines, at)
        if row:
            take("".join(lines[start:at]), is_beside_rows=True)
            rows.append(row)
            start = at + length
        at += length
    take("".join(lines[start:]), is_beside_rows=bool(rows))
    return rows, other_text


def rows_of_a_csv(text: str) -> list[Row]:
    """Read a .csv file. Where the decimal mark is a comma, its cells are between semicolons."""
    first_line = text.partition("\n")[0]
    mark = max(",;\t", key=lambda mark: (text.count(f'{mark}"@'), first_line.count(mark)))
    return list(csv.reader(io.StringIO(text, None), delimiter=mark))


def _long_row_at(lines: list[str], at: int) -> tuple[Row, int]:
    """Return the row that starts at a line, if it has several lines, and how many it takes up."""
    reader = csv.reader((lines[n] for n in range(at, len(lines))), "excel-tab", strict=True)
    try:
        row = next(reader)
    except csv.Error:
        return [], 1
    # csv reads a """docstring""" as a cell too, with one quote left at each end.
    is_a_docstring = any(re.match(r'"(?!")', cell) for cell in row)
    return (row, reader.line_num) if reader.line_num > 1 and not is_a_docstring else ([], 1)


def _is_rows(text: str, is_beside_rows: bool) -> bool:
    """Tell whether each line of a text is a row, where no cell has several lines."""
    if re.search(r"\bdef .*:\s*\n\s+\S", text):  # in a cell, such a function would be in quotes
        return False
    lines = [line for line in text.splitlines() if line.strip()]
    return is_beside_rows or all("\t" in line.lstrip() for line in lines)
