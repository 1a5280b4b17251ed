"""What the solver has to say during a game: the coach, and how well the computer is playing."""

from pig_core.match import Match
from pig_core.players import HUMAN, PERFECT
from pig_core.review import Odds
from pig_web import settings
from pig_web.advisor import Advisor
from pig_web.ports import Advice, Store, View
from pig_web.words import percent


class Coach:
    def __init__(self, view: View, store: Store, advisor: Advisor) -> None:
        self.is_on = settings.recall(store).get("coach") is True
        self._view, self._store, self._advisor = view, store, advisor
        self._match: Match | None = None
        advisor.on_change = self._advise

    def toggle(self) -> None:
        self.is_on = not self.is_on
        settings.remember(self._store, coach=self.is_on)
        self._advise()

    def watch(self, match: Match | None) -> None:
        """Give it the game in progress, or None."""
        self._match = match
        self._advise()

    def _advise(self) -> None:
        self._view.advise(self._advice(self._match) if self._match else Advice((), self.is_on))

    def _advice(self, match: Match) -> Advice:
        levels = tuple("" if seat.player == HUMAN else seat.player for seat in match.seats)
        if not self.is_on and PERFECT not in levels:  # nothing is solved until it is needed
            self._advisor.rest()
            return Advice(levels, coach=False)
        odds, solved = self._advisor.odds(match.game), f"{int(self._advisor.progress * 100)}%"
        exact = bool(odds and odds.exact and len(levels) == 2)
        best = PERFECT if exact else "approximate" if odds else f"solving {solved}"
        advice = Advice(tuple(best if level == PERFECT else level for level in levels), self.is_on)
        if not self.is_on or (odds and match.computers_turn):
            return advice
        if not odds:
            return advice._replace(why=f"Solving this game: {solved}")
        try:
            return _coached(advice, match, odds, exact)
        except Exception:  # past the target the rule meets cases that solving never asked about
            return advice._replace(why="No advice here")


def _coached(advice: Advice, match: Match, odds: Odds, exact: bool) -> Advice:
    chances = odds.chances(match.game)
    return advice._replace(
        roll=f"Roll: {percent(chances.roll, exact)} to win",
        hold="" if chances.hold is None else f"Hold: {percent(chances.hold, exact)}",
        better="roll" if chances.says_roll(match.game) else "hold",
    )
