"""Work out the transitions of a turn: where each roll or hold leads from each state.

Two things keep these few. States are told apart only by the fields that some function has been seen
to read. And most moves do the same at any scores, such as "add the turn total to my score", so the
engine plays those once and the answer is remembered.

The solver builds its graphs from these, and the page uses them to follow a single turn.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from math import inf
from typing import Any, NamedTuple, TypeVar

from pig_core.asking import ask_hold, ask_rule
from pig_core.check.time_limit import Endless
from pig_core.dice import MOST_THROWS, Faces
from pig_core.game import Game, hold, init, position_in, roll, roll_in
from pig_core.moves import may_hold, ways_to_roll
from pig_core.odds.added_fields import hide_added_fields, require_harmless_move
from pig_core.odds.alike import each_throw, grouped_throws
from pig_core.odds.limits import Limits, TooLarge, Unsolvable
from pig_core.odds.states import State
from pig_core.recorder import Recorder
from pig_core.rules import BUST, Add, Move, Outcome, Variant

T = TypeVar("T")

SCORES = {"score", "opponent_score", "others"}
_ALWAYS_THE_SAME = {"faces", "target"}  # fields that never differ for one roll of the dice
_OF_THE_STATE = {"previous", "turn_total", "rolls", "memory", "dice"}
_NOT_SCORES = {*_ALWAYS_THE_SAME, *_OF_THE_STATE, "round", "variant"}


class ScoreChange(NamedTuple):
    """Says what the end of a turn does to the two scores, whatever they are.

    Each score is multiplied by 1 to keep it or by 0 to drop it, and then has a number added. So
    banking 12 points is ScoreChange(1, 12, 1, 0), and a wipe is ScoreChange(0, 0, 1, 0).
    """

    keeps_mine: int
    to_mine: int
    keeps_theirs: int
    to_theirs: int

    def apply(self, mine: Any, theirs: Any) -> tuple[Any, Any]:
        return self.keeps_mine * mine + self.to_mine, self.keeps_theirs * theirs + self.to_theirs


_Destination = State | ScoreChange  # a move leads to another state, or ends the turn


class Rolls(NamedTuple):
    """Lists where one way to roll can lead from one state."""

    known: dict[_Destination, float]  # where its rolls lead at any scores, with the chance
    unknown: list[tuple[Faces, float]]  # the rolls whose effect depends on the scores


class Exits(NamedTuple):
    """Lists where each legal move leads from one state."""

    rolls: dict[Move, Rolls]  # for each way to roll
    may_hold: bool
    hold: ScoreChange | None  # None if that depends on the scores, or is not allowed


class _RollGroup(NamedTuple):
    """Some rolls that the rule treats alike, so that one example can be played for them all."""

    example: Faces
    ways: int
    outcome: Outcome | None  # None if it depends on more than was known when they were grouped


class Outdated(Exception):
    """A function has read something new, so states that were treated as one may differ.

    Whatever was worked out from those states must be worked out again.
    """


def retry_if_outdated(work: Callable[[], T]) -> T:
    """Do some work, and start it again each time that it turns out to be outdated."""
    while True:
        with suppress(Outdated):
            return work()


class Transitions:
    """Works out the moves from each state of a turn, for one rule set, and remembers them."""

    def __init__(self, variant: Variant, target: int, limits: Limits) -> None:
        self._start = hide_added_fields(init(variant, target))
        self.recorder = Recorder()  # watches the rule, the hold and any strategy that plays
        self.differs_by_seat = False  # only an edited engine can make this true
        self._variant, self._limits = variant, limits
        self._watched_rules = self.wrapped_rules(self.recorder.watched)
        self._fixed_outcome: Outcome = BUST  # all that `_fixed_rules` ever answer
        self._fixed_rules = self.wrapped_rules(lambda function: lambda seen: self._fixed_outcome)
        self._reads_previous = False
        self._any_faces = (1,) * variant.dice  # the previous roll, while nothing reads that
        self._detail = self._detail_needed()
        self._exits: dict[State, dict[int, Exits]] = {}  # by state, and then by round
        self._by_faces: dict[Move, list[_RollGroup]] = {}  # grouped by what their faces decide
        self._leads_to: dict[object, _Destination | None] = {}

    def wrapped_rules(self, wrap: Callable[[Any], Any]) -> Variant:
        """Return the rule set with `wrap` applied to its rule, hold and buttons, and no way to win.

        The solver's grid finds out who has won, once for all turns.
        """
        rule, on_hold = wrap(self._variant.rule), self._variant.on_hold
        on_hold = on_hold and wrap(on_hold)
        buttons = tuple((label, wrap(function)) for label, function in self._variant.buttons)
        return replace(
            self._variant, rule=rule, on_hold=on_hold, buttons=buttons, ending=lambda board: False
        )

    def exits(self, state: State, round: int) -> Exits:
        """Return where each move leads from this state. Raises Outdated."""
        round = int(min(round, self.recorder.rounds))
        if round not in self._exits.get(state, ()):
            game = self.game_at(self._watched_rules, state, 0, 0, 0, round)
            rolls = {move: self._rolls(state, game, move) for move in self._ways_to_roll(game)}
            can_hold = may_hold(replace(game, variant=self._variant))
            held = self._holding_at_any_scores(state, game) if can_hold else None
            self.require_up_to_date()
            self._exits.setdefault(state, {})[round] = Exits(rolls, can_hold, held)
        return self._exits[state][round]

    def game_at(
        self, rules: Variant, state: State, mine: Any, theirs: Any, seat: int, round: Any
    ) -> Game:
        """Return a game for two that is in this state. The scores need not be plain numbers."""
        return replace(
            self._start,
            variant=rules,
            scores=(theirs, mine) if seat else (mine, theirs),
            player=seat,
            first=0,
            turn_total=state.total,
            dice=state.previous,
            must_roll=state.must_roll,
            rolls=state.rolls,
            memory=state.memory,
            round=round,
            next_dice=state.next_dice,
        )

    def play(self, game: Game, faces: Faces = (), button: str = "") -> State | tuple[Any, Any]:
        """Roll these faces, or hold if there are none. Return the next state, or both scores."""
        after = roll(game, *faces, button=button) if faces else hold(game)
        require_harmless_move(game, after)
        if after.player == game.player:
            return self.state_of(after)
        return after.scores[game.player], after.scores[after.player]

    def state_of(self, game: Game) -> State:
        """Return the state of a game's turn, without the details that no function reads."""
        rolls = game.rolls.least if isinstance(game.rolls, _Unknown) else game.rolls
        rolls = int(min(rolls, self.recorder.highest["rolls"] + 1))
        faces = game.dice if self._reads_previous else self._any_faces
        total, memory = int(game.turn_total), int(game.memory)  # in case they are ScoreArrays
        return State(total, rolls, faces if rolls else (), memory, game.must_roll, game.next_dice)

    def rolls_at(
        self, state: State, game: Game, moves: Iterable[Move]
    ) -> Iterator[tuple[Move, Any, float]]:
        """Yield where these moves can lead from this state, at that game's scores, with chances."""
        mine, theirs = game.scores[game.player], game.opponent_score
        here, ends = self._at_the_scores_of(game, state), dict[Outcome, Any]()
        for move in moves:
            rolls = self.exits(state, game.round).rolls[move]
            for to, chance in rolls.known.items():
                yield move, to.apply(mine, theirs) if isinstance(to, ScoreChange) else to, chance
            for faces, chance in rolls.unknown:
                # The engine is slow, so it plays each outcome that ends the turn only once.
                outcome = ask_rule(self._watched_rules, roll_in(here, faces), move.button)
                self.require_up_to_date()
                led_to = ends.get(outcome) or self.play(here, faces, move.button)
                if not isinstance(led_to, State):
                    ends[outcome] = led_to
                yield move, led_to, chance

    def hold_at(self, state: State, game: Game) -> Any:
        """Return both scores after holding in this state, at that game's scores."""
        if change := self.exits(state, game.round).hold:
            return change.apply(game.scores[game.player], game.opponent_score)
        scores = self.play(self._at_the_scores_of(game, state))
        self.require_up_to_date()
        return scores

    def require_up_to_date(self) -> None:
        """Raise Outdated if a function has read something that the states don't tell apart."""
        for name in self.recorder.read - _NOT_SCORES - SCORES:  # a field that a fork has added
            raise Unsolvable(f"it reads .{name}, a field that the solver can't follow")
        self._reads_previous = "previous" in self.recorder.read
        if self._detail_needed() != self._detail:
            self._detail = self._detail_needed()
            self._exits, self._by_faces, self._leads_to = {}, {}, {}
            raise Outdated

    def advice_on(self, count: str) -> str:
        """Return advice that names the line, if "rolls" or "round" is told apart without limit."""
        line = self.recorder.lines.get(count)
        if self.recorder.highest[count] < inf or not line:
            return ""
        return f"on line {line} only compare .{count} with a number, as in .{count} < 3, or else "

    def _detail_needed(self) -> object:
        """Return all that decides which states are told apart, so that a change can be noticed."""
        return self._reads_previous, *self.recorder.highest.values(), self.differs_by_seat

    def _at_the_scores_of(self, game: Game, state: State) -> Game:
        """Return a game for two that is in this state, with that game's scores and round."""
        mine, theirs = game.scores[game.player], game.opponent_score
        return self.game_at(self._watched_rules, state, mine, theirs, seat_of(game), game.round)

    def _ways_to_roll(self, game: Game) -> list[Move]:
        """Return the ways to roll, or raise TooLarge if their throws are too many to go through."""
        throws = sum(map(self._variant.die.number_of_throws, game.dice_counts))
        if throws > MOST_THROWS:
            raise TooLarge(f"its dice can fall in {throws:,} ways: use fewer dice or sides")
        return ways_to_roll(game)

    def _rolls(self, state: State, game: Game, move: Move) -> Rolls:
        """Work out where one way to roll can lead from this state, which the game is in."""
        known, unknown = defaultdict[_Destination, float](float), []
        for faces, ways, outcome in self._roll_groups(game, move):
            chance = ways / self._variant.die.ways_in_all(move.dice)
            to = self._at_any_scores(state, faces, move.button, outcome) if outcome else None
            if to is None:
                unknown.append((faces, chance))
            else:
                known[to] += chance
        return Rolls(known, unknown)

    def _roll_groups(self, game: Game, move: Move) -> list[_RollGroup]:
        """Group the rolls of one move that have the same outcome in this game's state.

        They are first grouped by what their faces alone decide. That is done once, for all states.
        """
        if move not in self._by_faces:
            rule, die = self._variant.rule_for(move.button), self._variant.die
            if self._reads_previous:  # then the next roll can tell any two of them apart
                throws = each_throw(die, move.dice)
            else:
                throws = grouped_throws(rule, die, move.dice)
            rolls = (_RollGroup(faces, ways, None) for faces, ways in throws)
            self._by_faces[move] = self._regrouped(rolls, game, move.button, _ALWAYS_THE_SAME)
        self._require_room(len(self._exits), len(self._by_faces[move]))
        return self._regrouped(self._by_faces[move], game, move.button, _NOT_SCORES)

    def _regrouped(
        self, rolls: Iterable[_RollGroup], game: Game, button: str, may_read: set[str]
    ) -> list[_RollGroup]:
        """Join the groups that have one outcome, where the rule reads no more than `may_read`."""
        groups: dict[object, _RollGroup] = {}
        for faces, ways, outcome in rolls:
            goes_on = isinstance(outcome, Add)
            if outcome is None:
                answer = self._outcome_or_none(ask_rule, roll_in(game, faces), button)
                outcome = answer if self.recorder.just_read <= may_read else None
                goes_on = isinstance(answer, Add)
                self.require_up_to_date()
            key = faces if outcome is None or self._reads_previous else outcome
            group = groups.get(key, _RollGroup(faces, 0, outcome))
            groups[key] = _RollGroup(group.example, group.ways + ways, outcome)
            if goes_on:  # so there will be many states, and a refusal need not wait for them
                states = len(groups) if self._reads_previous else min(self._start.target, 50)
                self._require_room(states, len(groups))
        return list(groups.values())

    def _outcome_or_none(self, ask: Callable[..., Outcome], *given: object) -> Outcome | None:
        """Return what the rule or the hold says, or None if it fails.

        It may be that no game gets there. If one does, the real move will report the mistake.
        """
        self.recorder.just_read.clear()
        try:
            return ask(self._watched_rules, *given)
        except Endless:
            raise
        except Exception:
            return None

    def _holding_at_any_scores(self, state: State, game: Game) -> ScoreChange | None:
        """Return what a hold does in this state, or None if that depends on the scores."""
        outcome: Outcome = BUST  # the engine asks for it only if there is a hold of its own
        if game.variant.on_hold and game.turn_total:
            answer = self._outcome_or_none(ask_hold, position_in(game))
            if answer is None or not self.recorder.just_read <= _NOT_SCORES:
                return None
            outcome = answer
        first, second = (self._at_any_scores(state, (), "", outcome, seat) for seat in (0, 1))
        self.differs_by_seat |= first != second
        return first if first == second and isinstance(first, ScoreChange) else None

    def _at_any_scores(
        self, state: State, faces: Faces, button: str, outcome: Outcome, seat: int = 0
    ) -> _Destination | None:
        """Return where an outcome leads, or None if the engine needs the scores to say."""
        key = state, faces, outcome, seat
        if key not in self._leads_to:
            self._fixed_outcome = outcome
            self._leads_to[key] = self._play_with_unknowns(state, faces, button, seat)
        return self._leads_to[key]

    def _play_with_unknowns(
        self, state: State, faces: Faces, button: str, seat: int
    ) -> _Destination | None:
        """Have the engine make a move with `_Unknown` scores and counts, to see what it adds.

        Our engine only adds to those numbers, so this works. One that a fork has edited may look at
        them, which raises TypeError, and then the answer is None. If it was the rolls or the round
        that it looked at, that count is told apart from then on.
        """
        mine, theirs, round = _Unknown("mine", 0), _Unknown("theirs", 0), _Unknown("round", 1)
        rolls: Any = state.rolls and _Unknown("rolls", state.rolls)
        unknown = state._replace(rolls=rolls)
        game = self.game_at(self._fixed_rules, unknown, mine, theirs, seat, round)
        with suppress(TypeError, AttributeError):
            to = self.play(game, faces, button)
            if isinstance(to, State):
                return to
            return ScoreChange(*_kept_and_added(to[0], "mine"), *_kept_and_added(to[1], "theirs"))
        for count, others in ("rolls", {"round": 1}), ("round", {"rolls": state.rolls}):
            try:  # with only this count left unknown
                self.play(replace(game, scores=(0, 0), **others), faces, button)  # type: ignore[arg-type]
            except (TypeError, AttributeError):
                self.recorder.note_count(count, inf)
        return None

    def _require_room(self, states: int, rolls: int) -> None:
        """Raise TooLarge if a turn with this many states and groups of rolls is past the limits."""
        most_states, most_cases = self._limits.states, self._limits.cases
        if states > most_states:
            advice = self.advice_on("rolls") + "end it sooner, or remember less"
            raise TooLarge(f"a turn has over {most_states:,} states: {advice}")
        if states * rolls > most_cases:
            advice = self.advice_on("rolls") + "use fewer dice or sides"
            raise TooLarge(f"a turn has over {most_cases:,} cases: {advice}")


@dataclass(frozen=True, eq=False)
class _Unknown:
    """Stands for any number from `least` up. It can be added to; other uses raise TypeError."""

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
    """Return one score's half of a ScoreChange, given what the engine made of it."""
    if isinstance(score, _Unknown) and score.name == name:
        return 1, score.least
    return 0, int(score)


def seat_of(game: Game) -> int:
    """Return this player's seat in a game for two: 1 for the last to play in a round, or else 0."""
    return int((game.player + 1) % len(game.scores) == game.first)
