"""Find the hand-ins in a paste or a file."""

import re

from pig_web.workshop.hand_ins import sheet
from pig_web.workshop.hand_ins.cutting import cut
from pig_web.workshop.hand_ins.hand_in import HandIn
from pig_web.workshop.tidying import tidied

MAX_PASTE = 500_000  # characters


def in_a_paste(text: str) -> list[HandIn]:
    """Read rows of a spreadsheet, or some functions, or both."""
    rows, other_text = sheet.find_rows(text)
    found = sheet.hand_ins(rows)
    for each in other_text:
        found += cut(each)
    return found


def in_a_file(file_name: str, content: bytes) -> list[HandIn]:
    """Read a file. Even one that is of no use is a hand-in, so that its pupil has a row."""
    name, ending = re.findall(r"(?s)(.*?)(\.\w+)?\Z", file_name)[0]
    try:
        text = content.decode().removeprefix("\ufeff")
    except UnicodeDecodeError:
        return [HandIn(name, "", "its file could not be read: it must be text, saved as UTF-8")]
    if len(text) > MAX_PASTE:
        return [HandIn(name, "", f"its file has over {MAX_PASTE:,} characters")]
    if ending.lower() == ".csv":
        return sheet.hand_ins(sheet.rows_of_a_csv(text))
    # The workshop downloads a text with several functions as workshop.py. That may be a class's.
    is_one_pupils = ending.lower() == ".py" and not name.startswith("workshop")
    found = [] if is_one_pupils else in_a_paste(text)
    if len(found) > 1:
        return found
    return [HandIn(found[0].name or name, found[0].text) if found else HandIn(name, tidied(text))]
