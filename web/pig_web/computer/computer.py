"""Make the computers' moves, at a pace that a person can follow, and say how well each plays."""

import asyncio

from pig_core.game import Game
from pig_core.match import Match, Step
from pig_core.players import HUMAN, PERFECT
from pig_web.computer import opponents
from pig_web.game.catalogue import is_perfect_in
from pig_web.game.page import Page
from pig_web.game.scene import Scene
from pig_web.language import joined, percent, tr

# In seconds.
_PACE = 0.7  # between moves
_FIRST_MOVE = 1.2  # time to read how the last turn ended
_HURRIED = 0.03


class Computer:
    def __init__(self, page: Page) -> None:
        self._page = page
        self._task: asyncio.Task[None] | None = None  # its next move, while it has one to make
        self._is_hurried = False
        page.catalogue.has_computers = True
        page.features["computer"] = self
        page.listeners.changed.append(self._plan)
        page.listeners.pressed.append(self._hurry)
        page.listeners.describe.append(self._describe)
        page.listeners.describe.append(lambda scene: opponents.offer_a_step_up(page, scene))
        page.listeners.answered.append(lambda answer: opponents.play_the_computer(page, answer))

    async def with_perfect_play(self, match: Match) -> Game | None:
        """Return how a person's game against a computer ends with perfect play in their seat."""
        from pig_web.computer.same_dice import with_perfect_play  # not needed until a game ends

        return await with_perfect_play(self._page, match)

    def _plan(self, match: Match, step: Step | None) -> None:
        """Drop whatever was planned for the old position, and plan for this one."""
        if self._page.current.in_progress and _needs_a_solution(match):
            self._page.solutions.need("computer", match.game)
        elif not match.is_over:  # after a game, the review may want what is being solved
            self._page.solutions.release("computer")
        if not match.game.previous:  # a new turn
            self._is_hurried = False
            self._move_after(_FIRST_MOVE)
        else:
            self._move_after(_HURRIED if self._is_hurried else _PACE)

    def _hurry(self) -> None:
        """Play out this turn quickly, and no other."""
        if self._task and not self._is_hurried:
            self._is_hurried = True
            self._move_after(0)

    def _move_after(self, seconds: float) -> None:
        if self._task:
            self._task.cancel()
        self._task = None
        if self._page.current.in_progress and self._page.match.computers_turn:
            self._task = self._page.browser.clock.start(self._move(seconds))

    async def _move(self, seconds: float) -> None:
        """Keep trying to move. A move changes the game, and then `_plan` cancels this task."""
        from pig_web.computer.choosing import choose  # not needed until a computer plays

        page = self._page
        while True:
            await asyncio.sleep(seconds)
            if page.match.to_move == PERFECT and _needs_a_solution(page.match):
                await page.solutions.wait()
            if page.view.is_in_sight():
                page.flow.move(choose(page, page.match))
            seconds = _PACE

    def _describe(self, scene: Scene) -> None:
        match = scene.match
        seats = match.seats if self._page.current.in_progress else ()
        scene.seat_texts["level"] = [self._level(seat.player, match) for seat in seats]
        if match.computers_turn:
            scene.texts["#roller"] = tr("tap to hurry")
        if scene.is_new and len(match.seats) > 2 and _needs_a_solution(match):
            scene.intro = joined(
                scene.intro,
                tr("The strongest computer plays against its leading rival, which is approximate."),
            )

    def _level(self, player: str, match: Match) -> str:
        """Return the word under a seat's name."""
        solutions = self._page.solutions
        if player == HUMAN:
            return ""
        if player != PERFECT:
            return self._page.catalogue.level(player)
        if solutions.is_waiting and not match.is_alone:
            return tr("solving {done}", done=percent(solutions.progress))
        solution = solutions.of(match.game)
        if solution and is_perfect_in(match):
            return tr("perfect")
        if solution and solution.is_exact_at(match.game):  # though an earlier move was a guess
            return tr("now perfect")
        return tr("approximate")


def _needs_a_solution(match: Match) -> bool:
    return not match.is_alone and any(seat.player == PERFECT for seat in match.seats)
