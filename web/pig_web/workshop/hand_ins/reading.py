"""Find the hand-ins in a paste or a file."""

import re

from pig_web.workshop.hand_ins import columns, sheet
from pig_web.workshop.hand_ins.cutting import cut
from pig_web.workshop.hand_ins.hand_in import HandIn
from pig_web.workshop.parsing import strategy_names
from pig_web.workshop.tidying import tidied

MAX_PASTE = 500_000  # characters


def in_a_paste(text: str) -> list[HandIn]:
    """Read rows of a spreadsheet, or some functions, or both."""
    rows, other_text = sheet.find_rows(text)
    found = columns.hand_ins(rows)
    for each in other_text:
        found += cut(each)
    return found


def in_a_file(file_name: str, content: bytes) -> list[HandIn]:
    """Read a file. Even one that is of no use is a hand-in, so that its pupil has a row."""
    name, _, ending = file_name.rpartition(".") if "." in file_name else (file_name, "", "")
    try:
        text = content.decode().removeprefix("\ufeff")
    except UnicodeDecodeError:
        return [HandIn(name, "", "its file can't be read: save it as UTF-8 text, or as CSV UTF-8")]
    if len(text) > MAX_PASTE:
        return [HandIn(name, "", f"its file has over {MAX_PASTE:,} characters")]
    if ending.lower() == "csv":
        return columns.hand_ins(sheet.rows_of_a_csv(text)) or [HandIn(name, "")]
    # The workshop downloads any text of several functions as workshop.py, so that may be a class's.
    if re.fullmatch(r"workshop[\W\d]*", name):
        return in_a_paste(text) or [HandIn(name, "")]
    if ending.lower() == "py":
        return [HandIn(name, tidied(text))]
    found = in_a_paste(text) or [HandIn("", "")]
    if len(found) == 1:
        return [found[0]._replace(name=name)]
    return [
        each._replace(name=each.name or ": ".join([name, *strategy_names(each.text)]))
        for each in found
    ]
