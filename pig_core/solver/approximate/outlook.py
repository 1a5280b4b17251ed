"""Under any ending, guess from how many turns are left, which the ending itself is asked.

With several turns to come, each final score is taken to be normally distributed. With only one, it
is a matter of whether a single turn can close the gap. Until someone is at the winning score, if
there is one, it is a race to get there.
"""

from bisect import bisect_left
from dataclasses import replace
from functools import lru_cache
from math import erfc, prod, sqrt
from typing import NamedTuple

from pig_core.asking import ask_ending
from pig_core.game import Game, board_in, next_player
from pig_core.lookahead import last_turns, next_board
from pig_core.rules import Variant
from pig_core.solver.approximate.pace import leads_of
from pig_core.solver.approximate.race import Race
from pig_core.solver.step2_draw.turns import Turn

_FARTHEST = 40  # rounds that are looked ahead
_DARING = 1.5  # whoever is behind takes more risks, so scores scatter more. Fitted to duels.


class _Try(NamedTuple):
    """A turn of holding at one total."""

    mean: float  # of the lead that it adds
    variance: float
    keeps: float  # the chance that it does not wipe the score
    total: int
    reaches: float  # the chance that it gets that far


class _Table(NamedTuple):
    """A game between turns. It is quicker to hash than a Game."""

    scores: tuple[int, ...]
    player: int
    first: int
    round: int


class Outlook:
    def __init__(self, variant: Variant, target: int, typical: Turn, race: Race | None) -> None:
        """There is a `race` if the winning score has a part in the ending."""
        self._variant, self._target, self._race = variant, target, race
        totals = sorted(set(typical.graph.totals) - {0}) or [1]
        self._tries = [_try(typical, total) for total in totals[:: len(totals) // 30 + 1]]
        self._best = max(self._tries)
        self._turns_left = lru_cache(maxsize=8)(self._project)
        self._chance = lru_cache(maxsize=2**19)(self._work_out)

    def after(self, game: Game, mine: int, theirs: int) -> float:
        scores, rest = list(game.scores), (game.player, game.first, game.round)
        scores[game.player], scores[game.opponent] = mine, theirs
        return self._chance(
            _Table(tuple(scores), *rest), self._turns_left(_Table(game.scores, *rest))
        )

    def _game(self, table: _Table) -> Game:
        scores, player, first, round = table
        return Game(self._variant, self._target, scores, player, first=first, round=round)

    def _project(self, table: _Table) -> tuple[int, ...]:
        """How many more turns each seat gets after this one, if every turn is an average one."""
        board, seats = board_in(self._game(table)), len(table.scores)
        turns = [0] * seats
        for _ in range(_FARTHEST * seats):
            scores = list(board.scores)
            scores[board.next] += max(1, round(self._best.mean))
            board = next_board(replace(board, scores=tuple(scores)))
            if ask_ending(self._variant, board):
                break
            turns[(board.next + table.first) % seats] += 1
        return tuple(turns)

    def _work_out(self, table: _Table, turns: tuple[int, ...]) -> float:
        me, game = table.player, next_player(self._game(table))
        if game.winner is not None:
            return 1.0 if game.winner == me else 0.0
        if to_play := last_turns(game):
            turns = tuple(to_play.count(seat) for seat in range(len(turns)))
        elif self._race and max(game.scores) < self._target:
            return self._by_race(self._race, self._game(table))
        else:
            turns = tuple(max(1, count) for count in turns)
        rivals = (seat for seat in range(len(turns)) if seat != me)
        scores = game.scores
        return prod(self._beats(scores[me], turns[me], scores[n], turns[n]) for n in rivals)

    def _by_race(self, race: Race, game: Game) -> float:
        """Whoever gets to the target first wins, unless the other has a reply and makes it."""
        me, them = game.player, game.opponent
        first = race.after(game, game.scores[me], game.scores[them])
        return first * (1 - self._reply(game, me, them)) + (1 - first) * self._reply(game, them, me)

    def _reply(self, game: Game, finisher: int, other: int) -> float:
        scores = list(game.scores)
        scores[finisher] = self._target
        if next_player(replace(game, scores=tuple(scores), player=finisher)).winner is not None:
            return 0.0
        return self._chance_to_score(self._target + 1 - scores[other])

    def _beats(self, mine: int, my_turns: int, theirs: int, their_turns: int) -> float:
        if not my_turns:
            stays_ahead = 1 - self._chance_to_score(mine - theirs + 1) if their_turns else 1.0
            return 0.0 if mine < theirs else stays_ahead / 2 if mine == theirs else stays_ahead
        (me, my_variance), (them, variance) = (
            self._final(mine, my_turns),
            self._final(theirs, their_turns),
        )
        return erfc((them - me) / sqrt(2 * (my_variance + variance + 1))) / 2

    def _final(self, score: int, turns: int) -> tuple[float, float]:
        """The mean and the variance of a score after this many more turns."""
        keeps = self._best.keeps**turns
        variance = _DARING * self._best.variance * turns + score**2 * keeps * (1 - keeps)
        return score * keeps + self._best.mean * turns, variance

    def _chance_to_score(self, points: int) -> float:
        """In one turn. Between and beyond the totals that were tried, it falls geometrically."""
        if len(self._tries) == 1:
            return self._tries[0].reaches
        at = bisect_left(self._tries, points, 1, len(self._tries) - 1, key=lambda each: each.total)
        low, high = self._tries[at - 1], self._tries[at]
        steps = max(0.0, (points - low.total) / (high.total - low.total))
        return float(low.reaches * min(1.0, high.reaches / (low.reaches or 1)) ** steps)


def _try(turn: Turn, total: int) -> _Try:
    wipes, leads = leads_of(turn, lambda node: turn.graph.totals[node] < total)
    mean = sum(lead * chance for lead, chance in leads)
    variance = sum(lead**2 * chance for lead, chance in leads) - mean**2
    return _Try(mean, max(0.0, variance), 1 - wipes, total, sum(p for lead, p in leads if lead > 0))
