"""A row for each earlier game, with enough in it to tell one from another."""

from collections.abc import Callable
from functools import partial

from pig_core.players import HUMAN, PERFECT
from pig_web.daily import words as daily
from pig_web.game.catalogue import Catalogue
from pig_web.game.words import common
from pig_web.game.words.common import isolated
from pig_web.language import joined, listed, tr
from pig_web.ports import EarlierRow
from pig_web.saving.format import Contents, Fault, Save
from pig_web.saving.games import played

_FAULTS = {
    Fault.DAMAGED: tr("A game that is damaged"),
    Fault.TOO_LARGE: tr("A game that is too large"),
    Fault.NEWER: tr("A game from a newer version of this site"),
}


def earlier_row(
    key: str,
    save: Save,
    catalogue: Catalogue,
    restore: Callable[[Save, str], object],
    delete: Callable[[str, str], object],
) -> EarlierRow:
    game, when = save.contents, played(key, save)
    if not game:
        heading = _FAULTS[save.fault or Fault.DAMAGED]
        return EarlierRow(heading, "", when, partial(delete, key, f"{heading}."), None, {})
    title = daily.title(game.daily) if game.daily else catalogue.title(game.variant, game.title)
    target = game.now["target"] if catalogue.has_target(game.variant) else None
    names = listed(_names(game, catalogue))
    details = [
        tr("{names}, playing to {target}.", names=names, target=target) if target else f"{names}."
    ]
    if game.now["turn_total"]:
        details.append(tr("Current: {total}.", total=game.now["turn_total"]))
    if any(game.wins):
        details.append(tr("Games won before it: {wins}.", wins=common.scores(game.wins)))
    rule_sets = {}
    if catalogue.is_gone(game.variant):
        details.append(tr("Its rule set is gone."))
        rule_sets = {id: tr(variant.title) for id, variant in catalogue.offered.items()}
    title, scores = isolated(title), common.scores(game.now["scores"])
    heading = f"{title}, {scores}"
    is_for_a_class = game.for_a_class and len(game.seats) == 1 and not target
    if is_for_a_class and game.over:
        heading = tr("{title}, for a class, finished", title=title)
    elif is_for_a_class:
        heading = tr(
            "{title}, for a class, round {number}", title=title, number=game.now.get("round", 1)
        )
    elif game.over:
        heading = tr("{title}, {scores}, finished", title=title, scores=scores)
    return EarlierRow(
        heading,
        joined(*details),
        when,
        partial(delete, key, joined(f"{heading}.", *details)),
        partial(restore, save),
        rule_sets,
    )


def _names(game: Contents, catalogue: Catalogue) -> list[str]:
    names = []
    for number, seat in enumerate(game.seats):
        name, level = common.name(game.seats, number), catalogue.level(seat.player)
        if seat.player == PERFECT and len(game.seats) != 2:
            level = tr("strongest")
        names.append(name if seat.player == HUMAN else f"{name} ({level})")
    return names
