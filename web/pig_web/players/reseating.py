"""Change the names or the players of the game on the table."""

from pig_core.match import Seat
from pig_web.game.page import Page


def reseat(page: Page, match_id: int, seats: tuple[Seat, ...]) -> None:
    """Give a match these seats, unless another has taken its place while they were edited."""
    page.switcher.follow()
    match, seats = page.current.match, page.prompt.tidy(seats)
    if not match or match.id != match_id or match.seats == seats:
        return
    if not page.scene.is_fixed:
        _remember(page, match.seats, seats)
    match.reseat(seats)
    page.show_edit()


def _remember(page: Page, before: tuple[Seat, ...], after: tuple[Seat, ...]) -> None:
    """Carry the change into the next prompt. Those who are not in this game keep their places."""
    seats = list(after)
    if page.prompt.leaves_someone_out(before):
        seats = list(page.prompt.remembered().seats)
        for old, new in zip(before, after, strict=True):
            if old in seats:
                seats[seats.index(old)] = new
    page.settings.set("seats", seats)
