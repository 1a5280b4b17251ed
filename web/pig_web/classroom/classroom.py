"""Run a game of rounds at one seat for a whole class, from a presentation clicker.

`match.extras["for_a_class"]` says whether a match is one. It starts as the prompt's checkbox of
that name. The pupils keep their own scores, so the seat's score means nothing.
"""

from pig_core.match import Hold, Match, Step
from pig_core.moves import has_holds
from pig_core.players import HUMAN
from pig_core.rules import HOLD
from pig_web.classroom import words
from pig_web.game.listeners import Label
from pig_web.game.page import Page
from pig_web.game.prompt import Answer
from pig_web.game.scene import Scene
from pig_web.language import tr
from pig_web.saving.format import Save

_FLAG = "for_a_class"
_ONE_PRESS = 0.2  # seconds. Two presses this close are a bounce of the clicker, and count as one.


class Classroom:
    def __init__(self, page: Page) -> None:
        self._page = page
        self._pressed_after: Match | None = None  # the finished game in which Forward was pressed
        page.listeners.opening.append(self._opening)
        page.listeners.starting.append(_starting)
        page.listeners.changed.append(self._game_changed)
        page.listeners.describe.append(self._describe)
        page.listeners.listing.append(self._label_a_save)

    def forward(self, by_hand: bool) -> None:
        """Roll, for a clicker's Forward button. After a game, two presses start another."""
        page = self._page
        if not page.match.is_over:
            page.flow.roll(by_hand)
        elif by_hand and page.pause.is_on:  # it was meant for the last round
            return
        elif self._pressed_after is page.match:
            page.flow.rematch()
        else:
            self._pressed_after = page.match
            page.pause.start(_ONE_PRESS)
            page.view.say(tr("Press once more to play again."))

    def take_back(self) -> None:
        page = self._page
        if not page.switcher.follow() and _can_take_back(page.match):
            page.current.match = page.match.without_its_last_move()
            page.show_edit(tr("The hold is taken back."))

    def _opening(self, answer: Answer) -> bool:
        """Carry on with a class's game, if its link has been opened again."""
        page, link = self._page, self._page.link
        is_under_way = page.current.in_progress and is_for_a_class(page.match)
        is_its_link = link.players == [HUMAN] and not link.card
        has_its_rules = link.asked.get("variant") == page.catalogue.id_of(page.match.game.variant)
        if is_under_way and is_its_link and has_its_rules:
            link.use_up()
        return False

    def _game_changed(self, match: Match, step: Step | None) -> None:
        match.extras[_FLAG] = is_for_a_class(match)  # as a computer may have taken the seat
        if is_for_a_class(match) and step and not step.ends_turn:
            self._page.pause.start(_ONE_PRESS)

    def _describe(self, scene: Scene) -> None:
        match, game = scene.match, scene.game
        scene.hidden[".btn-back"] = not _can_take_back(match)
        if not is_for_a_class(match):
            return
        scene.is_personal = False
        if HOLD in scene.moves and not game.turn_total:  # a pass would use up a round for everyone
            scene.moves.remove(HOLD)
        scene.card = words.card(match)
        scene.texts["#roller"] = ""
        if not (match.is_over or game.must_roll):
            scene.texts["#stake"] = tr("everyone has sat down") if HOLD in scene.moves else ""
        if scene.step:
            scene.happened = words.move(scene.step) or scene.happened
            scene.next = words.next_round(match) if scene.step.ends_turn else ""
        elif self._page.current.match:
            scene.next = words.position(match)

    def _label_a_save(self, save: Save, label: Label) -> Label:
        game = save.contents
        if not game or len(game.seats) != 1 or self._page.catalogue.has_target(game.variant):
            return label
        if save.extras.get(_FLAG) is False:
            return label
        return label._replace(
            heading=words.heading(label.title, game.over, game.now.get("round", 1))
        )


def is_for_a_class(match: Match) -> bool:
    # Saves from before the checkbox have no flag. Any game that could be for a class then was.
    could_be = not match.can_be_won and match.to_move == HUMAN and has_holds(match.game.variant)
    return could_be and match.extras.get(_FLAG) is not False


def _starting(match: Match, answer: Answer) -> None:
    match.extras[_FLAG] = _FLAG in answer.ticked and is_for_a_class(match)


def _can_take_back(match: Match) -> bool:
    """Allow a hold to be undone until the next roll, as nobody has seen any more of the dice."""
    return is_for_a_class(match) and bool(match.moves) and match.moves[-1] == Hold()
