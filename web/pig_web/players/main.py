"""The sheet that changes the names and the players of a game under way."""

from pyscript import window

from pig_core.match import Match, Seat
from pig_core.players import HUMAN
from pig_web.browser import sheets
from pig_web.browser.dom import fill, find
from pig_web.game.words.common import bare_name


def open_players(match: Match, level: str) -> None:
    """`level` is what the best computer is called in this game."""
    rows = []
    for number, seat in enumerate(match.seats):
        rows.append(row := find("#prompt-seat").content.firstElementChild.cloneNode(True))
        name, player, remove = row.children
        remove.remove()
        name.setAttribute("form", "players-form")  # so that Enter presses Done
        row.dataset.player, name.value, player.value = number, seat.name, seat.player
        window.pig.labelSeat(row, number, level)
        if seat.player == HUMAN and not seat.name:
            name.placeholder = bare_name(match.seats, number)
        player.disabled = bool(match.daily) or match.game.winner is not None or not player.value
        player.dataset.was = seat.player
    fill("#players-seats", rows)
    find("#players").dataset.game = str(match.id)
    find("#players").returnValue = ""  # it may still be "cancel" from last time
    sheets.show("#players")


def read_players() -> tuple[int, tuple[Seat, ...]]:
    """The id of the game that it was opened for, and its seats."""
    fields = (row.children for row in find("#players-seats").children)
    seats = tuple(Seat(name.value, player.value or player.dataset.was) for name, player in fields)
    return int(find("#players").dataset.game), seats
