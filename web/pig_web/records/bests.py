"""Keep this device's best result alone: the highest total, or the fewest turns to a target."""

import json
from typing import Any

from pig_core.game import Game
from pig_core.lookahead import has_target
from pig_core.rules import Variant
from pig_web.game.page import Page
from pig_web.language import plural, tr
from pig_web.records.fingerprint import fingerprint
from pig_web.saving.stored_json import WRONG_SHAPE, parse

_KEPT = 200


def best_line(page: Page, key: str, is_new: bool) -> str:
    """Word the best result for the finished game's rules, and store this one if it `is_new`.

    A best from before the rules changed is void.
    """
    game = page.match.game
    rules = _rules_now(game.variant, game.target)
    stored = page.browser.storage.get(key) or ""
    results, rules_then = _numbers(stored, "results"), _numbers(stored, "rules")
    name, result, better = page.catalogue.id_of(game.variant), game.scores[0], max
    if has_target(game.variant):
        name, result, better = f"{name}:{game.target}", game.round, min
    if rules_then.get(name, rules) != rules:  # earlier releases did not note the rules
        results.pop(name, None)
    if page.match.has_lost_moves or not (is_new or name in results):
        return ""
    before = results.pop(name, result)
    best = better(before, result) if is_new else before
    if is_new:
        results = dict([*results.items(), (name, best)][-_KEPT:])
        rules_now = {each: rules_then[each] for each in rules_then if each in results}
        fields = {"version": 1, "results": results, "rules": rules_now | {name: rules}}
        page.browser.storage.put(key, json.dumps(fields))
    return _standing(game, best) if best == before else _beaten(game, before)


def to_carry(page: Page, key: str) -> object:
    """Return the bests of the site's own rule sets, with how each of those played."""
    stored, shipped = page.browser.storage.get(key) or "", page.catalogue.shipped.variants
    return {
        field: {k: n for k, n in _numbers(stored, field).items() if k.partition(":")[0] in shipped}
        for field in ("results", "rules")
    }


def take_in(page: Page, key: str, carried: Any) -> bool:
    """Keep the better of each best from another device and ours, unless its rules have changed."""
    stored = page.browser.storage.get(key) or ""
    results, rules = _numbers(stored, "results"), _numbers(stored, "rules")
    for name, theirs in dict(carried["results"]).items():
        id, _, target = name.partition(":")
        if id not in page.catalogue.shipped.variants:
            continue
        now = _rules_now(page.catalogue.shipped.variants[id], int(target or 0))
        if dict(carried["rules"]).get(name, now) != now:
            continue
        candidates = [int(theirs)]
        if name in results and rules.get(name, now) == now:
            candidates.append(results[name])
        results[name] = min(candidates) if target else max(candidates)
        rules[name] = now
    fields = {"version": 1, "results": results, "rules": rules}
    return not results or page.browser.storage.put(key, json.dumps(fields))


def _rules_now(variant: Variant, target: int) -> int:
    return fingerprint(variant, target if has_target(variant) else 100)


def _numbers(stored: str, field: str) -> dict[str, int]:
    try:
        return {str(name): int(number) for name, number in dict(parse(stored)[field]).items()}
    except WRONG_SHAPE:
        return {}


def _standing(game: Game, number: int) -> str:
    if not has_target(game.variant):
        return tr("Best total on this device: {number}", number=number)
    return tr(
        "Fewest turns to {target} on this device: {number}", target=game.target, number=number
    )


def _beaten(game: Game, number: int) -> str:
    if not has_target(game.variant):
        return tr("A new best! The old one was {number}.", number=number)
    return plural(
        "A new best! The old one was {count} turn.",
        "A new best! The old one was {count} turns.",
        number,
    )
