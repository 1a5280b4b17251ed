"""This device's best result at one seat, for each rule set and target."""

import json

from pig_core.lookahead import has_target
from pig_core.match import Match
from pig_core.players import HUMAN
from pig_web.catalogue import Catalogue
from pig_web.ports import Store
from pig_web.saving import keys
from pig_web.saving.stored_json import WRONG_SHAPE, parse

_KEPT = 200  # games


def best_with(match: Match, store: Store, catalogue: Catalogue, is_new: bool) -> int | None:
    """The highest total or the fewest turns, counting this game. None unless a person ended it."""
    game = match.game
    if game.winner is None or match.to_move != HUMAN:
        return None
    results, name = _read(store), catalogue.id_of(game.variant)
    if has_target(game.variant):
        name += f":{game.target}"
        best = min(game.round, results.get(name, game.round))
    else:
        best = max(game.scores[0], results.get(name, 0))
    if is_new and results.pop(name, None) != best:
        latest = dict(list((results | {name: best}).items())[-_KEPT:])
        store.put(keys.BEST, json.dumps({"version": 1, "results": latest}))
    return best


def _read(store: Store) -> dict[str, int]:
    try:
        results = dict(parse(store.get(keys.BEST) or "")["results"])
        return {str(name): int(result) for name, result in results.items()}
    except WRONG_SHAPE:
        return {}
