"""A match as text, and back. docs/how-it-works.md has the format.

There are two steps back. `read` finds what a text holds, and runs no rule. `reopen` plays its moves
again under today's rules.
"""

import json
from dataclasses import replace
from enum import Enum, auto
from math import inf
from typing import Any, NamedTuple

from pig_core.game import MAX_PLAYERS, Game
from pig_core.match import (
    MAX_MOVES,
    MAX_NAME,
    SEED_LIMIT,
    Hold,
    Match,
    Result,
    Seat,
    read_move,
    wins_kept,
)
from pig_core.players import HUMAN
from pig_core.rules import MAX_TARGET, Variant
from pig_web.game.catalogue import Catalogue
from pig_web.saving.stored_json import WRONG_SHAPE, TooLarge, parse

VERSION = 3

State = dict[str, Any]  # the fields of a Game, apart from its rule set
_STATE = ["target", "scores", "player", "turn_total", "dice", "must_roll"]
_NEWER_STATE = ["rolls", "memory", "round"]  # where a save lacks one, the replay brings it back


class Fault(Enum):
    DAMAGED = auto()
    TOO_LARGE = auto()
    NEWER = auto()
    RULES_GONE = auto()


class Contents(NamedTuple):
    id: int
    over: bool
    variant: str
    title: str
    seats: tuple[Seat, ...]
    first: int
    wins: tuple[int, ...]
    seed: int
    throws: int
    played: int  # when it was last saved, in seconds since 1970
    forgotten: int
    to_beat: tuple[int, ...]  # a challenge's result, or nothing
    approximate: bool
    for_a_class: bool
    daily: int
    edits: int
    changed_hands: bool
    start: State
    moves: list[str]
    now: State


class Save(NamedTuple):
    text: str
    contents: Contents | None
    fault: Fault | None = None  # why it has no contents

    @property
    def is_worth_keeping(self) -> bool:
        """Only a game in which nothing has happened is not."""
        game = self.contents
        return not game or bool(game.moves or game.throws or any(game.now["scores"] + game.wins))

    @property
    def is_over(self) -> bool:
        return bool(self.contents and self.contents.over)

    @property
    def is_under_way(self) -> bool:
        return bool(self.contents and not self.contents.over and self.is_worth_keeping)

    @property
    def scores(self) -> tuple[int, ...]:
        return self.contents.now["scores"] if self.contents else ()

    @property
    def daily(self) -> int:
        return self.contents.daily if self.contents else 0

    @property
    def ids(self) -> list[str]:
        """Of its rule set and its players."""
        game = self.contents
        return [game.variant, *(seat.player for seat in game.seats)] if game else []

    def continues(self, other: "Save") -> bool:
        """Whether it is the same game, with every move that the other has. Only then may it
        take the other's place."""
        ours, theirs = self.contents, other.contents
        if not (ours and theirs):
            return self.text == other.text
        if ours.id != theirs.id or ours.throws < theirs.throws or ours.edits < theirs.edits:
            return False
        moves = theirs.moves
        if theirs.for_a_class and ours.edits > theirs.edits and moves[-1:] == [Hold.notation]:
            moves = moves[:-1]  # that hold may have been taken back
        if ours.forgotten + len(ours.moves) < theirs.forgotten + len(moves):
            return False
        begin = max(ours.forgotten, theirs.forgotten)  # compare the moves that both remember
        shared = moves[begin - theirs.forgotten :]
        return ours.moves[begin - ours.forgotten :][: len(shared)] == shared


class Unusable(Exception):
    def __init__(self, save: Save, fault: Fault) -> None:
        self.save, self.fault = save, fault


class Reopened(NamedTuple):
    match: Match
    players_gone: list[str]  # their ids; people have taken their seats
    moves_dropped: bool


def write(match: Match, catalogue: Catalogue, time: float) -> Save:
    variant = match.game.variant
    contents = Contents(
        id=match.id,
        over=match.game.winner is not None,
        variant=catalogue.id_of(variant),
        title=variant.title[:80],
        seats=match.seats,
        first=match.game.first,
        wins=match.earlier_wins,
        seed=match.seed,
        throws=match.throws,
        played=int(time),
        forgotten=match.forgotten,
        to_beat=match.to_beat or (),
        approximate=match.is_approximate,
        for_a_class=match.is_for_a_class,
        daily=match.daily,
        edits=match.edits,
        changed_hands=match.has_changed_hands,
        start=_state(match.start),
        moves=[move.notation for move in match.moves],
        now=_state(match.game),
    )
    # The id and the seed are too large for JavaScript's numbers.
    as_text = {"id": str(match.id), "seed": str(match.seed), "moves": " ".join(contents.moves)}
    return Save(json.dumps({"version": VERSION, **contents._asdict(), **as_text}), contents)


def read(text: str) -> Save:
    try:
        data = parse(text)
        if _whole(data["version"], 1) > VERSION:
            return Save(text, None, Fault.NEWER)
        return Save(text, _contents(_upgraded(data)))
    except TooLarge:
        return Save(text, None, Fault.TOO_LARGE)
    except WRONG_SHAPE:
        return Save(text, None, Fault.DAMAGED)


def reopen(save: Save, catalogue: Catalogue, other_rules: str = "") -> Reopened:
    """Raises Unusable, or WorkshopNeeded."""
    saved = save.contents
    if not saved:
        raise Unusable(save, save.fault or Fault.DAMAGED)
    variant = catalogue.rule_set(other_rules or saved.variant)
    if not variant:
        raise Unusable(save, Fault.RULES_GONE)
    gone = [seat.player for seat in saved.seats if not catalogue.can_play(seat.player)]
    seats = tuple(Seat(name, HUMAN if player in gone else player) for name, player in saved.seats)
    now = _game(saved.now, variant, saved.first)
    without_moves = Match(
        replace(now, has_ended=True) if saved.over and variant.ending else now,
        seats,
        saved.seed,
        saved.throws,
        saved.id,
        wins_kept(saved.wins, saved.seats, seats),
        forgotten=saved.forgotten + len(saved.moves),
        is_approximate=saved.approximate,
        daily=0 if other_rules else saved.daily,
        edits=saved.edits,
        has_changed_hands=saved.changed_hands,
    )
    without_moves.is_for_a_class = saved.for_a_class and without_moves.could_be_for_a_class
    # A challenge counts only while its rules and its players are the same.
    to_beat = Result(*saved.to_beat) if saved.to_beat and not (other_rules or gone) else None
    replayed = _replay(saved, replace(without_moves, to_beat=to_beat))
    return Reopened(replayed or without_moves, gone, moves_dropped=not replayed)


def _upgraded(data: Any) -> Any:
    if data["version"] == 1:
        data["opponent"] = HUMAN
    if data["version"] <= 2:
        first, second = data["names"]
        data |= {"seats": [(first, HUMAN), (second, data["opponent"])], "first": 0, "wins": []}
    optional = {"title": "", "played": 0, "forgotten": 0, "to_beat": [], "start": {}, "moves": ""}
    return optional | data


def _contents(data: Any) -> Contents:
    now = _checked_state(data["now"])
    seats = tuple(Seat(_text(name)[:MAX_NAME], _text(player)) for name, player in data["seats"])
    wins = tuple(map(_whole, data["wins"]))
    if len(seats) != len(now["scores"]) or len(wins) not in (0, len(seats)):
        raise ValueError("the seats and the scores differ in number")
    return Contents(
        id=int(data["id"]),
        over=data["over"] is True,
        variant=_text(data["variant"]),
        title=_text(data["title"]),
        seats=seats,
        first=_whole(data["first"], 0, len(seats) - 1),
        wins=wins,
        seed=int(data["seed"]) % SEED_LIMIT,
        throws=_whole(data["throws"]),
        played=_whole(data["played"], 0, 10**11),
        forgotten=_whole(data["forgotten"]),
        to_beat=Result(*map(_whole, data["to_beat"])) if data["to_beat"] else (),
        approximate=data.get("approximate") is True,
        for_a_class=data.get("for_a_class") is not False,  # any that could be one used to be
        daily=_whole(data.get("daily", 0), 0, 10**6),
        edits=_whole(data.get("edits", 0)),
        changed_hands=data.get("changed_hands") is True,
        # Damage to these two costs only the history, so it is left for the replay to find.
        start=data["start"],
        moves=str(data["moves"]).split(maxsplit=MAX_MOVES),
        now=now,
    )


def _checked_state(data: Any) -> State:
    """Only its shape is checked. Which states a game can reach is for the engine to say."""
    scores = tuple(_whole(score, -inf) for score in data["scores"])
    seats = _whole(len(scores), 1, MAX_PLAYERS)
    if type(data["must_roll"]) is not bool:
        raise ValueError("must_roll is not true or false")
    state = {
        "target": _whole(data["target"], 1, MAX_TARGET),
        "scores": scores,
        "player": _whole(data["player"], 0, seats - 1),
        "turn_total": _whole(data["turn_total"], -inf),
        "dice": tuple(_whole(face, 1) for face in data["dice"]),
        "must_roll": data["must_roll"],
    }
    for name in _NEWER_STATE:
        if name in data:
            state[name] = _whole(data[name], -inf)
    return state


def _replay(saved: Contents, without_moves: Match) -> Match | None:
    """The match with its history, if today's rules lead from its moves to the same place."""
    try:
        start = _game(_checked_state(saved.start), without_moves.game.variant, saved.first)
        match = replace(without_moves, start=start, forgotten=saved.forgotten)
        for move in saved.moves:
            match.play(read_move(move))
    except Exception:  # an edited rule can raise anything
        return None
    reached = _state(match.game)
    if any(reached[name] != saved.now[name] for name in saved.now):
        return None
    return match


def _state(game: Game) -> State:
    return {name: getattr(game, name) for name in _STATE + _NEWER_STATE}


def _game(state: State, variant: Variant, first: int) -> Game:
    dice, rolls = state["dice"], state.get("rolls", 0)
    if state["turn_total"] and dice:  # formats 1 and 2 did not count the rolls
        rolls = max(rolls, 1)
    if dice and not variant.can_roll(dice):
        # The dice were edited. A turn with points has a previous roll, so give it the nearest.
        dice = tuple(min(dice[die % len(dice)], variant.sides) for die in range(variant.dice))
    return Game(variant, first=first, **state | {"dice": dice, "rolls": rolls})


def _whole(value: object, low: float = 0, high: float = inf) -> int:
    if type(value) is not int or not low <= value <= high:
        raise ValueError(f"{value!r} is out of range")
    return value


def _text(value: object) -> str:
    if not isinstance(value, str):
        raise TypeError(f"{value!r} is not text")
    return value.strip()
