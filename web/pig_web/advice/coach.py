"""What the solver has to say during a game: the coach, and how well the computer is playing."""

from math import floor

from pig_core.game import Game
from pig_core.match import Match
from pig_core.odds.reasons import Because, reason_for
from pig_core.odds.solution import Solution
from pig_core.odds.stakes import stakes_of
from pig_core.players import HUMAN, PERFECT
from pig_web.advice.advisor import Advisor
from pig_web.advice.figures import told_apart
from pig_web.catalogue import Catalogue
from pig_web.ports import Advice, Store, View
from pig_web.saving import settings
from pig_web.words import coach as words
from pig_web.words import common, reasons


class Coach:
    def __init__(self, view: View, store: Store, advisor: Advisor, catalogue: Catalogue) -> None:
        self.is_on = settings.recall(store).get("coach") is True
        self._view, self._store, self._advisor, self._catalogue = view, store, advisor, catalogue
        self._match: Match | None = None
        advisor.on_change = self._draw

    def toggle(self) -> None:
        self.is_on = not self.is_on
        settings.remember(self._store, coach=self.is_on)
        if self.is_on:
            is_for_two = not self._match or len(self._match.seats) == 2
            self._view.say(words.SWITCHED_ON if is_for_two else words.SWITCHED_ON_FOR_POINTS)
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
            return words.solving_level(self._solved)
        is_perfect = solution and len(match.seats) == 2 and not match.is_approximate
        return common.PERFECT if is_perfect else words.APPROXIMATE

    def _advice(self, match: Match, solution: Solution | None) -> Advice:
        game, is_for_two = match.game, len(match.seats) == 2
        if self.is_on and is_for_two and self._advisor.is_waiting:
            return Advice((), True, why=words.solving(self._solved))
        if not self.is_on or match.computers_turn:
            return Advice((), self.is_on)
        if solution and solution.is_exact_at(game):
            try:
                return _with_chances(game, solution)
            except Exception:  # past the target the rule meets cases that solving never asked about
                return Advice((), True, why=words.NO_ADVICE)
        stakes = stakes_of(game)
        why = reasons.points_alone(stakes) if stakes else words.NO_ADVICE
        if solution and is_for_two:
            no_chance = words.ENDLESS if solution.is_endless_at(game) else words.TOO_HIGH
            why = common.joined(no_chance, why)
        return Advice((), True, why=why)


def _with_chances(game: Game, solution: Solution) -> Advice:
    chances, reason = solution.chances(game), reason_for(game, solution)
    better, why = "roll" if reason.rolls else "hold", reasons.why(game, reason)
    rolling = common.percent(chances.roll, 1)
    if chances.hold is None:
        return Advice((), True, words.if_rolling(rolling), "", better, why)
    figures = told_apart(chances.roll, chances.hold, most=3)
    if not figures:
        stakes = reasons.what_a_roll_does(reason.stakes) if reason.stakes else ""
        return Advice((), True, words.either_way(rolling), why=stakes)
    if reason.because in (Because.POINTS, Because.UNKNOWN):
        why = common.joined(why, words.plan(solution.threshold(game)))
    rolling, holding = figures
    return Advice((), True, words.if_rolling(rolling), words.if_holding(holding), better, why)
