"""The flow of play, in the original's four steps: init, next_player, roll and hold."""

from pig_core import read_target
from pig_core.match import Hold, Match, NewTarget, Step
from pig_core.solver.tables import TableStore
from pig_web import coach, reviewer, settings, words
from pig_web.advisor import Advisor
from pig_web.answer import Answer, Link, new_match
from pig_web.computer import Computer
from pig_web.jobs import Job
from pig_web.notices import Notices, Topic
from pig_web.ports import Action, Clock, Store, View
from pig_web.shelf import Shelf
from pig_web.tabs import Tabs


class Controller:
    def __init__(
        self,
        view: View,
        store: Store,
        clock: Clock,
        notices: Notices,
        tables: TableStore,
        link: Link,
    ) -> None:
        self.view, self.store, self.clock, self.link = view, store, clock, link
        self.notices = notices
        self.shelf = Shelf(store, clock)
        self.tabs = Tabs(store, self.shelf, notices, self._sit_down)
        self.advisor = Advisor(notices, clock, tables)
        self.advisor.on_change = self._advise
        self.computer = Computer(view, clock, notices, self.advisor, self._move)
        self.coach = settings.recall(store).get("coach") is True
        self._review: Job | None = None

    def open(self) -> None:
        """Resume the saved game, or act on an answer given while Python loaded, or ask."""
        answer = self.view.read_answer()
        if saved := self.tabs.resume():
            self._sit_down(saved, self.link.problems + words.welcome(saved, self.link.variant))
        else:  # something to show behind the prompt
            self._sit_down(new_match(answer._replace(button=""), 0)[0], self.link.problems)
        if answer.button:
            self.init(answer)
        elif not saved:
            self.new_game()

    def new_game(self) -> None:
        self.tabs.follow()
        self.view.draw_shelf(self.shelf.entries(), self.tabs.restore)
        self.view.ask(words.warning(self.match))

    def init(self, answer: Answer) -> None:
        """Start the game that the prompt describes. Cancel returns to a game in progress."""
        self.tabs.follow()
        if answer.button == "cancel" and self.in_progress:
            return
        match, why = new_match(answer, self.link.seed)
        settings.remember(
            self.store, variant=answer.variant, names=match.names, opponent=match.opponent
        )
        self.tabs.replace(match)
        self._sit_down(match, self.link.problems + words.opening(match, why))
        self.link.problems = ""

    def roll(self) -> None:
        if not self.match.computers_turn:
            self._move(rolls=True)

    def hold(self) -> None:
        if not self.match.computers_turn:
            self._move(rolls=False)

    def next_player(self, step: Step) -> None:
        self.view.announce_turn(self.match, step)
        self.notices.clear(Topic.REPLACED, Topic.SET_ASIDE)  # the shelf still has those games

    def change_target(self, typed: str) -> None:
        if self.tabs.follow() or not self.in_progress:
            return
        game = self.match.game
        target, why = read_target(typed, 0 if typed.strip() else game.variant.target)
        if target == game.target or not target:
            self.view.say(f"{why and f'{why}. '}The winning score stays {game.target}.")
            return
        try:
            step = self.match.play(NewTarget(target))
        except ValueError as refusal:
            self.view.say(f"The winning score stays {game.target}: {refusal}.")
        else:
            self._played(step, why and f"{why}. ")

    def toggle_coach(self) -> None:
        self.coach = not self.coach
        settings.remember(self.store, coach=self.coach)
        self._advise()

    def review(self) -> None:
        if self._review:
            self._review.cancel()
        self._review = Job(
            self.clock, reviewer.review(self.match, self.advisor, self.view, self.notices)
        )

    def offer_new_version(self, switch: Action) -> None:
        def accept() -> None:
            self.tabs.insist()
            switch()

        self.notices.show(Topic.NEW_VERSION, "A new version is ready.", "Switch", accept)

    @property
    def in_progress(self) -> bool:
        return self.match is self.tabs.match and self.match.game.winner is None

    def _move(self, rolls: bool) -> None:
        # A click aimed at a position that another tab has left behind is not a move in the new one.
        if self.tabs.follow() or not self.in_progress or (self.match.game.must_roll and not rolls):
            return
        move = self.match.throw() if rolls else Hold()
        try:
            step = self.match.play(move)
        except Exception as error:
            self.tabs.save(self.match)  # the dice have moved on, though the game has not
            self.computer.watch(self.match)
            self.notices.show(Topic.FAULT, words.failed_move(self.match, move, error))
        else:
            self._played(step)

    def _played(self, step: Step, preface: str = "") -> None:
        self.tabs.save(self.match)
        self._draw(step, preface + words.narrate(self.match, step))
        if step.ends_turn:
            self.next_player(step)

    def _sit_down(self, match: Match, message: str) -> None:
        self.match = match
        if self._review:
            self._review.cancel()
        self.view.close_review()
        self._draw(None, message)
        if self.view.is_asking():
            self.view.ask(words.warning(match))

    def _draw(self, step: Step | None, message: str) -> None:
        self.view.draw(self.match, self.in_progress and not self.match.computers_turn, step)
        self.view.say(message)
        self._advise()
        self.computer.watch(self.match)

    def _advise(self) -> None:
        self.view.advise(coach.advice(self.match, self.advisor, self.coach, self.in_progress))
