"""Notices. The prompt repeats them, since it covers the page."""

from typing import Any

from pig_web.browser.dom import button, element, fill, find
from pig_web.language import tr
from pig_web.ports import Notice


def draw_notices(notices: list[Notice]) -> None:
    had_focus = find("#notice").matches(":focus-within")
    fill("#notice", [_row(notice) for notice in notices])
    find("#notice").hidden = not notices
    fill("#prompt-notices", [_row(notice._replace(dismiss=None)) for notice in notices])
    if had_focus:
        find(".btn-roll").focus()


def _row(notice: Notice) -> Any:
    row = element("div", element("p", notice.text))
    row.firstChild.translate = "\n" not in notice.text  # a second line quotes code
    if notice.action:
        row.append(button(notice.label, notice.action))
    if notice.dismiss:
        row.append(button(tr("OK"), notice.dismiss))
    return row
