"""The flow of play, in the original's four steps: init, next_player, roll and hold."""

from collections.abc import Callable
from dataclasses import dataclass

from pig_core.game import Game, TargetReached
from pig_core.match import Hold, Match, Move, NewTarget, Seat, Step, Throw
from pig_core.players import HUMAN
from pig_core.target import Typed, parse_target
from pig_web.daily.daily import Daily
from pig_web.download import Download
from pig_web.game.catalogue import Catalogue
from pig_web.game.link import Link
from pig_web.game.notices import Notices, Topic
from pig_web.game.prompt import (
    against_the_computer,
    label_for_a_step_up,
    new_id,
    new_match,
    seats_a_step_up,
    tidy_names,
    tidy_seats,
    typed_target,
)
from pig_web.game.scene import Table
from pig_web.game.words import status
from pig_web.language import joined, tr
from pig_web.ports import Answer, Store, View
from pig_web.saving import settings
from pig_web.saving.current import CurrentGame
from pig_web.saving.switching import Switcher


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
    daily: Daily
    _refusal: str = ""  # said again with the next move, which may come with the same tap

    def open(self, may_ask: bool = True) -> None:
        """Resume the saved game, or act on an answer given while Python loaded, or ask."""
        answer = self.view.read_answer()
        self.switcher.resume()
        if self.link.problems:
            self.notices.show(Topic.BAD_LINK, self.link.problems)
        if self._is_the_links_game():
            self.link.use_up()
        if self._carry_on_with_the_challenge(answer):
            return
        # A link that names every seat, as a challenge does, is offered even over a game.
        link_can_start = self.link.asks("seats") or (self.link.reminder and self.current.is_over)
        if answer.button:
            self.init(answer)
        elif may_ask and (not self.current.exists or link_can_start or self.link.is_for_the_daily):
            self._offer_the_link()
        elif may_ask and not self.view.is_asking():
            self._remind_of_the_link()

    def new_game(self) -> None:
        """Ask. The answer goes to `init`."""
        self._ask(lambda like: like if self.link.to_beat else self.link.fill(like))

    def init(self, answer: Answer) -> None:
        """Start the game that the prompt describes. Cancel returns to the one on the table."""
        self.switcher.follow()
        if answer.card == "challenge" and self._carry_on_with_the_challenge(answer):
            return
        if answer.button == "daily":
            self.daily.play()
        elif answer.button != "cancel" or not self.current.exists:
            if not answer.card:  # so the seats were there to be edited
                settings.remember(self.store, seats=tidy_names(answer.seats))
            self.play(answer)
        if answer.card == "daily":
            self.link.use_up()
        if answer.button == "cancel" or self.link.to_beat:
            self._remind_of_the_link()

    def play(self, answer: Answer) -> None:
        """Start the game that an answer describes, whether or not it came from the prompt."""
        self.switcher.follow()
        self.download.attempt(lambda: self._start_as_answered(answer))
        if self.link.to_beat:
            self._remind_of_the_link()

    def offer_what_is_next(self) -> None:
        """After a game, that is the main button. `next_game` is what it does."""
        match = self.table.match
        label = self.daily.offer() or label_for_a_step_up(match, self.catalogue)
        self.view.offer_next(label, else_share=bool(match.daily))

    def rematch(self, by_hand: bool = False) -> None:
        if not self._is_slip(by_hand) and not self.switcher.follow() and self.current.is_over:
            match = self.table.match.rematch(new_id())
            self._start(match, joined(tr("Rematch!"), status.opening(match)))

    def next_game(self) -> None:
        """Today's, or the same game against the next computer up from the one just beaten."""
        match = self.table.match
        if self.daily.is_due():
            self.daily.play()
        elif not self.switcher.follow() and (seats := seats_a_step_up(match, self.catalogue)):
            variant = self.catalogue.id_of(match.game.variant)
            self.play(Answer("ok", str(match.game.target), variant, seats))

    def roll(self, by_hand: bool = False) -> None:
        """`by_hand` is for a real tap or key, which may be a slip, and not a script's click."""
        if not self._is_slip(by_hand) and not self.table.match.computers_turn:
            self.move(rolls=True)

    def hold(self, by_hand: bool = False) -> None:
        if not self._is_slip(by_hand) and not self.table.match.computers_turn:
            self.move(rolls=False)

    def take_back(self) -> None:
        match = self.table.match
        if not self.switcher.follow() and match.can_take_back:
            before = match.without_its_last_move()
            self.current.rewind(before)
            self.table.show(joined(tr("The hold is taken back."), status.position(before)))

    def reseat(self, game_id: int, seats: tuple[Seat, ...]) -> None:
        """Change the names or the players of the game on the table."""
        self.switcher.follow()
        match, tidy = self.current.match, tidy_seats(seats, self.catalogue)
        if not match or match.id != game_id or match.seats == tidy:
            return
        was_a_challenge = match.to_beat
        if not match.daily:
            self._remember_the_edit(match.seats, tidy)
        match.reseat(tidy)
        self.current.save()
        self.table.show(status.position(match))
        if was_a_challenge and not match.to_beat:
            self._end_the_challenge()

    def next_player(self, step: Step) -> None:
        self.table.pause.start(after_a_win=self.current.is_over)
        if self.current.in_progress:
            self.view.announce_turn(self.table.match, step)
        self.notices.clear(Topic.REPLACED, Topic.SET_ASIDE)  # Earlier games still has those

    def move(self, rolls: bool) -> None:
        """Roll or hold, for a person or for the computer."""
        match = self._match_to_play()
        if not match or not (rolls or match.can_hold):
            return
        move = match.throw() if rolls else Hold()
        try:
            step = match.play(move)
        except Exception as error:
            self.current.save()  # the dice have moved on, though the game has not
            self.table.wake_the_computer()
            mistake = self.catalogue.explain(error, match.game.variant.rule)
            self.notices.show(Topic.FAULT, f"{_move_failed(match.game, move)}\n{mistake}")
        else:
            self._played(match, step)

    def change_target(self, text: str) -> None:
        match = self._match_to_play()
        if not match or match.daily:
            return
        game, typed = match.game, parse_target(text)
        target = game.variant.target if typed.kind is Typed.NOTHING else typed.target
        if target is None or target == game.target:
            stays = tr("The winning score stays {target}.", target=game.target)
            self._refuse(joined(status.how_it_reads(typed), stays))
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
                self._end_the_challenge()

    def _end_the_challenge(self) -> None:
        what = tr("After that change, this game no longer counts as the challenge.")
        self.notices.show(Topic.EDITED, what)

    def _is_the_links_game(self) -> bool:
        """Whoever opens the link to today's game again, or a class's, wants to carry on."""
        match = self.table.match
        if self.link.is_for_the_daily:
            return self.daily.is_on_the_table
        is_the_same = self.link.asks("variant") == self.catalogue.id_of(match.game.variant)
        is_under_way = self.current.in_progress and match.is_for_a_class
        return is_under_way and self.link.is_for_a_class and is_the_same

    def _carry_on_with_the_challenge(self, answer: Answer) -> bool:
        """If the link's challenge has been begun on this device, go back to it and return True."""
        if not self.link.to_beat:
            return False
        saves = self.current.games.with_field("to_beat", rf"\[{self.link.to_beat.score},").values()
        begun = next(filter(self.link.is_the_challenge_of, saves), None)
        if not begun:
            return False
        self.link.use_up()
        self.link.drop_its_code()
        self.notices.clear(Topic.UNUSED_LINK)
        self.view.close_prompt()
        ours = self.current.as_save()
        if not ours or not (ours.continues(begun) or answer.button == "cancel"):
            self.switcher.restore(begun)
        return True

    def _remember_the_edit(self, before: tuple[Seat, ...], after: tuple[Seat, ...]) -> None:
        """Carry it into the next prompt. Those who are not in this game keep their places there."""
        seats = list(after)
        if self._leaves_someone_out(before):
            seats = list(settings.last_answer(self.store, self.catalogue.preselected).seats)
            for old, new in zip(before, after, strict=True):
                if old in seats:
                    seats[seats.index(old)] = new
        settings.remember(self.store, seats=seats)

    def _leaves_someone_out(self, seats: tuple[Seat, ...]) -> bool:
        """Return whether these seats have only some of the people last named in the prompt."""
        remembered = settings.last_answer(self.store, self.catalogue.preselected).seats
        people = {seat.name for seat in remembered if seat.name and seat.player == HUMAN}
        return {seat.name for seat in seats if seat.name} < people

    def _offer_the_link(self) -> None:
        self._ask(self.link.fill)

    def _ask(self, fill: Callable[[Answer], Answer]) -> None:
        self.switcher.follow()
        self.switcher.update_prompt()
        self.view.label_the_daily(self.daily.label())
        match = self.table.match
        variant = self.catalogue.id_of(match.game.variant)
        like = Answer("", "", variant, match.seats, match.is_for_a_class)
        remembered = settings.last_answer(self.store, self.catalogue.preselected)
        if match.daily:  # which leaves the table's own choices as they were
            like = remembered
        elif self._leaves_someone_out(match.seats):  # as after Play the computer
            like = like._replace(seats=remembered.seats)
        self.notices.clear(Topic.UNUSED_LINK)
        self.view.ask(fill(like), over_a_game=self.current.exists)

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
        shown = answer
        if answer.button == "computer":
            answer = against_the_computer(answer, self.catalogue)
        challenge_waits = self.link.to_beat and not (answer.button == "ok" and answer.card)
        match = new_match(answer, self.catalogue, None if challenge_waits else self.link.seed)
        if not challenge_waits:
            match = self.link.apply(match)
            self.link.use_up()
        settings.remember(self.store, variant=answer.variant)
        if not self._leaves_someone_out(match.seats):
            settings.remember(self.store, seats=match.seats)
        if answer.variant == shown.variant:
            self._start(match, status.opening(match, typed_target(answer)))
        else:
            why = status.too_short(match, self.catalogue.title(shown.variant))
            self._start(match, joined(why, status.opening(match)))

    def _remind_of_the_link(self) -> None:
        if self.link.reminder:
            offer = self.link.reopen or self._offer_the_link
            self.notices.show(Topic.UNUSED_LINK, self.link.reminder, tr("Open"), offer)

    def _start(self, match: Match, message: str) -> None:
        self._refusal = ""
        self.switcher.replace(match, message)
        self.table.pause.start()


def _move_failed(game: Game, move: Move) -> str:
    if isinstance(move, Throw):
        dice = ", ".join(map(str, move.faces))
        what = tr("The rule {rule} failed on a roll of {dice}.", rule=game.variant.id, dice=dice)
    else:
        what = tr("The rule {rule} failed on a hold.", rule=game.variant.id)
    return joined(what, tr("Nothing changed."))
