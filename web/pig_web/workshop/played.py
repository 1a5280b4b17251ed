"""Run a text that is being played, which may be one that an earlier release stored."""

import re

from pig_web.game.catalogue import Defined
from pig_web.workshop import sandbox
from pig_web.workshop.hand_ins.reading import in_a_paste

_TWO_FUNCTIONS_RUN_TOGETHER = re.compile(r"\breturn\b.*(\n\s* )?@strategy")
_TWO_RANGES_RUN_TOGETHER = re.compile(r'(?<=[\w)])"(?=[\w ]+\t"|"@strategy)')


def run(text: str) -> Defined:
    return sandbox.run(as_python(text))


def as_python(text: str) -> str:
    """Migrate a stored text that is not plain Python, since a saved game may need its functions.

    It may have chat in it, or be a whole class's paste. So it is read as the class's list would.
    """
    if not (sandbox.Sandbox(text).mistakes or _TWO_FUNCTIONS_RUN_TOGETHER.search(text)):
        return text
    hand_ins = in_a_paste(_TWO_RANGES_RUN_TOGETHER.sub('"\n', text))
    return "".join(each.text for each in hand_ins if re.search("def |=", each.text))
