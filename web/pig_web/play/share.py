"""One line with the result, and a link to the same game."""

from collections.abc import Callable

from pig_core.match import Match
from pig_web.play.link import query_for
from pig_web.ports import View
from pig_web.words import status as words

Send = Callable[[str, str, Callable[[str], object]], object]  # text, address, and who to tell


def share_result(match: Match, site: str, code: str, send: Send, view: View) -> None:
    text, url = words.boast(match), site + query_for(match) + code
    said = {"shared": "Shared.", "copied": "Copied the result, with a link to the same dice."}
    send(text, url, lambda outcome: view.say(said.get(outcome, f"Copy this: {text} {url}")))
