"""Notices. The prompt repeats them, since it covers the page."""

from pig_web.ports import Notice
from pig_web.view.dom import button, element, fill, find


def draw_notices(notices: list[Notice]) -> None:
    had_focus = find("#notice").matches(":focus-within")
    rows = [
        element(
            "div",
            element("p", notice.text),
            *([button(notice.label, notice.action)] if notice.action else []),
            button("OK", notice.dismiss),
        )
        for notice in notices
    ]
    fill("#notice", rows)
    find("#notice").hidden = not notices
    fill("#prompt-notices", [element("p", notice.text) for notice in notices])
    if had_focus:
        find(".btn-roll").focus()
