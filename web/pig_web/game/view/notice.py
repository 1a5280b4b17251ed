"""Draw the notices. The prompt repeats them, since it covers the page."""

from typing import Any

from pig_web.browser.dom import button, element, fill, find
from pig_web.game.notices import Notice
from pig_web.language import tr


def draw(notices: list[Notice]) -> None:
    had_focus = find("#notice").matches(":focus-within")
    fill("#notice", [_row(notice, with_ok=True) for notice in notices])
    find("#notice").hidden = not notices
    fill("#prompt-notices", [_row(notice, with_ok=False) for notice in notices])
    if had_focus:
        find(".btn-roll").focus()


def _row(notice: Notice, with_ok: bool) -> Any:
    row = element("div", element("p", notice.text))
    row.firstChild.translate = "\n" not in notice.text  # a second line quotes code
    if notice.action:
        row.append(button(notice.label, notice.action))
    if with_ok:
        row.append(button(tr("OK"), notice.dismiss))
    return row
