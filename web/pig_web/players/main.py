"""Open the sheet of names and players, and read it when it closes."""

from typing import Any

from pyscript import window

from pig_core.match import Seat
from pig_core.players import HUMAN, PERFECT
from pig_web.browser import sheets
from pig_web.browser.dom import fill, find, when
from pig_web.game.catalogue import is_perfect_in
from pig_web.game.page import Page
from pig_web.game.words.common import bare_name
from pig_web.players.reseating import reseat


def start(page: Page) -> None:
    sheet = find("#players")

    @when("click", ".btn-players")
    def open_from_the_rules(event: Any) -> None:
        _open(page)

    @when("click", ".seats")
    def open_from_a_name(event: Any) -> None:
        is_meant = event.isTrusted and not (page.pause.is_on or page.match.computers_turn)
        if is_meant and event.target.closest(".name"):
            _open(page)

    @when("cancel", sheet)  # as by Escape
    def cancel(event: Any) -> None:
        sheet.close("cancel")

    @when("close", sheet)
    def read(event: Any) -> None:
        if sheet.returnValue != "cancel":
            rows = (row.children for row in find("#players-seats").children)
            seats = tuple(Seat(name.value, who.value or who.dataset.was) for name, who in rows)
            reseat(page, int(sheet.dataset.game), seats)


def _open(page: Page) -> None:
    """Fill the sheet with a row for each seat, made like those in the prompt."""
    match, rows = page.match, []
    for number, seat in enumerate(match.seats):
        row = find("#prompt-seat").content.firstElementChild.cloneNode(True)
        name, who, remove = row.children
        remove.remove()
        name.setAttribute("form", "players-form")  # so that Enter presses Done
        row.dataset.player, name.value, who.value = number, seat.name, seat.player
        window.pig.labelSeat(row, number, page.catalogue.level(PERFECT, is_perfect_in(match)))
        if seat.player == HUMAN and not seat.name:
            name.placeholder = bare_name(match.seats, number)
        who.disabled = page.scene.is_fixed or match.is_over or not who.value
        who.dataset.was = seat.player  # in case the menu no longer has it
        rows.append(row)
    fill("#players-seats", rows)
    find("#players").dataset.game = str(match.id)
    find("#players").returnValue = ""  # it may still be "cancel" from last time
    sheets.show("#players")
