"""Choose which computer a person plays: from the prompt's button, and after beating one."""

from pig_core.match import Seat
from pig_core.players import HUMAN, PERFECT
from pig_web.game.catalogue import is_perfect
from pig_web.game.page import Page
from pig_web.game.prompt import Answer
from pig_web.game.scene import Scene
from pig_web.game.words.common import computers_name
from pig_web.language import tr


def play_the_computer(page: Page, answer: Answer) -> bool:
    """Seat the first person against the computer in the prompt, or else against the weakest."""
    if answer.button != "computer":
        return False
    people = [seat for seat in answer.seats if seat.player == HUMAN]
    seated = [seat.player for seat in answer.seats if seat.player != HUMAN]
    seats = [*people, Seat()][0], Seat("", [*seated, *_weakest_first(page)][0])
    variant, why = answer.variant, ""
    if not answer.target.strip():
        variant = page.catalogue.long_enough(variant)
    if variant != answer.variant:
        why = tr(
            "This is {title}, as {shown} is too short for holding to matter.",
            title=page.catalogue.title(variant),
            shown=page.catalogue.title(answer.variant),
        )
    page.prompt.remember_the_fields(answer)
    page.flow.play(Answer("ok", answer.target, variant, seats), why)
    return True


def offer_a_step_up(page: Page, scene: Scene) -> None:
    """After a person has beaten a computer, offer the same game against the next one up."""
    match, game = scene.match, scene.game
    if game.winner is None or len(match.seats) != 2:
        return
    person, beaten = match.seats[game.winner], match.seats[1 - game.winner].player
    if person.player != HUMAN or beaten in (HUMAN, PERFECT):
        return
    ladder = _weakest_first(page)
    stronger = ladder[ladder.index(beaten) + 1] if beaten in ladder else PERFECT
    seats = person, Seat("", stronger)
    answer = Answer("ok", str(game.target), page.catalogue.id_of(game.variant), seats)
    level = page.catalogue.level(stronger, is_perfect(2, game.target, has_guessed=False))
    label = tr("Play {name} ({level})", name=computers_name(stronger), level=level)
    scene.offer_a_game(label, lambda: page.flow.play(answer))


def _weakest_first(page: Page) -> list[str]:
    return [*page.catalogue.shipped.strategies, PERFECT]
