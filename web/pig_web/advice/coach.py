"""What the solver has to say during a game: the coach, and how well the computer is playing."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pig_core.game import Game
from pig_core.match import Match
from pig_core.players import HUMAN, PERFECT
from pig_web.advice.advisor import Advisor
from pig_web.catalogue import plain
from pig_web.ports import Advice, Store, View
from pig_web.saving import settings
from pig_web.words.chances import apart, percent, why

if TYPE_CHECKING:  # the page loads the solver only when it is needed
    from pig_core.solver.odds import Odds


class Coach:
    def __init__(self, view: View, store: Store, advisor: Advisor) -> None:
        self.is_on = settings.recall(store).get("coach") is True
        self._view, self._store, self._advisor = view, store, advisor
        self._match: Match | None = None
        self._last: tuple[Game, Odds, Advice] | None = None
        advisor.on_change = self._advise

    def toggle(self) -> None:
        self.is_on = not self.is_on
        settings.remember(self._store, coach=self.is_on)
        if self.is_on:
            self._view.say("The coach’s chances assume best play by everyone from then on.")
        self._advise()

    def watch(self, match: Match | None) -> None:
        """Give it the game in progress, or None."""
        self._match = match
        self._advise()

    def _advise(self) -> None:
        self._view.advise(self._advice(self._match) if self._match else Advice((), self.is_on))

    def _advice(self, match: Match) -> Advice:
        levels = tuple("" if seat.player == HUMAN else plain(seat.player) for seat in match.seats)
        if not self.is_on and PERFECT not in levels:  # nothing is solved until it is needed
            self._advisor.rest()
            return Advice(levels, coach=False)
        odds, solved = self._advisor.odds(match.game), f"{int(self._advisor.progress * 100)}%"
        exact = bool(odds and odds.exact and len(levels) == 2)
        best = PERFECT if exact else "approximate" if odds else f"solving {solved}"
        if odds and not odds.exact and self._advisor.is_solving:
            best += f", solving {solved}"
        advice = Advice(tuple(best if level == PERFECT else level for level in levels), self.is_on)
        if not self.is_on or (odds and match.computers_turn):
            return advice
        if not odds:
            return advice._replace(why=f"Solving this game: {solved}")
        try:
            return self._coached(advice, match.game, odds, exact)
        except Exception:  # past the target the rule meets cases that solving never asked about
            return advice._replace(why="No advice here")

    def _coached(self, advice: Advice, game: Game, odds: Odds, exact: bool) -> Advice:
        if self._last and self._last[:2] == (game, odds):  # progress redraws this many times a move
            return self._last[2]._replace(levels=advice.levels)
        chances = odds.chances(game)
        rolls = chances.says_roll(game)
        advice = advice._replace(why=why(game, odds.stakes(game), odds.hold_point(game), exact))
        if chances.hold is None:
            advice = advice._replace(
                roll=f"Roll: {percent(chances.roll, exact)} to win", better="roll"
            )
        elif not (both := apart(chances.roll, chances.hold, exact, most=3)):
            advice = advice._replace(roll=f"Either: {percent(chances.roll, exact)} to win")
        else:
            better = "roll" if rolls else "hold"
            advice = advice._replace(
                roll=f"Roll: {both[0]} to win", hold=f"Hold: {both[1]}", better=better
            )
        if not odds.exact:
            self._advisor.note_advice(game, rolls)
        self._last = game, odds, advice
        return advice
