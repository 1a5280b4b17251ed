"""What the solver has to say during a game: the coach, and how well the computer is playing."""

from math import floor, inf

from pig_core.game import Game
from pig_core.match import Match
from pig_core.odds.reasons import Because, reason_for
from pig_core.odds.solution import Solution
from pig_core.players import HUMAN, PERFECT
from pig_web.game.catalogue import Catalogue
from pig_web.language import joined, percent, tr
from pig_web.ports import Advice, Store, View
from pig_web.saving import settings
from pig_web.solving import reasons
from pig_web.solving.solutions import Advisor


class Coach:
    def __init__(self, view: View, store: Store, advisor: Advisor, catalogue: Catalogue) -> None:
        self.is_wanted = settings.recall(store).get("coach") is True
        self._view, self._store, self._advisor, self._catalogue = view, store, advisor, catalogue
        self._match: Match | None = None
        advisor.on_change = self._draw

    @property
    def is_on(self) -> bool:
        return self.is_wanted and not (self._match and self._match.daily)

    def toggle(self) -> None:
        if self._match and self._match.daily:
            self._view.say(tr("The daily game is played without the coach."))
            return
        self.is_wanted = not self.is_wanted
        settings.remember(self._store, coach=self.is_wanted)
        if self.is_on:
            is_for_two = not self._match or len(self._match.seats) == 2
            self._view.say(
                tr("The coach’s chances assume best play by everyone from then on.")
                if is_for_two
                else tr("Unless two play, the coach says only what a roll is worth in points.")
            )
        self._draw()

    def update(self, match: Match | None) -> None:
        """Give it the game in progress, or None."""
        is_another_game = match and not (self._match and self._match.id == match.id)
        if is_another_game and not self._advisor.is_waiting:
            self._advisor.stop()
        self._match = match
        self._draw()

    def _draw(self) -> None:
        match = self._match
        if not match:
            self._view.advise(Advice((), self.is_on))
            return
        solution = None
        has_the_best = any(seat.player == PERFECT for seat in match.seats) and not match.is_alone
        if has_the_best or (self.is_on and len(match.seats) == 2):
            solution = self._advisor.solution(match.game)
        else:  # nothing is solved until it is needed
            self._advisor.stop()
        levels = tuple(self._level(seat.player, match, solution) for seat in match.seats)
        self._view.advise(self._advice(match, solution)._replace(levels=levels))

    @property
    def _solved(self) -> float:
        return min(floor(self._advisor.progress * 100), 99) / 100

    def _level(self, player: str, match: Match, solution: Solution | None) -> str:
        if player == HUMAN:
            return ""
        if player != PERFECT:
            return self._catalogue.level(player)
        if self._advisor.is_waiting:
            return tr("solving {done}", done=percent(self._solved))
        if solution and len(match.seats) == 2 and not match.is_approximate:
            return tr("perfect")
        if solution and solution.is_exact_at(match.game):  # though an earlier move was a guess
            return tr("now perfect")
        return tr("approximate")

    def _advice(self, match: Match, solution: Solution | None) -> Advice:
        game, is_for_two = match.game, len(match.seats) == 2
        if self.is_on and is_for_two and self._advisor.is_waiting:
            return Advice((), True, why=tr("Solving this game: {done}", done=percent(self._solved)))
        if not self.is_on or match.computers_turn:
            return Advice((), self.is_on)
        try:
            if solution and solution.is_exact_at(game):
                return _with_chances(game, solution)
            why = reasons.without_chances(game) or tr("No advice here")
        except Exception:  # a rule that fails is for the real move to report
            return Advice((), True, why=tr("No advice here"))
        if solution and is_for_two and solution.is_endless_at(game):
            why = joined(tr("From here the game may never end, and then nobody can win."), why)
        elif solution and is_for_two:
            why = joined(tr("These scores are higher than any that were solved."), why)
        return Advice((), True, why=why)


def _with_chances(game: Game, solution: Solution) -> Advice:
    chances, reason = solution.chances(game), reason_for(game, solution)
    better, why = "roll" if reason.rolls else "hold", reasons.why(game, reason)
    rolling = percent(chances.roll, 1)
    if chances.hold is None:
        return Advice((), True, _if_rolling(rolling), "", better, why)
    figures = _told_apart(chances.roll, chances.hold)
    if not figures:
        stakes = reasons.what_a_roll_does(reason.stakes)
        return Advice((), True, tr("Either: {chance} to win", chance=rolling), why=stakes)
    if reason.because in (Because.POINTS, Because.UNKNOWN):
        why = joined(why, _plan(solution.threshold(game)))
    rolling, holding = figures
    return Advice((), True, _if_rolling(rolling), tr("Hold: {chance}", chance=holding), better, why)


def _told_apart(first: float, second: float) -> tuple[str, str] | None:
    """With as few decimals as tell them apart. None if three don't."""
    for places in 1, 2, 3:
        one, other = percent(first, places), percent(second, places)
        if one != other:
            return one, other
    return None


def _if_rolling(chance: str) -> str:
    return tr("Roll: {chance} to win", chance=chance)


def _plan(threshold: float | None) -> str:
    if threshold is None:
        return ""
    if threshold == inf:
        return tr("Perfect play rolls until it can win.")
    return tr("Perfect play holds at {threshold}.", threshold=threshold)
