"""The flow of play, in the original's four steps: init, next_player, roll and hold."""

from collections.abc import Callable

from pig_core import read_target
from pig_core.match import Hold, Match, NewTarget, Step
from pig_web.advice.advisor import Advisor
from pig_web.advice.coach import Coach
from pig_web.advice.reviewer import Reviewer
from pig_web.notices import Notices, Topic
from pig_web.play.answer import Answer, new_id, new_match
from pig_web.play.computer import Computer
from pig_web.play.link import Link
from pig_web.play.pause import Pause
from pig_web.ports import Clock, Store, View
from pig_web.saving import settings
from pig_web.saving.current import Tabs
from pig_web.words import status as words


class Controller:
    def __init__(
        self, view: View, store: Store, clock: Clock, notices: Notices, advisor: Advisor, link: Link
    ) -> None:
        self.view, self.store, self.notices, self.link = view, store, notices, link
        self.clock, self.advisor = clock, advisor
        self.tabs = Tabs(store, clock, notices, self._sit_down)
        self.pause = Pause(clock, self._allow)
        self.computer = Computer(view, clock, notices, advisor, self._move)
        self.coach = Coach(view, store, advisor)
        self.reviewer = Reviewer(view, clock, notices, advisor)
        self.watchers: list[Callable[[Match, Step | None], object]] = []  # told of every change
        self._refusal = ""  # said again with the next move, which may come with the same tap

    def open(self, may_ask: bool = True) -> None:
        """Resume the saved game, or act on an answer given while Python loaded, or ask."""
        answer = self.view.read_answer()
        if saved := self.tabs.resume():
            self._sit_down(saved, self.link.problems + words.welcome(saved, self.link.title))
        else:  # something to show behind the prompt
            self._sit_down(new_match(answer._replace(button=""), 0)[0], self.link.problems)
        if answer.button:
            self.init(answer)
        elif may_ask and (not saved or (self.link.title and not self.in_progress)):
            self.new_game()

    def new_game(self) -> None:
        """Ask. The answer goes to `init`."""
        self.tabs.follow()
        self.view.draw_shelf(self.tabs.shelf.entries(), self.tabs.restore)
        like = self.link.fill(Answer("", "", self.match.game.variant.id, self.match.seats))
        self.view.ask(words.warning(self.match), like)

    def init(self, answer: Answer) -> None:
        """Start the game that the prompt describes. Cancel returns to the one on the table."""
        self.tabs.follow()
        if answer.button == "cancel" and self.tabs.match:
            return
        match, why, by_default = new_match(answer, self.link.seed)
        settings.remember(self.store, variant=answer.variant, seats=match.seats)
        self._start(match, self.link.problems + words.opening(match, why, by_default))
        self.link.use_up()

    def rematch(self, by_hand: bool = False) -> None:
        if not self._is_slip(by_hand) and not self.tabs.follow() and not self.in_progress:
            match = self.match.rematch(new_id())
            self._start(match, f"Rematch! {words.opening(match)}")

    def roll(self, by_hand: bool = False) -> None:
        """`by_hand` is for a real tap or key, which may be a slip, and not a script's click."""
        if not self._is_slip(by_hand) and not self.match.computers_turn:
            self._move(rolls=True)

    def hold(self, by_hand: bool = False) -> None:
        if not self._is_slip(by_hand) and not self.match.computers_turn:
            self._move(rolls=False)

    def next_player(self, step: Step) -> None:
        self.pause.start()
        if self.in_progress:
            self.view.announce_turn(self.match, step)
        self.notices.clear(Topic.REPLACED, Topic.SET_ASIDE)  # the shelf still has those games

    def change_target(self, typed: str) -> None:
        if self.tabs.follow() or not self.in_progress:
            return
        game = self.match.game
        target, why = read_target(typed, 0 if typed.strip() else game.variant.target)
        stays, why = f"The winning score stays {game.target}", why and f"{why}. "
        try:
            step = self.match.play(NewTarget(target)) if target not in (0, game.target) else None
            self._refusal = why if step else f"{why}{stays}. "
        except ValueError as refusal:
            step, self._refusal = None, f"{stays}: {refusal}. "
        if step:
            self._played(step)
        else:
            self.view.say(self._refusal.strip())

    @property
    def in_progress(self) -> bool:
        return self.match is self.tabs.match and self.match.game.winner is None

    def _is_slip(self, by_hand: bool) -> bool:
        if by_hand:
            self.computer.hurry(self.match)
        return by_hand and self.pause.swallows_press()

    def _move(self, rolls: bool) -> None:
        # A click aimed at a position that another tab has left behind is not a move in the new one.
        if self.tabs.follow() or not self.in_progress or (self.match.game.must_roll and not rolls):
            return
        move = self.match.throw() if rolls else Hold()
        with self.clock.guard():
            try:
                step = self.match.play(move)
            except Exception as error:
                self.tabs.save(self.match)  # the dice have moved on, though the game has not
                self.computer.watch(self.match)
                self.notices.show(Topic.FAULT, words.failed_move(self.match, move, error))
            else:
                self._played(step)

    def _played(self, step: Step) -> None:
        self.tabs.save(self.match)
        self._draw(step, self._refusal + words.narrate(self.match, step))
        if step.ends_turn:
            self.next_player(step)

    def _start(self, match: Match, message: str) -> None:
        self.tabs.replace(match)
        self._sit_down(match, message)
        self.pause.start()

    def _sit_down(self, match: Match, message: str) -> None:
        self.match = match
        self.reviewer.close()
        self._draw(None, message)
        if self.view.is_asking():
            self.view.ask(words.warning(match), None)

    def _draw(self, step: Step | None, message: str) -> None:
        self._refusal = ""
        self.view.draw(self.match, step)
        self.view.say(message)
        self._allow()
        self.coach.watch(self.match if self.in_progress else None)
        self.computer.watch(self.match)
        for watcher in self.watchers:
            watcher(self.match, step)

    def _allow(self) -> None:
        moves = {"roll"} if self.match.game.must_roll else {"roll", "hold"}
        if not self.in_progress or self.match.computers_turn:
            moves = set() if self.match.game.winner is None else {"rematch"}
        self.view.allow(set() if self.pause.is_on else moves)
