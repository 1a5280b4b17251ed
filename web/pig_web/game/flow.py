"""The flow of play, in the original's four steps: init, next_player, roll and hold."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pig_core.game import Game, TargetReached
from pig_core.match import Hold, MadeMove, Match, NewTarget, Step, Throw
from pig_core.rules import HOLD, Move
from pig_core.target import Typed, parse_target
from pig_web.game.prompt import Answer, new_id, typed_target
from pig_web.game.words import common, status
from pig_web.language import joined, tr

if TYPE_CHECKING:
    from pig_web.game.page import Page


class Flow:
    def __init__(self, page: Page) -> None:
        self._page = page
        self._refusal = ""  # is said again with the next move, which may come with the same tap

    async def open(self) -> None:
        """Resume the saved game, or use an answer that was given while Python loaded, or ask."""
        page = self._page
        answer = page.view.read_answer()
        page.empty_table = page.prompt.new_match(answer._replace(button=""))
        await page.switcher.resume()
        page.link.report_problems()
        if any(listener(answer) for listener in page.listeners.opening):
            return
        if answer.button:
            self.init(answer)
        elif not page.current.exists or page.link.is_offered_over_a_game:
            page.prompt.ask(with_link=True)
        else:
            page.link.remind()

    def new_game(self) -> None:
        """Open the prompt. Its answer goes to `init`."""
        self._page.prompt.ask(with_link=not self._page.link.card)

    def init(self, answer: Answer) -> None:
        """Start the game that the prompt describes. Cancel returns to the one on the table."""
        page = self._page
        page.switcher.follow()
        if answer.card:  # which has no fields for names
            answer = page.prompt.with_the_remembered_names(answer)
        if any(listener(answer) for listener in page.listeners.answered):
            return
        if answer.button != "cancel" or not page.current.exists:
            page.prompt.remember_the_fields(answer)
            self.play(answer)
        if answer.button == "cancel":
            page.link.remind()

    def play(self, answer: Answer, why: str = "") -> None:
        """Start the game that an answer describes. `why` goes first in the status line."""
        page = self._page

        def make_and_start() -> None:
            # A link with a card of its own is for that card's Play, and for no other game.
            uses_the_link = not page.link.card or bool(answer.card and answer.button == "ok")
            match = page.prompt.new_match(answer, page.link.seed if uses_the_link else None)
            if uses_the_link:
                match = page.link.with_its_first_player(match)
            for listener in page.listeners.starting:
                listener(match, answer)
            if uses_the_link:
                page.link.use_up()
            page.prompt.remember_the_game(answer, match)
            typed = None if why else typed_target(answer)
            self.start(match, joined(why, status.opening(match, typed)))

        page.switcher.follow()
        page.catalogue.when_ready(make_and_start)

    def rematch(self, by_hand: bool = False) -> None:
        """Play again with the same rules and players, without asking."""
        page = self._page
        if page.is_a_slip(by_hand) or page.switcher.follow() or not page.current.is_over:
            return
        answer = page.prompt.like(page.match)._replace(button="rematch")
        match = page.match.rematch(new_id())
        for listener in page.listeners.starting:
            listener(match, answer)
        self.start(match, joined(tr("Rematch!"), status.opening(match)))

    def start(self, match: Match, intro: str) -> None:
        """Put a new match on the table."""
        page = self._page
        self._refusal = ""
        page.switcher.replace(match)
        page.show(intro, is_new=True)
        page.view.close_prompt()
        page.pause.start()
        if page.link.card:
            page.link.remind()

    def roll(self, by_hand: bool = False, button: str = "") -> Step | None:
        """Roll for the person whose turn it is.

        `by_hand` is True for a real tap or key. `button` is the label of a rule set's own.
        """
        if self._page.is_a_slip(by_hand) or self._page.match.computers_turn:
            return None
        return self.move(Move(self._page.match.dice_to_throw, button))

    def hold(self, by_hand: bool = False) -> Step | None:
        """Hold for the person whose turn it is."""
        if self._page.is_a_slip(by_hand) or self._page.match.computers_turn:
            return None
        return self.move(HOLD)

    def choose_dice(self, count: int, by_hand: bool = False) -> bool:
        """Choose how many dice Roll throws for this person. Return whether that was allowed."""
        page = self._page
        if page.is_a_slip(by_hand) or page.match.computers_turn:
            return False
        match = self._match_to_play()
        if not match or count not in match.game.dice_counts:
            return False
        match.choose_dice(count)
        match.edits += 1
        page.current.save()
        page.redraw()
        page.view.say(tr("Next: {dice}.", dice=common.number_of_dice(count)))
        return True

    def move(self, move: Move) -> Step | None:
        """Make a move, for a person or a computer. Return the step, or None if none was made."""
        page, match = self._page, self._match_to_play()
        if not match or move not in page.scene.moves:
            return None
        made = Hold() if move == HOLD else match.throw(move)
        try:
            step = match.play(made)
        except Exception as error:  # a mistake in a fork's rule
            match.failed_rolls += 1
            mistake = page.catalogue.explain(error, match.game.variant.rule_for(move.button))
            page.notices.show("rules", f"{_move_failed(match.game, made)}\n{mistake}")
            return None
        self._show(step)
        return step

    def next_player(self, step: Step) -> None:
        """Make it plain that the turn has passed. The rules have already passed it."""
        page = self._page
        if page.current.is_over:
            page.pause.start_after_a_win()
        else:
            page.pause.start()
            page.view.announce_turn(page.match, step)
        page.notices.clear("replaced", "set_aside")  # Earlier games still has those

    def change_target(self, text: str) -> None:
        """Move the winning score to what has been typed, as Pig 3.0 allows, or say why not."""
        match = self._match_to_play()
        if not match or self._page.scene.is_fixed:
            return
        game, typed = match.game, parse_target(text)
        target = game.variant.target if typed.kind is Typed.NOTHING else typed.target
        if target is None or target == game.target:
            stays = tr("The winning score stays {target}.", target=game.target)
            self._refuse(joined(status.how_it_reads(typed), stays))
            return
        try:
            step = match.play(NewTarget(target))
        except TargetReached:
            self._refuse(status.target_already_reached(game, target))
        else:
            self._refusal = status.how_it_reads(typed)
            self._show(step)

    def _match_to_play(self) -> Match | None:
        # A click aimed at a position that another tab has left behind is not a move in the new one.
        if self._page.switcher.follow() or not self._page.current.in_progress:
            self._refusal = ""
            return None
        return self._page.match

    def _refuse(self, why: str) -> None:
        self._refusal = why
        self._page.view.say(why)

    def _show(self, step: Step) -> None:
        self._page.show(self._refusal, step, save=True)
        self._refusal = ""
        if step.ends_turn:
            self.next_player(step)


def _move_failed(game: Game, move: MadeMove) -> str:
    if isinstance(move, Throw):
        dice = ", ".join(map(str, move.faces))
        what = tr("The rule {rule} failed on a roll of {dice}.", rule=game.variant.id, dice=dice)
    else:
        what = tr("The rule {rule} failed on a hold.", rule=game.variant.id)
    return joined(what, tr("Nothing changed."))
