"""Make a row for each earlier game, with enough in it to tell one from another."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from pig_core.players import HUMAN
from pig_web.game.catalogue import Catalogue, is_perfect
from pig_web.game.listeners import Label
from pig_web.game.page import Page
from pig_web.game.words import common
from pig_web.language import joined, listed, tr
from pig_web.saving.format import Contents, Fault, Save
from pig_web.saving.games import played

_FAULTS = {
    Fault.DAMAGED: tr("A game that is damaged"),
    Fault.TOO_LARGE: tr("A game that is too large"),
    Fault.NEWER: tr("A game from a newer version of this site"),
}


class Row(NamedTuple):
    heading: str
    details: str
    played: float  # when, in seconds since 1970; 0 if that is not known
    delete: Callable[[], object] | None
    restore: Callable[[str], object] | None  # takes the id that was chosen from `rule_sets`, or ""
    rule_sets: dict[str, str]  # if its own rule set is gone, the titles to choose from, by id


def rows(page: Page) -> Iterator[Row]:
    """Go through the earlier games. There may be thousands, so each is read when it is wanted."""
    for key, save in page.current.games.newest_first():
        if key != page.current.key and save.is_worth_keeping:
            yield _row(page, key, save)


def _row(page: Page, key: str, save: Save) -> Row:
    game, catalogue, when = save.contents, page.catalogue, played(key, save)
    if not game:
        heading = _FAULTS[save.fault or Fault.DAMAGED]
        return Row(heading, "", when, partial(_delete, page, key, f"{heading}."), None, {})
    heading, details, rule_sets = _heading(page, save, game), _details(game, catalogue), {}
    if catalogue.is_gone(game.variant):
        details = joined(details, tr("Its rule set is gone."))
        rule_sets = {id: tr(variant.title) for id, variant in catalogue.offered.items()}
    delete = partial(_delete, page, key, joined(f"{heading}.", details))
    can_delete = not page.current.games.must_keep(save)
    restore = partial(page.switcher.restore, save)
    return Row(heading, details, when, delete if can_delete else None, restore, rule_sets)


def _heading(page: Page, save: Save, game: Contents) -> str:
    label = Label(common.isolated(page.catalogue.title(game.variant, game.title)))
    for listener in page.listeners.listing:
        label = listener(save, label)
    scores = common.scores(game.now["scores"])
    if label.heading:
        return label.heading
    if game.over:
        return tr("{title}, {scores}, finished", title=label.title, scores=scores)
    return f"{label.title}, {scores}"


def _details(game: Contents, catalogue: Catalogue) -> str:
    names, target = [], game.now["target"]
    for number, seat in enumerate(game.seats):
        name = common.name(game.seats, number)
        level = catalogue.level(seat.player, is_perfect(len(game.seats), target, game.approximate))
        names.append(name if seat.player == HUMAN else f"{name} ({level})")
    if catalogue.has_target(game.variant):
        details = [tr("{names}, playing to {target}.", names=listed(names), target=target)]
    else:
        details = [f"{listed(names)}."]
    if game.now["turn_total"]:
        details.append(tr("Current: {total}.", total=game.now["turn_total"]))
    if any(game.wins):
        details.append(tr("Games won before it: {wins}.", wins=common.scores(game.wins)))
    return joined(*details)


def _delete(page: Page, key: str, description: str) -> None:
    """Delete an earlier game, after asking."""

    def go_ahead() -> None:
        page.switcher.follow()
        if key != page.current.key:  # unless another tab has brought it back
            page.current.games.delete(key)
            page.notices.clear("replaced", "set_aside")
            page.current.save()  # there may be room now
        page.prompt.update()

    page.view.confirm(joined(tr("Delete this game for good?"), description), tr("Delete"), go_ahead)
