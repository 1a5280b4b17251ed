"""Exact win rates of two strategies."""

from functools import cache, partial

from pig_core.players import Position, Strategy, ask
from pig_core.rules import Variant
from pig_core.solver.limits import NATIVE, TooLarge, require_known, require_usual_engine
from pig_core.solver.step2_draw.turns import Turn
from pig_core.solver.step4_answer.chain import Chain, Side, best_side
from pig_core.solver.step4_answer.odds import Odds
from pig_core.solver.step4_answer.spread import Plan, Spread, plan_for
from pig_core.watched import Watcher, from_fields
from pig_core.work import Work, part

# Every turn's endings are kept, which takes more memory than solving.
LIMITS = NATIVE._replace(target=500)
_KNOWN = {"score", "opponent_score", "turn_total", "target", "previous", "variant", "rolls"}


def duel(
    first: Strategy | Odds, second: Strategy | Odds, variant: Variant, target: int
) -> Work[tuple[float, float]]:
    """The chance that `first` wins when it starts, and when it does not."""
    if target > LIMITS.target:
        raise TooLarge(f"the winning score is above {LIMITS.target}")
    turn = Turn(variant, target, LIMITS)
    rates = yield from meet(side_of(first, turn), side_of(second, turn))
    yield from require_usual_engine(variant, target)
    return rates


def meet(first: Side, second: Side) -> Work[tuple[float, float]]:
    chain = Chain(first, second)
    yield from part(chain.explore(), 0, 0.7)
    return (yield from part(chain.first_wins(), 0.7, 1))


def side_of(player: Strategy | Odds, turn: Turn) -> Side:
    if isinstance(player, Odds):
        return best_side(player.turn, player.table)
    return Side(turn.target, _Follower(player, turn).spread_at)


class _Follower:
    """Plays a strategy through a turn, and asks it only about what it reads."""

    def __init__(self, player: Strategy, turn: Turn) -> None:
        self._strategy, self._turn = Watcher(partial(ask, player)), turn
        self._whatever_theirs: dict[Plan, Spread] = {}

    def spread_at(self, mine: int, theirs: int) -> Work[Spread]:
        turn = self._turn
        plan = plan_for(turn.shared or (yield from turn.graph(mine, theirs)), mine, turn.target)
        if plan in self._whatever_theirs:
            return self._whatever_theirs[plan]
        seen = {"score": mine, "opponent_score": theirs, "target": turn.target}
        known: dict[str, object] = {**seen, "variant": turn.variant}
        read: set[str] = set()

        def rolls_at(place: int) -> bool:
            state = plan.graph.states[plan.nodes[place]]
            known["previous"], known["turn_total"], known["rolls"], _ = state
            try:
                return self._strategy.ask(from_fields(Position, known.copy()))
            finally:
                read.update(self._strategy.read)
                require_known(read, _KNOWN, "position")

        spread = plan.spread(cache(rolls_at) if plan.half_life else rolls_at)
        if more := read & {"previous", "rolls"} - turn.keep:  # one node stood for several of these
            self._turn = Turn(turn.variant, turn.target, turn.limits, turn.keep | more)
            return (yield from self.spread_at(mine, theirs))
        if "opponent_score" not in read:
            self._whatever_theirs[plan] = spread
        return spread
