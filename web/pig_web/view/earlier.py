"""The list of earlier games, at the foot of the prompt."""

from collections.abc import Callable
from functools import partial

from pyscript import window

from pig_web.ports import Earlier
from pig_web.view.dom import button, element, fill, find


def draw_shelf(entries: list[Earlier], restore: Callable[[str], object]) -> None:
    def bring_back(key: str) -> None:
        window.pig.closePrompt()
        restore(key)

    rows = [element("li", element("span", entry.game.text)) for entry in entries]
    for row, (key, game) in zip(rows, entries, strict=True):
        if game.opens:
            row.append(button("Restore", partial(bring_back, key), aria_description=game.text))
    fill("#shelf ul", rows)
    find("#shelf").hidden = not entries
