"""Put a text into the end of a link, and take it out again."""

import base64
import re

from pig_web.workshop.parsing import MAX_LENGTH

CUT_SHORT = (
    "This link is incomplete or damaged: a chat app may have cut it short. Ask for it again."
)
_TOO_LONG = f"This link's text is over {MAX_LENGTH:,} characters, too long for the workshop."
_NEXT_TEXT = "&code="
_LONGEST_RUN = 240  # iMessage is reported to split an address at about 300 unbroken characters


def to_fragment(*texts: str) -> str:
    """Make the end of a link. A game may need one text for its rules, and more for its players."""
    return "#code=" + _NEXT_TEXT.join(map(_encoded, texts))


def from_fragment(fragment: str) -> list[str]:
    """Return the texts in a link, or raise ValueError with a message for whoever opened it."""
    if len(fragment) > 6 * MAX_LENGTH:
        raise ValueError(_TOO_LONG)
    code = fragment.removeprefix("#code=").replace("*", "").replace("%2A", "")
    code = re.sub(r"(=|%3D|[.,)>])+$", "", code)  # as a sentence may end straight after a link
    return [_decoded(each) for each in code.split(_NEXT_TEXT)]


def _encoded(text: str) -> str:
    """Encode a text. It ends with a new line, so that a link that is cut short can be noticed."""
    data = (text.rstrip() + "\n").encode(errors="replace")
    code = base64.urlsafe_b64encode(data).decode().rstrip("=")
    return "*".join(code[at : at + _LONGEST_RUN] for at in range(0, len(code), _LONGEST_RUN))


def _decoded(code: str) -> str:
    try:
        data = base64.urlsafe_b64decode(code + "=" * (-len(code) % 4))
        text = data.decode()
    except ValueError:
        raise ValueError(CUT_SHORT) from None
    if not text or base64.urlsafe_b64encode(data).decode().rstrip("=") != code:
        raise ValueError(CUT_SHORT)
    if len(text.rstrip()) > MAX_LENGTH:
        raise ValueError(_TOO_LONG)
    return text
