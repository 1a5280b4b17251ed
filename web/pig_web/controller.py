"""The flow of play, in the original's four steps: init, next_player, roll and hold."""

from dataclasses import dataclass

from pig_core.game import TargetReached
from pig_core.match import Hold, Match, NewTarget, Step
from pig_core.target import Typed, parse_target
from pig_web.catalogue import Catalogue
from pig_web.download import Download
from pig_web.notices import Notices, Topic
from pig_web.play.answer import new_id, new_match, typed_target
from pig_web.play.ladder import seats_a_step_up
from pig_web.play.link import Link
from pig_web.play.switching import Switcher
from pig_web.play.table import Table
from pig_web.ports import Answer, Store, View
from pig_web.saving import settings
from pig_web.saving.current import CurrentGame
from pig_web.words import links, notices, status
from pig_web.words.common import joined


@dataclass
class Controller:
    view: View
    store: Store
    notices: Notices
    catalogue: Catalogue
    download: Download
    link: Link
    current: CurrentGame
    table: Table
    switcher: Switcher
    _refusal: str = ""  # said again with the next move, which may come with the same tap

    def open(self, may_ask: bool = True) -> None:
        """Resume the saved game, or act on an answer given while Python loaded, or ask."""
        answer = self.view.read_answer()
        self.switcher.resume()
        if self.link.problems:
            self.notices.show(Topic.BAD_LINK, self.link.problems)
        # A link that names every seat, as a challenge does, is offered even over a game.
        link_can_start = self.link.asks("seats") or (self.link.reminder and self.current.is_over)
        if answer.button:
            self.init(answer)
        elif may_ask and (not self.current.exists or link_can_start):
            self.new_game()
        elif may_ask and not self.view.is_asking():
            self._remind_of_the_link()

    def new_game(self) -> None:
        """Ask. The answer goes to `init`."""
        self.switcher.follow()
        self.switcher.update_prompt()
        self.notices.clear(Topic.UNUSED_LINK)
        match = self.table.match
        like = Answer("", "", self.catalogue.id_of(match.game.variant), match.seats)
        self.view.ask(self.link.fill(like), over_a_game=self.current.exists)

    def init(self, answer: Answer) -> None:
        """Start the game that the prompt describes. Cancel returns to the one on the table."""
        self.switcher.follow()
        if answer.button == "ok" or not self.current.exists:
            self.download.attempt(lambda: self._start_as_answered(answer))
        if answer.button != "ok":
            self._remind_of_the_link()

    def rematch(self, by_hand: bool = False) -> None:
        if not self._is_slip(by_hand) and not self.switcher.follow() and self.current.is_over:
            match = self.table.match.rematch(new_id())
            self._start(match, joined(status.REMATCH, status.opening(match)))

    def next_opponent(self) -> None:
        """The same game, against the next computer up from the one that was just beaten."""
        match = self.table.match
        if not self.switcher.follow() and (seats := seats_a_step_up(match, self.catalogue)):
            variant = self.catalogue.id_of(match.game.variant)
            self.init(Answer("ok", str(match.game.target), variant, seats))

    def roll(self, by_hand: bool = False) -> None:
        """`by_hand` is for a real tap or key, which may be a slip, and not a script's click."""
        if not self._is_slip(by_hand) and not self.table.match.computers_turn:
            self.move(rolls=True)

    def hold(self, by_hand: bool = False) -> None:
        if not self._is_slip(by_hand) and not self.table.match.computers_turn:
            self.move(rolls=False)

    def next_player(self, step: Step) -> None:
        self.table.pause_after_a_turn()
        if self.current.in_progress:
            self.view.announce_turn(self.table.match, step)
        self.notices.clear(Topic.REPLACED, Topic.SET_ASIDE)  # Earlier games still has those

    def move(self, rolls: bool) -> None:
        """Roll or hold, for a person or for the computer."""
        match = self._match_to_play()
        if not match or (match.game.must_roll and not rolls):
            return
        move = match.throw() if rolls else Hold()
        try:
            step = match.play(move)
        except Exception as error:
            self.current.save()  # the dice have moved on, though the game has not
            self.table.wake_the_computer()
            mistake = self.catalogue.explain(error, match.game.variant.rule)
            self.notices.show(Topic.FAULT, f"{notices.move_failed(match.game, move)}\n{mistake}")
        else:
            self._played(match, step)

    def change_target(self, text: str) -> None:
        match = self._match_to_play()
        if not match:
            return
        game, typed = match.game, parse_target(text)
        target = game.variant.target if typed.kind is Typed.NOTHING else typed.target
        if target is None or target == game.target:
            self._refuse(joined(status.how_it_reads(typed), status.target_stays(game)))
            return
        ends_a_challenge = match.to_beat is not None
        try:
            step = match.play(NewTarget(target))
        except TargetReached:
            self._refuse(status.target_already_reached(game, target))
        else:
            self._refusal = status.how_it_reads(typed)
            self._played(match, step)
            if ends_a_challenge:
                self.notices.show(Topic.EDITED, links.CHALLENGE_ENDED)

    def _match_to_play(self) -> Match | None:
        # A click aimed at a position that another tab has left behind is not a move in the new one.
        if self.switcher.follow() or not self.current.in_progress:
            self._refusal = ""
            return None
        return self.current.match

    def _is_slip(self, by_hand: bool) -> bool:
        return by_hand and self.table.swallows_press()

    def _refuse(self, why: str) -> None:
        self._refusal = why
        self.view.say(why)

    def _played(self, match: Match, step: Step) -> None:
        self.current.save()
        self.table.show(joined(self._refusal, status.narrate(match, step)), step)
        self._refusal = ""
        if step.ends_turn:
            self.next_player(step)

    def _start_as_answered(self, answer: Answer) -> None:
        keeps_the_challenge = answer.button != "ok" and self.link.to_beat
        match = new_match(answer, self.catalogue, None if keeps_the_challenge else self.link.seed)
        if not keeps_the_challenge:
            match = self.link.apply(match, answer.variant)
            self.link.use_up()
        settings.remember(self.store, variant=answer.variant, seats=match.seats)
        self._start(match, status.opening(match, typed_target(answer)))

    def _remind_of_the_link(self) -> None:
        if self.link.reminder:
            offer = self.link.reopen or self.new_game
            self.notices.show(Topic.UNUSED_LINK, self.link.reminder, notices.OPEN, offer)

    def _start(self, match: Match, message: str) -> None:
        self._refusal = ""
        self.switcher.replace(match, message)
        self.table.pause.start()
