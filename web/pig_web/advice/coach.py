"""What the solver has to say during a game: the coach, and how well the computer is playing."""

from __future__ import annotations

from math import floor
from typing import TYPE_CHECKING, NamedTuple

from pig_core.game import Game
from pig_core.match import Match
from pig_core.odds.reasons import Because, reason_for
from pig_core.odds.stakes import stakes_of
from pig_core.players import HUMAN, PERFECT
from pig_web.advice.advisor import Advisor
from pig_web.advice.figures import told_apart
from pig_web.catalogue import Catalogue
from pig_web.ports import Advice, Store, View
from pig_web.saving import settings
from pig_web.words import coach as words
from pig_web.words import common, reasons

if TYPE_CHECKING:  # the page loads the solver only when it is needed
    from pig_core.solver.step4_answer.odds import Odds


class _Given(NamedTuple):
    game: Game
    odds: Odds
    advice: Advice


class Coach:
    def __init__(self, view: View, store: Store, advisor: Advisor, catalogue: Catalogue) -> None:
        self.is_on = settings.recall(store).get("coach") is True
        self._view, self._store, self._advisor, self._catalogue = view, store, advisor, catalogue
        self._match: Match | None = None
        self._last: _Given | None = None
        advisor.on_change = self._draw

    def toggle(self) -> None:
        self.is_on = not self.is_on
        settings.remember(self._store, coach=self.is_on)
        if self.is_on and self._match and self._match.is_alone:
            self._view.say(words.SWITCHED_ON_ALONE)
        elif self.is_on and self._match and len(self._match.seats) > 2:
            self._view.say(words.SWITCHED_ON_IN_A_CROWD)
        elif self.is_on:
            self._view.say(words.SWITCHED_ON)
        self._draw()

    def update(self, match: Match | None) -> None:
        """Give it the game in progress, or None."""
        self._match = match
        self._draw()

    def _draw(self) -> None:
        match = self._match
        if not match:
            self._view.advise(Advice((), self.is_on))
            return
        odds = None
        is_wanted = self.is_on or any(seat.player == PERFECT for seat in match.seats)
        if is_wanted and not match.is_alone:
            odds = self._advisor.odds(match.game)
        else:  # nothing is solved until it is needed
            self._advisor.stop()
        exact = odds is not None and odds.is_exact_at(match.game)
        levels = tuple(self._level(seat.player, match.game, odds, exact) for seat in match.seats)
        self._view.advise(self._advice(match, odds, exact)._replace(levels=levels))

    @property
    def _solved(self) -> float:
        return floor(self._advisor.progress * 100) / 100

    def _level(self, player: str, game: Game, odds: Odds | None, exact: bool) -> str:
        if player == HUMAN:
            return ""
        if player != PERFECT or len(game.scores) != 2:
            return self._catalogue.level(player, game)
        if not odds:
            return words.solving_level(self._solved)
        if not odds.exact and self._advisor.is_solving:
            return words.approximate_while_solving(self._solved)
        return common.PERFECT if exact else words.APPROXIMATE

    def _advice(self, match: Match, odds: Odds | None, exact: bool) -> Advice:
        game = match.game
        if not self.is_on or (odds and match.computers_turn):
            return Advice((), self.is_on)
        if match.is_alone:
            stakes = stakes_of(game)
            return Advice((), True, why=reasons.points_alone(stakes) if stakes else words.NO_ADVICE)
        if not odds:
            return Advice((), True, why=words.solving(self._solved))
        # The solver's progress redraws this many times for each move.
        if not self._last or (self._last.game, self._last.odds) != (game, odds):
            try:
                self._last = _Given(game, odds, self._work_out(game, odds, exact))
            except Exception:  # past the target the rule meets cases that solving never asked about
                return Advice((), True, why=words.NO_ADVICE)
        return self._last.advice

    def _work_out(self, game: Game, odds: Odds, exact: bool) -> Advice:
        chances, reason = odds.against_the_leader(game), reason_for(game, odds)
        if not odds.exact:
            self._advisor.note_advice(game, reason.rolls)
        better, why = "roll" if reason.rolls else "hold", reasons.why(game, reason)
        if len(game.scores) != 2:  # these chances would be those of a game for two
            holding = "" if game.must_roll else words.HOLD
            return Advice((), True, words.ROLL, holding, better, why)
        rolling = common.chance(chances.roll, exact)
        if chances.hold is None:
            return Advice((), True, words.if_rolling(rolling), "", better, why)
        figures = told_apart(chances.roll, chances.hold, exact, most=3)
        if not figures:
            stakes = reasons.what_a_roll_does(reason.stakes) if reason.stakes else ""
            return Advice((), True, words.either_way(rolling), why=stakes)
        if exact and reason.because in (Because.POINTS, Because.UNKNOWN):
            why = common.joined(why, words.plan(odds.threshold(game)))
        rolling, holding = figures
        return Advice((), True, words.if_rolling(rolling), words.if_holding(holding), better, why)
