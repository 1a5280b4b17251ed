"""Turn a match into a save, which is a JSON text, and back. docs/how-it-works.md has the format.

`write` makes a save. Going back takes two steps: `read` finds what the text holds and runs no rule,
and `reopen` plays its moves again under today's rules.
"""

import json
from dataclasses import replace
from enum import Enum, auto
from math import inf
from typing import Any, NamedTuple

from pig_core.dice import MAX_DICE
from pig_core.game import MAX_PLAYERS, Game
from pig_core.match import MAX_MOVES, MAX_NAME, SEED_LIMIT, Match, Seat, read_move, wins_kept
from pig_core.players import HUMAN
from pig_core.rules import MAX_TARGET, Variant
from pig_web.game.catalogue import Catalogue
from pig_web.saving.stored_json import WRONG_SHAPE, TooLarge, parse

VERSION = 3

State = dict[str, Any]  # the fields of a Game, apart from its rule set
_STATE = ["target", "scores", "player", "turn_total", "dice", "must_roll", "next_dice"]
_NEWER_NUMBERS = ["rolls", "memory", "round"]  # where a save lacks one, the replay brings it back


class Fault(Enum):
    """Why a save can't be opened."""

    DAMAGED = auto()
    TOO_LARGE = auto()
    NEWER = auto()
    RULES_GONE = auto()


class Contents(NamedTuple):
    """The fields of a save, once they have been checked. Most are those of a Match."""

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
    approximate: bool
    edits: int
    taken_back: int
    changed_hands: bool
    dice_chosen: tuple[int, ...]
    start: State
    moves: list[str]
    now: State
    extras: dict[str, Any]  # every other field of the JSON. Those belong to features.


class Save(NamedTuple):
    """A stored text, with what it holds or else what is wrong with it."""

    text: str
    contents: Contents | None
    fault: Fault | None = None  # why it has no contents

    @property
    def is_worth_keeping(self) -> bool:
        """Tell whether anything has happened in this game. A damaged save is kept too."""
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
    def extras(self) -> dict[str, Any]:
        return self.contents.extras if self.contents else {}

    @property
    def ids(self) -> list[str]:
        """List the ids of its rule set and its players."""
        game = self.contents
        return [game.variant, *(seat.player for seat in game.seats)] if game else []

    def continues(self, other: "Save") -> bool:
        """Tell whether this is the same game as the other, with every move that the other has.

        Only then may it be stored in the other's place.
        """
        ours, theirs = self.contents, other.contents
        if not (ours and theirs):
            return self.text == other.text
        if ours.id != theirs.id or ours.throws < theirs.throws or ours.edits < theirs.edits:
            return False
        moves = theirs.moves
        if ours.taken_back > theirs.taken_back and moves[-1:] == ["h"]:
            moves = moves[:-1]  # that hold may be the one that was taken back
        if ours.forgotten + len(ours.moves) < theirs.forgotten + len(moves):
            return False
        begin = max(ours.forgotten, theirs.forgotten)  # compare the moves that both remember
        shared = moves[begin - theirs.forgotten :]
        return ours.moves[begin - ours.forgotten :][: len(shared)] == shared


class Unusable(Exception):
    """A save can't be reopened."""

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
        approximate=match.is_approximate,
        edits=match.edits,
        taken_back=match.taken_back,
        changed_hands=match.has_changed_hands,
        dice_chosen=match.dice_chosen,
        start=_state(match.start),
        moves=[move.notation for move in match.moves],
        now=_state(match.game),
        extras=dict(match.extras),
    )
    fields = {"version": VERSION, **contents._asdict(), "moves": " ".join(contents.moves)}
    fields |= {"id": str(match.id), "seed": str(match.seed)}  # too large for JavaScript's numbers
    if taken := fields.keys() & match.extras.keys():
        raise ValueError(f"a save already has a field {taken}, so rename that in match.extras")
    del fields["extras"]
    return Save(json.dumps(fields | match.extras), contents)


def read(text: str) -> Save:
    """Find what a stored text holds. It may be anything at all, and this never raises."""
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
    """Make a match of a save, under its own rules or others. Raises Unusable or NotDownloaded."""
    saved = save.contents
    if not saved:
        raise Unusable(save, save.fault or Fault.DAMAGED)
    variant = catalogue.rule_set(other_rules or saved.variant)
    if not variant:
        raise Unusable(save, Fault.RULES_GONE)
    gone = [seat.player for seat in saved.seats if not catalogue.can_play(seat.player)]
    seats = tuple(Seat(name, HUMAN if player in gone else player) for name, player in saved.seats)
    # This is used only if the rules have changed, and they may then have other dice.
    now = _game(saved.now | {"next_dice": ()}, variant, saved.first)
    without_moves = Match(
        replace(now, has_ended=True) if saved.over and variant.ending else now,
        seats,
        saved.seed,
        saved.throws,
        saved.id,
        wins_kept(saved.wins, saved.seats, seats),
        forgotten=saved.forgotten + len(saved.moves),
        is_approximate=saved.approximate,
        has_changed_hands=saved.changed_hands or bool(gone or other_rules),
        edits=saved.edits,
        taken_back=saved.taken_back,
        dice_chosen=saved.dice_chosen,
        extras=dict(saved.extras),
    )
    replayed = _replay(saved, without_moves)
    return Reopened(replayed or without_moves, gone, moves_dropped=not replayed)


def _upgraded(data: Any) -> Any:
    """Bring an older save up to today's format, and fill in the fields that may be missing."""
    if data["version"] == 1:
        data["opponent"] = HUMAN
    if data["version"] <= 2:
        (first, second), opponent = data.pop("names"), data.pop("opponent")
        data |= {"seats": [(first, HUMAN), (second, opponent)], "first": 0, "wins": []}
    optional = {"title": "", "played": 0, "forgotten": 0, "edits": 0, "taken_back": 0}
    return optional | {"dice_chosen": [], "start": {}, "moves": ""} | data


def _contents(data: Any) -> Contents:
    now = _checked_state(data["now"])
    seats = tuple(Seat(_text(name)[:MAX_NAME], _text(player)) for name, player in data["seats"])
    wins = tuple(map(_whole, data["wins"]))
    dice_chosen = tuple(map(_whole, data["dice_chosen"]))
    if len(seats) != len(now["scores"]) or not {len(wins), len(dice_chosen)} <= {0, len(seats)}:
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
        approximate=data.get("approximate") is True,
        edits=_whole(data["edits"]),
        taken_back=_whole(data["taken_back"]),
        changed_hands=data.get("changed_hands") is True,
        dice_chosen=dice_chosen,
        # Damage to these two costs only the history, so it is left for the replay to find.
        start=data["start"],
        moves=str(data["moves"]).split(maxsplit=MAX_MOVES),
        now=now,
        extras={name: data[name] for name in data if name not in ("version", *Contents._fields)},
    )


def _checked_state(data: Any) -> State:
    """Check the shape of a saved state. Which states a game can reach is for the rules to say."""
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
        "next_dice": tuple(_whole(count, 1, MAX_DICE) for count in data.get("next_dice", ())),
    }
    for name in _NEWER_NUMBERS:
        if name in data:
            state[name] = _whole(data[name], -inf)
    return state


def _replay(saved: Contents, without_moves: Match) -> Match | None:
    """Play the saved moves again. Return None unless today's rules lead to the same place."""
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
    return {name: getattr(game, name) for name in _STATE + _NEWER_NUMBERS}


def _game(state: State, variant: Variant, first: int) -> Game:
    dice, rolls = state["dice"], state.get("rolls", 0)
    if state["turn_total"] and dice:  # formats 1 and 2 did not count the rolls
        rolls = max(rolls, 1)
    # The dice may have been edited. A turn with points has a previous roll, so give it the nearest.
    count = len(dice)
    if rolls and count and count not in variant.dice_counts and not state["next_dice"]:
        count = variant.dice
    dice = tuple(min(dice[die % len(dice)], variant.sides) for die in range(count))
    return replace(Game(variant, first=first, **state), dice=dice, rolls=rolls)


def _whole(value: object, low: float = 0, high: float = inf) -> int:
    """Return the value if it is a whole number in this range, or else raise ValueError."""
    if type(value) is not int or not low <= value <= high:
        raise ValueError(f"{value!r} is out of range")
    return value


def _text(value: object) -> str:
    if not isinstance(value, str):
        raise TypeError(f"{value!r} is not text")
    return value.strip()
