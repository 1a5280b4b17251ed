"""A match as text, and back. Stored text is never trusted. docs/saves.md has the format."""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from math import inf
from typing import Any, NamedTuple

from pig_core import VARIANTS, Game
from pig_core.game import MAX_PLAYERS
from pig_core.match import (
    MAX_MOVES,
    MAX_NAME,
    SEED_LIMIT,
    Match,
    Seat,
    read_move,
)
from pig_core.players import HUMAN
from pig_core.rules import MAX_TARGET, Variant
from pig_web.catalogue import can_play, find, plain

VERSION = 3
_MAX_LENGTH = 100_000
_MAX_BRACKETS = 100  # deep nesting overflows the browser's stack, which no `except` survives
_STRING = re.compile(r'(?s)"(?:[^"\\]|\\.)*+"?')


class Unusable(Exception):
    """A save that can't be continued. The message completes "Your saved game ..."."""


class Summary(NamedTuple):
    text: str
    id: str = ""
    over: bool = False
    opens: bool = False


def encode(match: Match) -> str:
    return json.dumps(
        {
            "version": VERSION,
            "id": str(match.id),
            "over": match.game.winner is not None,
            "variant": match.game.variant.id,
            "seats": match.seats,
            "first": match.first,
            "wins": match.earlier_wins,
            "seed": str(match.seed),
            "throws": match.throws,
            "start": _state(match.start),
            "moves": " ".join([move.notation for move in match.moves]),
            "now": _state(match.game),
        }
    )


def decode(text: str, any_rules: bool = False) -> tuple[Match, str]:
    """The match, and a message if it could not be continued exactly as it was.

    With `any_rules`, a rule set that is gone gives way to the one that fits the game best.
    """
    with _as_unusable():
        save = _upgraded(text)
        if variant := find(VARIANTS, str.strip(save["variant"])):
            return _match(save, variant)
        gone = f"the rule set “{plain(save['variant']):.40}”"
        if not any_rules:
            raise Unusable(f"({_scores(save)}) uses {gone}, which is gone")
        options = [_match(save, variant) for variant in VARIANTS.values()]
        match, message = max(options, key=lambda option: _likeness(option[0], save["variant"]))
        return match, f"This game used {gone}, and goes on as {match.game.variant.title}. {message}"


def summarise(text: str) -> Summary:
    """What a save holds, without running any rule."""
    try:
        with _as_unusable():
            save = _upgraded(text)
            variant = VARIANTS.get(save["variant"])
            title = variant.title if variant else f"“{plain(save['variant']):.40}”"
            over = save["over"] is True
            said = f"{title}, {_scores(save)}{', finished' * over}"
            return Summary(said, str(save["id"]), over, opens=True)
    except Unusable as why:
        return Summary(f"A game that {why}")


@contextmanager
def _as_unusable() -> Iterator[None]:
    try:
        yield
    except (ValueError, TypeError, KeyError, OverflowError):
        raise Unusable("is damaged") from None


def _upgraded(text: str) -> Any:
    save = parse(text)
    if _whole(save["version"], 1) > VERSION:
        raise Unusable("is from a newer version of Pig")
    if save["version"] == 1:
        save["opponent"] = HUMAN
    if save["version"] <= 2:
        first, second = save["names"]
        save |= {"seats": [(first, HUMAN), (second, save["opponent"])], "first": 0, "wins": []}
    return save


def _scores(save: Any) -> str:
    return " to ".join(str(_whole(score)) for score in save["now"]["scores"][:MAX_PLAYERS])


def _likeness(match: Match, old_id: str) -> tuple[bool, int]:
    """Whether the moves still fit, and how much of the old id is in the new one."""
    new_id = match.game.variant.id
    return bool(match.moves), sum(old_id[at : at + 3] in new_id for at in range(len(old_id[:40])))


def _match(save: Any, variant: Variant) -> tuple[Match, str]:
    game, seats, message = _game(save["now"], variant), [], ""
    for name, player in save["seats"]:
        if not can_play(str.strip(player)):
            message = f"The computer player “{plain(player):.40}” is gone, so a person takes over. "
            player = HUMAN
        seats.append(Seat(str.strip(name)[:MAX_NAME], player.strip()))
    wins = tuple(map(_whole, save["wins"]))
    if len(seats) != len(game.scores) or len(wins) not in (0, len(seats)):
        raise ValueError("the seats and the scores differ in number")
    seed, throws = int(save["seed"]) % SEED_LIMIT, _whole(save["throws"])
    first = _whole(save["first"], 0, len(seats) - 1)
    match = Match(game, tuple(seats), seed, throws, int(save["id"]), first, wins)
    if replayed := _replay(save, match):
        return replayed, message
    return match, message + (
        f"This game’s moves no longer fit {variant.title}: its rules may have been edited."
        " Play continues from the same scores."
    )


def parse(text: str) -> Any:
    if len(text) > _MAX_LENGTH or len(re.findall(r"[\[{]", _STRING.sub("", text))) > _MAX_BRACKETS:
        raise Unusable("is too large")
    return json.loads(text)


def _replay(save: Any, current: Match) -> Match | None:
    """The match with its history, if today's rules lead from its moves to the same place."""
    try:
        match = replace(current, start=_game(save["start"], current.game.variant))
        for move in save["moves"].split(maxsplit=MAX_MOVES):
            match.play(read_move(move))
    except Exception:  # an edited rule can raise anything
        return None
    return match if match.game == current.game else None


def _state(game: Game) -> dict[str, object]:
    names = "target", "scores", "player", "turn_total", "dice", "must_roll", "rolls", "memory"
    return {name: getattr(game, name) for name in names}


def _game(state: Any, variant: Variant) -> Game:
    scores = tuple(map(_whole, state["scores"]))
    player = _whole(state["player"], 0, _whole(len(scores), 2, MAX_PLAYERS) - 1)
    target = _whole(state["target"], 1, MAX_TARGET)
    total = _whole(state["turn_total"])
    dice = tuple(state["dice"])
    if (
        max(scores[:player] + scores[player + 1 :]) >= target
        or type(state["must_roll"]) is not bool
    ):
        raise ValueError("no game reaches this state")
    if not variant.can_roll(dice):
        # The dice were edited. A turn with points has a previous roll, so give it the nearest.
        nearest = [min(_whole(face, 1), variant.sides) for face in dice] * variant.dice
        dice = tuple(nearest[: variant.dice])
    if total and not dice:
        raise ValueError("points without a roll")
    # Before version 3 these were not saved. Replaying the moves brings them back.
    later = {name: _whole(state[name], -inf) for name in ("rolls", "memory") if name in state}
    return Game(variant, target, scores, player, total, dice, state["must_roll"], **later)


def _whole(value: object, low: float = 0, high: float = inf) -> int:
    if type(value) is not int or not low <= value <= high:
        raise ValueError(f"{value!r} is out of range")
    return value
