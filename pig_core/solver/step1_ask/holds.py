"""Ask a rule set's own `on_hold` what holding does."""

from collections.abc import Callable
from functools import partial

from pig_core.asking import ask_hold
from pig_core.odds.limits import require_known
from pig_core.rules import BUST, EndTurn, Position, Variant
from pig_core.solver.step1_ask.rolls import COSTLY
from pig_core.solver.step1_ask.terms import NotToldApart, Scores, State
from pig_core.watched import Watcher, from_fields
from pig_core.work import Work

THEIR_SCORE = frozenset({"opponent_score", "others"})
KNOWN = frozenset({"score", "turn_total", "target", "variant", "round"}) | THEIR_SCORE | COSTLY
_BATCH = 64


def position_maker(variant: Variant, target: int, scores: Scores) -> Callable[[State], Position]:
    """Gives what a hold or a strategy is shown in each state of a turn."""
    template: dict[str, object] = {
        "turn_total": 0,  # these three come from the state
        "previous": None,
        "rolls": 0,
        "score": scores.mine,
        "opponent_score": scores.theirs,
        "others": (scores.theirs,),
        "round": scores.round,
        "target": target,
        "variant": variant,
    }

    def position_at(state: State) -> Position:
        fields = template.copy()
        fields["previous"], fields["turn_total"], fields["rolls"], _memory = state
        return from_fields(Position, fields)

    return position_at


class Holds:
    def __init__(self, variant: Variant, target: int, told_apart: set[str]) -> None:
        """`told_apart` is added to when the hold reads more of COSTLY."""
        self.on_hold = Watcher(partial(ask_hold, variant))
        self.calls = 0
        self._variant, self._target, self._told_apart = variant, target, told_apart
        self._at_any_of_theirs: dict[object, list[EndTurn]] = {}

    def ask(self, states: list[State], scores: Scores) -> Work[list[tuple[int, int]]]:
        """Both scores after holding in each state."""
        key = scores.mine, scores.round, tuple(states)
        outcomes = self._at_any_of_theirs.get(key)
        if outcomes is None:
            read: set[str] = set()
            outcomes = yield from self._outcomes(states, scores, read)
            if read.isdisjoint(THEIR_SCORE):
                self._at_any_of_theirs[key] = outcomes
        return [outcome.scores_after(scores.mine, scores.theirs) for outcome in outcomes]

    def _outcomes(self, states: list[State], scores: Scores, read: set[str]) -> Work[list[EndTurn]]:
        asked = [state for state in states if state.total]  # an empty box passes, unasked
        outcomes: list[EndTurn] = []
        position_at = position_maker(self._variant, self._target, scores)
        for at in range(0, len(asked), _BATCH):
            cases = list(map(position_at, asked[at : at + _BATCH]))
            try:
                outcomes += self.on_hold.ask_each(cases)
            finally:
                require_known(self.on_hold.read, KNOWN, "position")
            read |= self.on_hold.read
            yield 0.0
        self.calls += len(asked)
        if newly_read := (read & COSTLY) - self._told_apart:
            self._told_apart |= newly_read
            raise NotToldApart
        answers = iter(outcomes)
        return [next(answers) if state.total else BUST for state in states]
