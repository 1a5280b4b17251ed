"""The states of a turn, and what the engine makes of a roll or a hold in each.

Most moves do the same at any scores. Those are played once, with stand-ins for the scores.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import wraps
from heapq import heappop, heappush
from typing import Any, NamedTuple, TypeVar

from pig_core.asking import ask_rule
from pig_core.check.time_limit import Endless
from pig_core.game import Game, hold, roll, roll_in
from pig_core.odds.limits import Limits, NeverEnds, TooLarge, Unsolvable
from pig_core.odds.stand_ins import AtLeast, Count
from pig_core.recorder import recorded
from pig_core.rules import Faces, Variant

T = TypeVar("T")

NEGLIGIBLE = 1e-10  # a turn is not followed where its chance is less
_MOST_LAPS = 3000
_WITHIN_A_TURN = {"faces", "target", "previous", "turn_total", "rolls", "memory", "variant"}
ABOUT_THE_SCORES = {"score", "opponent_score", "others", "round"}
_FIELDS_OF_A_GAME = 12


class State(NamedTuple):
    """What changes during a turn."""

    total: int = 0
    rolls: int = 0
    previous: Faces = ()
    memory: int = 0
    must_roll: bool = False


START = State()


class Change(NamedTuple):
    """What the end of a turn does to the scores: each is kept (1) or not (0), and then added to."""

    keeps_mine: int
    to_mine: int
    keeps_theirs: int
    to_theirs: int

    def apply(self, mine: Any, theirs: Any) -> tuple[Any, Any]:
        return self.keeps_mine * mine + self.to_mine, self.keeps_theirs * theirs + self.to_theirs


class Moves(NamedTuple):
    """From one state."""

    known: dict[State | Change, float]  # where a roll leads, and its chance
    unknown: list[tuple[Faces, float]]  # the rolls that must be played at the very scores
    hold: Change | None  # None if that must be too


class Outdated(Exception):
    """A function has shown that more must be told apart, so what was worked out must be again."""


def up_to_date(work: Callable[[], T]) -> T:
    while True:
        with suppress(Outdated):
            return work()


class Turns:
    def __init__(self, variant: Variant, target: int, limits: Limits, most_rounds: int = 1) -> None:
        if len(Game.__match_args__) != _FIELDS_OF_A_GAME:
            raise Unsolvable("game.py has been given a field that a table has no place for")
        self.read: set[str] = set()  # by the rule, the hold, or a strategy that is `watched` here
        self.rolls, self.round = Count(), Count(most=most_rounds)
        self.differs_by_seat = False
        self._limits, self._just_read = limits, set[str]()
        self._game = Game(
            replace(
                variant,
                rule=self.watched(variant.rule),
                on_hold=variant.on_hold and self.watched(variant.on_hold),
                ending=lambda board: False,  # who has won is asked apart, once for all turns
            ),
            target,
        )
        self._tells_previous = False
        self._example = next(variant.all_faces())
        self._told_apart = self._detail()
        self._moves: dict[State, Moves] = {}
        self._alike: list[tuple[Faces, float]] = []

    def watched(self, function: Callable[[Any], T]) -> Callable[[Any], T]:
        """The same function, but what it reads is noted, and so is any misreading of a count."""
        noted = recorded(function, self._just_read)

        @wraps(function)
        def call(seen: Any) -> T:
            answer = noted(seen)
            for name in self._just_read & {"rolls", "round"}:
                if type(count := getattr(seen, name)) is AtLeast:
                    cases = (replace(seen, **{name: count.least + more}) for more in (0, 5))
                    if count.is_unchanged and any(function(case) != answer for case in cases):
                        count.plain()
            return answer

        return call

    def moves(self, state: State) -> Moves:
        if state not in self._moves:
            self._require_room(len(self._moves), len(self._alike))
            known, unknown = defaultdict[State | Change, float](float), []
            for faces, chance in self._rolls_that_differ():
                then = self._at_any_scores(state, faces, seat=0)
                if then is None:
                    unknown.append((faces, chance))
                else:
                    known[then] += chance
            held = [] if state.must_roll else [self._at_any_scores(state, (), n) for n in (0, 1)]
            self.differs_by_seat |= len(set(held)) > 1
            change = held[0] if len(set(held)) == 1 else None
            self.require_up_to_date()
            self._moves[state] = Moves(known, unknown, change if type(change) is Change else None)
        return self._moves[state]

    def only_adds(self) -> bool:
        """Whether a turn only ever adds to the scores, and never looks at them."""
        found = []

        def onward(state: State, reach: float) -> list[tuple[State, float]]:
            known, unknown, held = self.moves(state)
            ends = [then for then in [*known, held] if isinstance(then, Change)]
            keeps_both = all(end.keeps_mine and end.keeps_theirs for end in ends)
            found.append(keeps_both and not unknown and bool(held or state.must_roll))
            states = [then for then in known if isinstance(then, State)]
            return [(s, reach * known[s]) for s in states if reach > NEGLIGIBLE and found[-1]]

        up_to_date(lambda: follow(START, 1.0, onward))
        return all(found)

    def game_at(self, state: State, mine: Any, theirs: Any, seat: int, round: Any) -> Game:
        return Game(
            self._game.variant,
            self._game.target,
            (theirs, mine) if seat else (mine, theirs),
            seat,
            state.total,
            state.previous,
            state.must_roll,
            self.rolls.at(state.rolls),
            state.memory,
            round=round,
        )

    def play(self, game: Game, faces: Faces) -> State | tuple[Any, Any]:
        """Roll these faces, or hold if there are none. Gives the next state, or both scores."""
        after = roll(game, *faces) if faces else hold(game)
        if after.player == game.player:
            return self.state_of(after)
        return after.scores[game.player], after.scores[after.player]

    def state_of(self, game: Game) -> State:
        rolls = game.rolls.least if isinstance(game.rolls, AtLeast) else game.rolls
        previous = game.dice if self._tells_previous else self._example
        return State(
            int(game.turn_total),
            min(rolls, self.rolls.cap),
            previous if rolls else (),
            int(game.memory),
            game.must_roll,
        )

    def require_up_to_date(self) -> None:
        self.read |= self._just_read
        for name in self.read - _WITHIN_A_TURN - ABOUT_THE_SCORES:  # in a fork
            raise Unsolvable(f"it reads .{name}, a field that a table has no place for")
        self._tells_previous = "previous" in self.read
        if self._detail() != self._told_apart:
            self._told_apart, self._moves, self._alike = self._detail(), {}, []
            raise Outdated

    def _require_room(self, states: int, rolls: int) -> None:
        if states > self._limits.states:
            most = self._limits.states
            raise TooLarge(f"a turn has over {most:,} states: end it sooner, or remember less")
        if states * rolls > self._limits.calls:
            most_calls = self._limits.calls
            raise TooLarge(f"a turn has over {most_calls:,} cases: use fewer dice or sides")

    def _detail(self) -> object:
        return self._tells_previous, self.rolls.cap, self.round.cap, self.differs_by_seat

    def _rolls_that_differ(self) -> list[tuple[Faces, float]]:
        """Where the rule reads only the faces, one roll stands for all that have its outcome."""
        if not self._alike:
            variant = self._game.variant
            found: dict[object, tuple[Faces, int]] = {}
            for faces in variant.all_faces():
                kind: object = faces
                self._forget_the_last_call()
                with _only_trying():
                    outcome = ask_rule(variant, roll_in(self._game, faces))
                    if self._just_read <= {"faces", "target"} and not self._tells_previous:
                        kind = outcome
                example, ways = found.get(kind, (faces, 0))
                found[kind] = example, ways + variant.ways_to_roll(faces)
                if self._tells_previous:  # then each of them leads to a state of its own
                    self._require_room(len(found), len(found))
                elif "previous" in self._just_read:
                    break
            self._forget_the_last_call()
            self.require_up_to_date()
            self._alike = [(faces, ways / variant.ways_in_all) for faces, ways in found.values()]
        return self._alike

    def _at_any_scores(self, state: State, faces: Faces, seat: int) -> State | Change | None:
        """None if the rule or the engine looks at the scores or the round."""
        mine, theirs, round = Count(0), Count(0), Count()
        self._forget_the_last_call()
        with _only_trying():
            game = self.game_at(state, mine.at(0), theirs.at(0), seat, round.at(1))
            then: Any = self.play(game, faces)
            if not isinstance(then, State):
                then = Change(*_kept_and_added(then[0], mine), *_kept_and_added(then[1], theirs))
            if self._just_read <= _WITHIN_A_TURN and (mine.cap, theirs.cap, round.cap) == (0, 0, 1):
                return then  # type: ignore[no-any-return]
        return None

    def _forget_the_last_call(self) -> None:
        self.read |= self._just_read
        self._just_read.clear()


@contextmanager
def _only_trying() -> Iterator[None]:
    """No game may get there, and a real move will report a mistake. One that is slow can't wait."""
    try:
        yield
    except Endless:
        raise
    except Exception:
        pass


def _kept_and_added(score: Any, own: Count) -> tuple[int, int]:
    if isinstance(score, AtLeast) and score.count is own:
        return 1, score.least
    return 0, int(score)


def follow(
    start: State, chance: Any, onward: Callable[[State, Any], Iterable[tuple[State, Any]]]
) -> None:
    """Pass a chance along a turn, the lowest totals first, until `onward` has no more to pass.

    What leads back to a lower total waits for another lap. A chance may be an array of them.
    """
    waiting = {start: chance}
    for _ in range(_MOST_LAPS):
        ahead, next_lap = sorted(waiting), dict[State, Any]()
        while ahead:
            state = heappop(ahead)
            for then, share in onward(state, waiting.pop(state)):
                if then > state and then not in waiting:
                    heappush(ahead, then)
                pile = waiting if then > state else next_lap
                pile[then] = pile[then] + share if then in pile else share
        if not next_lap:
            return
        waiting = next_lap
    raise NeverEnds("a turn can go on for ever, or nearly")


def rolls_at(turns: Turns, state: State, game: Game) -> Iterator[tuple[Any, float]]:
    """Where each roll leads from this state, at that game's scores, and its chance."""
    moves, mine, theirs = turns.moves(state), game.scores[game.player], game.opponent_score
    for then, chance in moves.known.items():
        yield then.apply(mine, theirs) if isinstance(then, Change) else then, chance
    for faces, chance in moves.unknown:
        yield _play_at(turns, state, game, faces), chance


def hold_at(turns: Turns, state: State, game: Game) -> Any:
    """Both scores after holding in this state, at that game's scores."""
    if change := turns.moves(state).hold:
        return change.apply(game.scores[game.player], game.opponent_score)
    return _play_at(turns, state, game, ())


def _play_at(turns: Turns, state: State, game: Game, faces: Faces) -> Any:
    mine, theirs = game.scores[game.player], game.opponent_score
    then = turns.play(turns.game_at(state, mine, theirs, seat_of(game), game.round), faces)
    turns.require_up_to_date()
    return then


def seat_of(game: Game) -> int:
    """1 for whoever plays last in a round, and else 0."""
    return int((game.player + 1) % len(game.scores) == game.first)
