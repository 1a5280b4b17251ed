"""Draw a ranking, of a text's strategies or of a class's hand-ins, and Head to head below it."""

from math import ceil
from typing import Any

from pig_core.odds.ranking import Standing, as_rows, ranked
from pig_web.browser.dom import element, fill, find, set_enabled, set_text, table_row
from pig_web.workshop.drawing import is_new, leading_to_its_line, offer
from pig_web.workshop.findings import Ranking

_MENUS = "#workshop-first", "#workshop-second"

_rows: dict[tuple[str, Standing], Any] = {}  # the <tr> elements on show
_chosen: dict[str, str] = {}  # in each menu of Head to head, once someone has chosen


def draw(ranking: Ranking | None, of_a_class: bool = False) -> None:
    if not is_new("ranking", ranking):
        return
    find("#workshop-ranking").hidden = not (ranking and ranking.standings)
    _draw_rows(ranking.standings if ranking else {}, of_a_class)
    if ranking:
        set_text("#workshop-game", ranking.heading)
        find("#workshop-unfinished").hidden = ranking.is_finished
        set_enabled("#workshop-csv", ranking.is_finished)
        _offer_a_meeting(ranking)
        set_text("#workshop-meeting", ranking.meeting)


def keep_the_chosen_two() -> None:
    _chosen.update({menu: find(menu).value for menu in _MENUS})


def _draw_rows(standings: dict[str, Standing], of_a_class: bool) -> None:
    """Add and remove only the rows that differ, so that none changes under a click or the focus."""
    for gone in _rows.keys() - standings.items():
        _rows.pop(gone).remove()
    headings, *all_cells = as_rows(standings.values())
    key_of = {standing: key for key, standing in standings.items()}
    body = find("#workshop-ranking tbody")
    next_row = body.firstChild
    for cells, (_, standing) in zip(all_cells, ranked(standings.values()), strict=True):
        key = key_of[standing]
        if (key, standing) not in _rows:
            _rows[key, standing] = _new_row(key, cells, standing, of_a_class)
        row = _rows[key, standing]
        row.firstChild.textContent = cells[0]  # its rank
        if row == next_row:
            next_row = row.nextSibling
        else:
            body.insertBefore(row, next_row)
    fill("#workshop-ranking thead", [table_row(headings, is_heading=True)])
    columns = max(1, ceil((len(standings) / 4) ** 0.5))  # when it fills the screen
    style = f"--columns:{columns};--rows:{ceil(len(standings) / columns)}"
    find("#workshop-ranking").style.cssText = style


def _new_row(key: str, cells: list[str], standing: Standing, of_a_class: bool) -> Any:
    row = table_row(cells, is_heading=False)
    row.translate = False
    if standing.trouble:
        row.lastChild.colSpan = 3  # in place of the chances
        row.lastChild.replaceChildren(leading_to_its_line(standing.trouble))
    if of_a_class:  # hand_ins/controls.py hears the clicks on these
        row.dataset.key = key
        row.cells[1].replaceChildren(element("button", standing.name, class_="to-text"))
        remove = element("button", class_="remove quiet", aria_label=f"Remove {standing.name}")
        row.append(element("td", remove))
    if standing.hint:
        row.cells[1].append(element("small", leading_to_its_line(standing.hint)))
    return row


def _offer_a_meeting(ranking: Ranking) -> None:
    """Fill the two menus. Unless someone has chosen, they end up on the best two."""
    usual = list(ranking.players)
    if ranking.is_finished:
        key_of = {standing: key for key, standing in ranking.standings.items()}
        usual = [key_of[each] for rank, each in ranked(ranking.standings.values()) if rank]
        usual += [key for key in ranking.players if key not in ranking.standings]
    for menu, best in zip(_MENUS, usual + usual, strict=False):
        chosen = _chosen.get(menu, "")
        offer(menu, ranking.players, chosen if chosen in ranking.players else best)
