"""The states of a turn, and what the engine makes of a roll or a hold in each.

Two states are told apart only by the fields that some function has been seen to read. Most moves do
the same at any scores, so those are played once and remembered.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from heapq import heappop, heappush
from math import inf
from typing import Any, NamedTuple, TypeVar

from pig_core.asking import ask_hold, ask_rule
from pig_core.check.time_limit import Endless
from pig_core.game import Game, hold, init, position_in, roll, roll_in
from pig_core.odds.added_fields import hide_added_fields, require_harmless_move
from pig_core.odds.limits import Limits, NeverEnds, TooLarge, Unsolvable
from pig_core.recorder import Recorder
from pig_core.rules import BUST, Add, Faces, Outcome, Variant

T = TypeVar("T")

NEGLIGIBLE = 1e-10  # a turn is not followed where its chance is less
SCORES = {"score", "opponent_score", "others"}
_ALWAYS_THE_SAME = {"faces", "target"}  # for one roll, wherever in the game it comes
_NOT_SCORES = {*_ALWAYS_THE_SAME, "previous", "turn_total", "rolls", "memory", "round", "variant"}
_MOST_LAPS = 3000


class State(NamedTuple):
    """What changes during a turn."""

    total: int = 0
    rolls: int = 0
    previous: Faces = ()
    memory: int = 0
    must_roll: bool = False


START = State()


class ScoreChange(NamedTuple):
    """What the end of a turn does to the scores: each is kept (1) or not (0), and then added to."""

    keeps_mine: int
    to_mine: int
    keeps_theirs: int
    to_theirs: int

    def apply(self, mine: Any, theirs: Any) -> tuple[Any, Any]:
        return self.keeps_mine * mine + self.to_mine, self.keeps_theirs * theirs + self.to_theirs


class Moves(NamedTuple):
    """Where a roll or a hold can lead from one state."""

    known: dict[State | ScoreChange, float]  # where a roll leads at any scores, and its chance
    unknown: list[tuple[Faces, float]]  # the rolls that must be played at the very scores
    hold: ScoreChange | None  # None if that must be too


class _Rolls(NamedTuple):
    """Some rolls that the rule treats alike."""

    example: Faces
    ways: int
    outcome: Outcome | None  # None if it depends on more than was known when they were grouped


class Outdated(Exception):
    """A function has shown that more must be told apart, so what was worked out must be again."""


def up_to_date(work: Callable[[], T]) -> T:
    """Do some work, and start it again each time that it turns out to be outdated."""
    while True:
        with suppress(Outdated):
            return work()


class Transitions:
    """Works out the moves from each state of a turn, for one rule set, and remembers them."""

    def __init__(self, variant: Variant, target: int, limits: Limits) -> None:
        self._start = hide_added_fields(init(variant, target))
        self.recorder = Recorder()  # of the rule and the hold, and of any strategy that plays them
        self.differs_by_seat = False
        self._variant, self._target, self._limits = variant, target, limits
        self._watched = self.rules_through(self.recorder.watched)
        self._outcome: Outcome = BUST  # what the rule and the hold of `_repeating` answer
        self._repeating = self.rules_through(lambda function: self._repeat_the_outcome)
        self._tells_previous = False
        self._example = next(variant.all_faces())
        self._told_apart = self._detail()
        self._moves: dict[State, dict[int, Moves]] = {}  # by round too
        self._first_grouping: list[_Rolls] = []
        self._leads_to: dict[object, State | ScoreChange | None] = {}

    @property
    def rounds(self) -> float:
        """How many rounds must be told apart. The last of them stands for all later ones."""
        return self.recorder.highest["round"] + 1

    def rules_through(self, wrap: Callable[[Any], Any]) -> Variant:
        """Return the rule set with its rule and its hold wrapped, and with no ending.

        Who has won is asked apart, once for all turns.
        """
        rule, on_hold = self._variant.rule, self._variant.on_hold
        return replace(
            self._variant,
            rule=wrap(rule),
            on_hold=on_hold and wrap(on_hold),
            ending=lambda _: False,
        )

    def moves(self, state: State, round: int) -> Moves:
        """Return where each move leads from this state. Raises Outdated."""
        round = int(min(round, self.rounds))
        if round not in self._moves.get(state, ()):
            game = self.game_at(self._watched, state, 0, 0, 0, round)
            known, unknown = defaultdict[State | ScoreChange, float](float), []
            for faces, ways, outcome in self._rolls_in(game):
                chance = ways / self._variant.ways_in_all
                then = self._at_any_scores(state, faces, outcome) if outcome else None
                if then is None:
                    unknown.append((faces, chance))
                else:
                    known[then] += chance
            held = None if state.must_roll else self._holding_at_any_scores(state, game)
            self.require_up_to_date()
            self._moves.setdefault(state, {})[round] = Moves(known, unknown, held)
        return self._moves[state][round]

    def game_at(
        self, rules: Variant, state: State, mine: Any, theirs: Any, seat: int, round: Any
    ) -> Game:
        """Return a game for two that is in this state. The scores may be stand-ins."""
        scores = (theirs, mine) if seat else (mine, theirs)
        return replace(
            self._start,
            variant=rules,
            scores=scores,
            player=seat,
            first=0,
            turn_total=state.total,
            dice=state.previous,
            must_roll=state.must_roll,
            rolls=state.rolls,
            memory=state.memory,
            round=round,
        )

    def play(self, game: Game, faces: Faces) -> State | tuple[Any, Any]:
        """Roll these faces, or hold if there are none. Returns the next state, or both scores."""
        after = roll(game, *faces) if faces else hold(game)
        require_harmless_move(game, after)
        if after.player == game.player:
            return self.state_of(after)
        return after.scores[game.player], after.scores[after.player]

    def state_of(self, game: Game) -> State:
        """Return the state of a game's turn, without the details that no function reads."""
        rolls = game.rolls.least if isinstance(game.rolls, _Unknown) else game.rolls
        previous = game.dice if self._tells_previous else self._example
        return State(
            int(game.turn_total),
            int(min(rolls, self.recorder.highest["rolls"] + 1)),
            previous if rolls else (),
            int(game.memory),
            game.must_roll,
        )

    def rolls_at(self, state: State, game: Game) -> Iterator[tuple[Any, float]]:
        """Yield where each roll leads from this state, at that game's scores, and its chance."""
        moves, mine = self.moves(state, game.round), game.scores[game.player]
        theirs = game.opponent_score
        for then, chance in moves.known.items():
            yield then.apply(mine, theirs) if isinstance(then, ScoreChange) else then, chance
        for faces, chance in moves.unknown:
            yield self._play_at(state, game, faces), chance

    def hold_at(self, state: State, game: Game) -> Any:
        """Return both scores after holding in this state, at that game's scores."""
        if change := self.moves(state, game.round).hold:
            return change.apply(game.scores[game.player], game.opponent_score)
        return self._play_at(state, game, ())

    def require_up_to_date(self) -> None:
        """Raise Outdated if a function has read something that the states don't tell apart."""
        for name in self.recorder.read - _NOT_SCORES - SCORES:  # in a fork
            raise Unsolvable(f"it reads .{name}, a field that the solver can't follow")
        self._tells_previous = "previous" in self.recorder.read
        if self._detail() != self._told_apart:
            self._told_apart = self._detail()
            self._moves, self._first_grouping, self._leads_to = {}, [], {}
            raise Outdated

    def advice_on(self, count: str) -> str:
        """Return advice that names the line, if "rolls" or "round" is told apart without limit."""
        line = self.recorder.lines.get(count)
        if self.recorder.highest[count] < inf or not line:
            return ""
        return f"on line {line} only compare .{count} with a number, as in .{count} < 3, or else "

    def _detail(self) -> object:
        return self._tells_previous, *self.recorder.highest.values(), self.differs_by_seat

    def _play_at(self, state: State, game: Game, faces: Faces) -> Any:
        mine, theirs = game.scores[game.player], game.opponent_score
        at = self.game_at(self._watched, state, mine, theirs, seat_of(game), game.round)
        then = self.play(at, faces)
        self.require_up_to_date()
        return then

    def _rolls_in(self, game: Game) -> list[_Rolls]:
        """Group the rolls: once by what their faces alone decide, and then for this very state."""
        if not self._first_grouping:
            every = self._variant.all_faces()
            rolls = (_Rolls(faces, self._variant.ways_to_roll(faces), None) for faces in every)
            self._first_grouping = self._grouped(rolls, game, _ALWAYS_THE_SAME)
        self._require_room(len(self._moves), len(self._first_grouping))
        return self._grouped(self._first_grouping, game, _NOT_SCORES)

    def _grouped(self, rolls: Iterable[_Rolls], game: Game, may_read: set[str]) -> list[_Rolls]:
        """Join the rolls that have one outcome, where the rule reads no more than `may_read`."""
        groups: dict[object, _Rolls] = {}
        for faces, ways, outcome in rolls:
            goes_on = isinstance(outcome, Add)
            if outcome is None:
                answer = self._try(ask_rule, roll_in(game, faces))
                outcome = answer if self.recorder.just_read <= may_read else None
                goes_on = isinstance(answer, Add)
                self.require_up_to_date()
            key = faces if outcome is None or self._tells_previous else outcome
            group = groups.get(key, _Rolls(faces, 0, outcome))
            groups[key] = _Rolls(group.example, group.ways + ways, outcome)
            if goes_on:  # so there will be many states, and a refusal need not wait for them
                states = len(groups) if self._tells_previous else min(self._target, 50)
                self._require_room(states, len(groups))
        return list(groups.values())

    def _try(self, ask: Callable[[Variant, Any], Outcome], seen: object) -> Outcome | None:
        """Return what the rule or the hold says, or None if it fails.

        It may be that no game gets there. If one does, the real move will report the mistake.
        """
        self.recorder.just_read.clear()
        try:
            return ask(self._watched, seen)
        except Endless:
            raise
        except Exception:
            return None

    def _holding_at_any_scores(self, state: State, game: Game) -> ScoreChange | None:
        outcome: Outcome = BUST  # the engine asks for it only if there is a hold of its own
        if game.variant.on_hold and game.turn_total:
            answer = self._try(ask_hold, position_in(game))
            if answer is None or not self.recorder.just_read <= _NOT_SCORES:
                return None
            outcome = answer
        first, second = (self._at_any_scores(state, (), outcome, seat) for seat in (0, 1))
        self.differs_by_seat |= first != second
        return first if first == second and isinstance(first, ScoreChange) else None

    def _at_any_scores(
        self, state: State, faces: Faces, outcome: Outcome, seat: int = 0
    ) -> State | ScoreChange | None:
        """Return where an outcome leads, or None if the engine needs the scores to say."""
        key = state, faces, outcome, seat
        if key not in self._leads_to:
            self._outcome = outcome
            self._leads_to[key] = self._with_unknown_numbers(state, faces, seat)
        return self._leads_to[key]

    def _repeat_the_outcome(self, _seen: object) -> Outcome:
        return self._outcome

    def _with_unknown_numbers(
        self, state: State, faces: Faces, seat: int
    ) -> State | ScoreChange | None:
        """Have the engine make a move with unknown scores and counts. Returns None if it can't.

        Our engine only adds to those, so it can. One that a fork has edited may look at them, which
        raises TypeError. If it looks at a count, that count is told apart from then on.
        """
        mine, theirs, round = _Unknown("mine", 0), _Unknown("theirs", 0), _Unknown("round", 1)
        rolls: Any = state.rolls and _Unknown("rolls", state.rolls)
        game = self.game_at(self._repeating, state._replace(rolls=rolls), mine, theirs, seat, round)
        with suppress(TypeError, AttributeError):
            then = self.play(game, faces)
            if isinstance(then, State):
                return then
            return ScoreChange(
                *_kept_and_added(then[0], "mine"), *_kept_and_added(then[1], "theirs")
            )
        for count, others in ("rolls", {"round": 1}), ("round", {"rolls": state.rolls}):
            try:
                self.play(replace(game, scores=(0, 0), **others), faces)  # type: ignore[arg-type]
            except (TypeError, AttributeError):
                self.recorder.note_count(count, inf)
        return None

    def _require_room(self, states: int, rolls: int) -> None:
        most_states, most_cases = self._limits.states, self._limits.cases
        if states > most_states:
            advice = self.advice_on("rolls") + "end it sooner, or remember less"
            raise TooLarge(f"a turn has over {most_states:,} states: {advice}")
        if states * rolls > most_cases:
            advice = self.advice_on("rolls") + "use fewer dice or sides"
            raise TooLarge(f"a turn has over {most_cases:,} cases: {advice}")


@dataclass(frozen=True, eq=False)
class _Unknown:
    """Any number from `least` up. It can be added to, and any other use raises TypeError."""

    name: str
    least: int

    def __add__(self, other: int) -> "_Unknown":
        if type(other) is not int:
            raise TypeError(self.name)
        return _Unknown(self.name, self.least + other)

    def __bool__(self) -> bool:
        if self.least <= 0:
            raise TypeError(self.name)
        return True

    def __eq__(self, other: object) -> bool:
        raise TypeError(self.name)


def _kept_and_added(score: Any, name: str) -> tuple[int, int]:
    if isinstance(score, _Unknown) and score.name == name:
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


def seat_of(game: Game) -> int:
    """Return 1 for whoever plays last in a round, and else 0."""
    return int((game.player + 1) % len(game.scores) == game.first)
