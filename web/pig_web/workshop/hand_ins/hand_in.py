"""A hand-in is one pupil's work."""

from typing import NamedTuple


class HandIn(NamedTuple):
    name: str  # empty if nothing gave one, and then its function's name is shown
    text: str
    trouble: str = ""  # why the text may not be what the pupil wrote. An edit clears this.
    original: str = ""  # the text as it came, once it has been edited
    new_name: str = ""  # one that the teacher has given it
