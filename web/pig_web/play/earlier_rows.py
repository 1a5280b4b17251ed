"""A row for each earlier game, with enough in it to tell one from another."""

from collections.abc import Callable
from functools import partial

from pig_core.players import HUMAN, PERFECT
from pig_web.catalogue import Catalogue
from pig_web.ports import EarlierRow
from pig_web.saving.format import Contents, Fault, Save
from pig_web.saving.games import played
from pig_web.words import common
from pig_web.words import prompt as words

_FAULTS = {Fault.DAMAGED: words.DAMAGED, Fault.TOO_LARGE: words.TOO_LARGE, Fault.NEWER: words.NEWER}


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
    title = catalogue.title(game.variant, game.title)
    target = game.now["target"] if catalogue.has_target(game.variant) else None
    details = [words.who_played(_names(game, catalogue), target)]
    if game.now["turn_total"]:
        details.append(words.this_turn(game.now["turn_total"]))
    if any(game.wins):
        details.append(words.tally(game.wins))
    rule_sets = {}
    if catalogue.is_gone(game.variant):
        details.append(words.RULES_GONE)
        rule_sets = {id: variant.title for id, variant in catalogue.shipped.variants.items()}
    heading = words.earlier_game(title, game.now["scores"], game.over)
    return EarlierRow(
        heading,
        common.joined(*details),
        when,
        partial(delete, key, common.joined(f"{heading}.", *details)),
        partial(restore, save),
        rule_sets,
    )


def _names(game: Contents, catalogue: Catalogue) -> list[str]:
    names = []
    for number, seat in enumerate(game.seats):
        name = common.name(game.seats, number)
        if seat.player == PERFECT and len(game.seats) != 2:
            name = words.computer_at_level(name, common.STRONGEST)
        elif seat.player != HUMAN:
            name = words.computer_at_level(name, catalogue.level(seat.player))
        names.append(name)
    return names
