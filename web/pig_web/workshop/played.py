"""Run a text that is being played, which may be one that an earlier release stored."""

import re

from pig_web.game.catalogue import Defined
from pig_web.workshop import sandbox
from pig_web.workshop.hand_ins.reading import in_a_paste

# As in "return ... < 15@strategy", which Python can read, though not as it was meant.
_TWO_FUNCTIONS_RUN_TOGETHER = re.compile(r"\breturn\b.*(\n\s* )?@strategy")
# The closing quote of a spreadsheet's cell, with another paste straight after it.
_TWO_CELLS_RUN_TOGETHER = re.compile(r'(?<=[\w)])"(?=[\w ]+\t"|"@strategy)')


def run(text: str) -> Defined:
    return sandbox.run(as_python(text))


def as_python(text: str) -> str:
    """Migrate a stored text that is not plain Python, since a saved game may need its functions.

    It may have chat in it, or be a whole class's paste. So it is cut into hand-ins, and those that
    define anything are joined again, in one namespace, as they were when the game began.
    """
    if not (sandbox.Sandbox(text).mistakes or _TWO_FUNCTIONS_RUN_TOGETHER.search(text)):
        return text
    hand_ins = in_a_paste(_TWO_CELLS_RUN_TOGETHER.sub('"\n', text))
    return "".join(each.text for each in hand_ins if re.search("def |=", each.text))
