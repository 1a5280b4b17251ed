"""The flow of play: a click becomes a move, the move is saved, and the table is redrawn."""

from pig_core import VARIANTS, read_target
from pig_web import advice, notice, prompt, view, words
from pig_web.computer import Computer
from pig_web.match import HOLD, Match, Step
from pig_web.oracle import Oracle
from pig_web.review import Review
from pig_web.storage import Storage


class Table:
    def __init__(self, storage: Storage) -> None:
        self.storage = storage
        self.match, _ = prompt.read(use_target=False)  # something to show behind the prompt
        self.started = False
        self.coach = storage.settings().get("coach") is True
        self.oracle = Oracle(on_change=self._draw_advice)
        self.computer = Computer(self.oracle, lambda rolls: self._move(rolls, by_computer=True))
        self.review = Review(self.oracle)
        self._foreign = False  # the match came from another tab, and we have not played in it
        self._preface = prompt.address_problems()

    @property
    def in_progress(self) -> bool:
        return self.started and self.match.game.winner is None

    def open(self) -> None:
        """Resume the saved game, or act on an answer given while Python loaded, or ask."""
        saved = self.storage.open()
        answer = prompt.take_answer()
        if saved and saved.game.winner is None:
            self._foreign = bool(answer) or prompt.is_open()
            message = f"{self._preface}Welcome back. {words.position(saved)}"
            linked = VARIANTS.get(prompt.linked_variant() or "", saved.game.variant)
            if linked is not saved.game.variant:
                message += f" For {linked.title}, start a new game."
            self._sit_down(saved, message)
        else:
            self._redraw()
            view.say(self._preface)
        if answer:
            self.answered(answer)
        elif not self.started:
            prompt.ask()

    def new_game(self) -> None:
        self.follow_other_tab()
        prompt.ask(self._warning())

    def answered(self, answer: str) -> None:
        self.follow_other_tab()
        if answer == "cancel" and self.in_progress:
            return
        match, why = prompt.read(use_target=answer == "ok")
        game = match.game
        if self.started:
            notice.clear()  # it was about the last game
        if self._foreign:
            self._offer_back("This game has replaced one from another tab.")
        self._foreign = False
        self.storage.remember(variant=game.variant.id, names=match.names, opponent=match.opponent)
        self.storage.save(match)
        goal = f"{why}, so first to {game.target}" if why else f"First to {game.target}"
        self._sit_down(match, f"{self._preface}{goal} wins. {words.whose_turn(match)}")
        self._preface = ""

    def roll(self) -> None:
        self._move(rolls=True, by_computer=False)

    def hold(self) -> None:
        self._move(rolls=False, by_computer=False)

    def toggle_coach(self) -> None:
        self.coach = not self.coach
        self.storage.remember(coach=self.coach)
        self._redraw()

    def change_target(self, typed: str) -> None:
        if self.follow_other_tab() or not self.in_progress:
            return
        game = self.match.game
        target, why = read_target(typed, 0 if typed.strip() else game.variant.target)
        if target == game.target or not target:
            view.say(f"{why and f'{why}. '}The winning score stays {game.target}.")
            return
        try:
            step = self.match.play(f"t{target}")
        except ValueError as refusal:
            view.say(f"The winning score stays {game.target}: {refusal}.")
        else:
            self._played(step, why and f"{why}. ")

    def follow_other_tab(self) -> bool:
        """Tabs share one game. Take up what another has saved, and return whether there was any."""
        match = self.storage.changed_elsewhere()
        if not match:
            return False
        if match.id != self.match.id:
            self._offer_back("Another tab started a new game, which is now shown here.")
        self._foreign = True
        self._sit_down(match, f"Updated from another tab. {words.position(match)}")
        if prompt.is_open():
            prompt.ask(self._warning())
        return True

    def _move(self, rolls: bool, by_computer: bool) -> None:
        # A click aimed at a position that another tab has left behind is not a move in the new one.
        if self.follow_other_tab() or not self.in_progress:
            return
        match = self.match
        if by_computer != match.computers_turn or (match.game.must_roll and not rolls):
            return
        move = match.throw() if rolls else HOLD
        try:
            step = match.play(move)
        except Exception as error:
            self.storage.save(match)  # the dice have moved on, though the game has not
            self.computer.watch(match)
            what = f"The rule {match.game.variant.id} failed on a roll of {move}. Nothing changed."
            notice.show_error(what, error)
        else:
            self._played(step)

    def _warning(self) -> str:
        if not (self.in_progress and self.match.moves):
            return ""
        first, second = self.match.game.scores
        return f"Play ends the game in progress ({first} to {second}). Cancel returns to it."

    def _offer_back(self, message: str) -> None:
        replaced = self.match

        def restore() -> None:
            self.follow_other_tab()
            self._offer_back("The earlier game is back, in place of the newer one.")
            self.storage.save(replaced)
            self._sit_down(replaced, f"Restored. {words.position(replaced)}")

        if self.in_progress and replaced.moves:
            notice.show(message, "Undo", restore)

    def _sit_down(self, match: Match, message: str) -> None:
        self.match, self.started = match, True
        self.review.close()
        self.computer.watch(match)
        self._redraw()
        view.draw_dice(match)
        view.draw_effects(match, None)
        view.say(message)

    def _played(self, step: Step, preface: str = "") -> None:
        self._foreign = False
        self.storage.save(self.match)
        self.computer.watch(self.match)
        self._redraw()
        if step.is_roll or step.move == HOLD:
            view.draw_dice(self.match)
        view.draw_effects(self.match, step)
        view.say(preface + words.narrate(self.match, step))

    def _redraw(self) -> None:
        view.draw(self.match, can_move=self.in_progress and not self.match.computers_turn)
        self._draw_advice()

    def _draw_advice(self) -> None:
        advice.draw(self.match, self.oracle, self.coach, self.in_progress)
