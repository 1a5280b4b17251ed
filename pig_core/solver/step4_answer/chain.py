"""With both players' choices fixed, a game is a Markov chain over the starts of turns."""

from collections.abc import Callable
from operator import mul
from typing import NamedTuple

from pig_core.solver.limits import NeverEnds
from pig_core.solver.step2_draw.turns import Turn
from pig_core.solver.step3_fill.settle import Vector, settle
from pig_core.solver.step4_answer.spread import Spread, Table, plan_for, shifted
from pig_core.work import Work

Start = int  # of a turn: the mover's score times the target, plus the other's score
_TURN = 1e-4  # what a turn counts for while lengths are summed, to keep them below 1


class Ending(NamedTuple):
    """How a turn ends, as chances."""

    win: float
    loss: float
    stay: float  # with the same scores
    chances: list[float]
    then: list[Start]  # the other player's, for each of those chances
    back: list[Start]  # those of them that are no nearer the end of the game
    holds_at: int = 0  # the lowest total that it banks, or else what it needs to win


class Side:
    """One player's turns. They are kept, for use against any opponent."""

    def __init__(self, target: int, spread_at: Callable[[int, int], Work[Spread]]) -> None:
        self.target, self.spread_at = target, spread_at
        self.endings: dict[Start, Ending] = {}

    def learn(self, start: Start) -> Work[Ending]:
        target = self.target
        mine, theirs = divmod(start, target)
        win, stay, holds, ends = yield from self.spread_at(mine, theirs)
        loss, back, base = 0.0, [], theirs * target + mine
        chances, then = list(holds.values()), [base + total for total in holds]
        for shift, chance in ends.items():
            me, them = shifted(mine, theirs, shift)
            if me >= target:
                win += chance
            elif them >= target:
                loss += chance
            else:
                chances.append(chance)
                then.append(them * target + me)
                if me + them <= mine + theirs:
                    back.append(then[-1])
        holds_at = min(holds, default=0 if stay == 1 else target - mine)
        ending = self.endings[start] = Ending(win, loss, stay, chances, then, back, holds_at)
        return ending


def best_side(turn: Turn, table: Table) -> Side:
    """The player who makes the best move by this table."""

    def spread_at(mine: int, theirs: int) -> Work[Spread]:
        graph = turn.shared or (yield from turn.graph(mine, theirs))
        return plan_for(graph, mine, turn.target).best_spread(table, theirs)

    return Side(turn.target, spread_at)


class Chain:
    def __init__(self, first: Side, second: Side) -> None:
        self._sides, self._target = (first, second), first.target
        self._met: tuple[set[Start], set[Start]] = {0}, {0}
        self._order: list[tuple[Start, Start]] = []  # the same scores, with each side to move

    def explore(self) -> Work[None]:
        """Find every turn that can come up, and refuse a game that can get stuck."""
        target, met = self._target, self._met
        waiting = [(0, 0), (1, 0)]
        while waiting:
            side, start = waiting.pop()
            ending = self._sides[side].endings.get(start)
            ending = ending or (yield from self._sides[side].learn(start))
            theirs = met[1 - side]
            for then in [*ending.then, self._swapped(start)] if ending.stay else ending.then:
                if then not in theirs:
                    theirs.add(then)
                    waiting.append((1 - side, then))
            yield (len(met[0]) + len(met[1]) - len(waiting)) / (2 * target**2)
        by_sum: list[list[Start]] = [[] for _ in range(2 * target)]
        for start in met[0].union(map(self._swapped, met[1])):
            by_sum[start // target + start % target].append(start)
        for starts in reversed(by_sum):
            self._order += [(start, self._swapped(start)) for start in starts]
            yield 1.0
        yield from self._require_an_end()

    def first_wins(self) -> Work[tuple[float, float]]:
        """When it starts, and when it does not."""
        return self._expect(lambda ending: ending.win, lambda ending: ending.loss)

    def turns(self) -> Work[float]:
        """The average length of a game that the first side starts."""
        lengths = yield from self._expect(lambda _: _TURN, lambda _: _TURN, most=float("inf"))
        return lengths[0] / _TURN

    def _swapped(self, start: Start) -> Start:
        return start % self._target * self._target + start // self._target

    def _require_an_end(self) -> Work[None]:
        stuck = [(side, pair[side]) for pair in self._order for side in (0, 1)]
        stuck = [(side, start) for side, start in stuck if start in self._met[side]]
        can_end: tuple[set[Start], set[Start]] = set(), set()
        while stuck:
            still = []
            for count, (side, start) in enumerate(stuck):
                win, loss, stay, _, then, *_ = self._sides[side].endings[start]
                theirs = can_end[1 - side]
                onward = not theirs.isdisjoint(then) or (stay and self._swapped(start) in theirs)
                can_end[side].add(start) if win or loss or onward else still.append((side, start))
                if not count % 256:
                    yield 1.0
            if len(still) == len(stuck):
                mine, other = divmod(still[0][1], self._target)
                raise NeverEnds(f"from {mine} to {other} the players can never finish the game")
            stuck = still

    def _expect(
        self, ours: Callable[[Ending], float], theirs: Callable[[Ending], float], most: float = 1.0
    ) -> Work[tuple[float, float]]:
        """The expected sum of what each turn yields, from the end of the game backward."""
        absent = Ending(0.0, 0.0, 0.0, [], [], [])
        values = [0.0] * self._target**2, [0.0] * self._target**2
        pairs, back = [], set()
        for count, (start, swapped) in enumerate(self._order):
            a = self._sides[0].endings[start] if start in self._met[0] else absent
            b = self._sides[1].endings[swapped] if swapped in self._met[1] else absent
            # A bust hands the same scores over, so the two are solved together.
            a_leaves, b_leaves = (e.win + e.loss + sum(e.chances) if e.stay else 1 for e in (a, b))
            pairs.append((start, swapped, a, b, ours(a), theirs(b), a_leaves + a.stay * b_leaves))
            if a.back or b.back:
                back |= {(1, then) for then in a.back} | {(0, then) for then in b.back}
            if not count % 256:
                yield 0.0
        guessed = sorted(back)

        def sweep(guess: Vector, _error: float) -> Work[Vector]:
            for (side, start), value in zip(guessed, guess, strict=True):
                values[side][start] = value
            first, second = values
            from_first, from_second = first.__getitem__, second.__getitem__
            for count, (start, swapped, a, b, mine, other, leaves) in enumerate(pairs):
                mine += sum(map(mul, a.chances, map(from_second, a.then)))
                other += sum(map(mul, b.chances, map(from_first, b.then)))
                first[start] = value = (mine + a.stay * other) / leaves
                second[swapped] = other + b.stay * value
                if not count % 128:
                    yield count / len(pairs)
            return [values[side][start] for side, start in guessed]

        yield from settle(sweep, [0.5 if most == 1 else 0.0] * len(guessed), most)
        return values[0][0], values[1][0]
