"""Switch the coach on and off, and keep its advice up to date."""

from typing import NamedTuple

from pig_core.match import Match, Step
from pig_core.rules import Move
from pig_web.game.page import Page
from pig_web.game.scene import Scene
from pig_web.language import percent, tr


class Advice(NamedTuple):
    roll: str = ""  # the line above each button
    hold: str = ""
    more: str = ""  # the line for any other moves
    better: str = ""  # "roll", "hold" or "more", if that line has the tick
    why: str = ""
    dice: int = 0  # how many the best move throws


class Coach:
    def __init__(self, page: Page) -> None:
        self.advice: Advice | None = None  # None while the coach is off
        self._page = page
        self._is_wanted = page.settings.get("coach") is True
        page.listeners.changed.append(self._ask_for_a_solution)
        page.listeners.describe.append(self._advise)

    def toggle(self) -> None:
        page = self._page
        if page.scene.is_fixed and page.current.in_progress:
            page.view.say(tr("This game is played without the coach."))
            return
        self._is_wanted = not self._is_wanted
        page.settings.set("coach", self._is_wanted)
        if self._is_wanted and (len(page.match.seats) == 2 or not page.current.in_progress):
            page.view.say(tr("The coach’s chances assume best play by everyone from then on."))
        elif self._is_wanted:
            page.view.say(
                tr("Unless two play, the coach says only what a roll is worth in points.")
            )
        self._ask_for_a_solution(page.match, None)
        page.redraw()

    def _ask_for_a_solution(self, match: Match, step: Step | None) -> None:
        if self._is_wanted and self._page.current.in_progress and len(match.seats) == 2:
            self._page.solutions.need("coach", match.game)
        elif not match.is_over:  # after a game, the review may want what is being solved
            self._page.solutions.release("coach")

    def _advise(self, scene: Scene) -> None:
        solutions, in_progress = self._page.solutions, self._page.current.in_progress
        if not self._is_wanted or (scene.is_fixed and in_progress):
            self.advice = None
        elif in_progress and len(scene.match.seats) == 2 and solutions.is_waiting:
            self.advice = Advice(
                why=tr("Solving this game: {done}", done=percent(solutions.progress))
            )
        elif in_progress and not scene.match.computers_turn:
            from pig_web.coach.advice import advice_for  # not needed until the coach is on

            roll = Move(scene.match.dice_to_throw)
            self.advice = advice_for(scene.game, roll, solutions.of(scene.game))
        else:
            self.advice = Advice()
