"""Draw the class: its ranking, the hand-in that is being mended, and the pages to print."""

import re

from pyscript import document, window

from pig_web.browser.dom import element, fill, find, set_text
from pig_web.workshop import ranking_view
from pig_web.workshop.drawing import is_new, offer
from pig_web.workshop.hand_ins.flow import ClassFlow
from pig_web.workshop.hand_ins.hand_in import HandIn
from pig_web.workshop.view import say

__all__ = ["draw_the_class", "put_hand_in", "say", "show_the_class"]  # a ClassView


def show_the_class(is_showing: bool) -> None:
    find("#workshop").classList.toggle("class", is_showing)
    find("#workshop").classList.remove("mending")


def put_hand_in(hand_in: HandIn | None) -> None:
    find("#workshop").classList.toggle("mending", bool(hand_in))
    find("#class-name").value = (hand_in.new_name or hand_in.name) if hand_in else ""
    window.pig.editor.setText(hand_in.text if hand_in else "", False)


def draw_the_class(flow: ClassFlow) -> None:
    offer("#workshop-rules", flow.rule_sets(), flow.rules())
    find("#workshop-rules").parentElement.hidden = False
    ranking_view.draw(flow.ranking(), of_a_class=True)
    find("#class-undo").hidden = not flow.removed
    find("#class-clear").hidden = find("#class-print").hidden = not flow.contents.hand_ins
    _draw_the_open_one(flow)
    _draw_for_paper(flow)


def _draw_the_open_one(flow: ClassFlow) -> None:
    """Say by the editor what its row says, as that row may be out of sight."""
    rows = {key: row.standing for key, row in flow.rows().items() if row.hand_in == flow.open_key}
    said = [f"{each.name}: {each.trouble or f'wins {each.chance:.2%}'}" for each in rows.values()]
    hand_in = flow.contents.hand_ins.get(flow.open_key)
    find("#class-original").hidden = not hand_in or hand_in.original in ("", hand_in.text)
    set_text("#class-result", "; ".join(said))
    find("#class-name").placeholder = flow.names().get(flow.open_key, "")
    lines = re.findall(r"(?m)^line (\d+)", "\n".join(each.trouble for each in rows.values()))
    window.pig.editor.mark(int(lines[0]) if lines else 0)
    for row in document.querySelectorAll("#workshop-ranking [aria-current]"):
        row.removeAttribute("aria-current")
    for key in rows:
        document.querySelector(f'[data-key="{key}"]').setAttribute("aria-current", "true")


def _draw_for_paper(flow: ClassFlow) -> None:
    texts = [(name, flow.contents.hand_ins[key].text) for key, name in flow.names().items()]
    if is_new("paper", texts):
        fill("#class-paper", [_numbered(name, text) for name, text in texts])


def _numbered(name: str, text: str) -> object:
    lines = [f"{number:>3}  {line}" for number, line in enumerate(text.splitlines(), 1)]
    return element("section", element("h3", name), element("pre", "\n".join(lines)))
