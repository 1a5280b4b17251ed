"""Draw the moves that only some rule sets have: a choice of dice, and buttons of their own.

controls.py handles the taps on these buttons.
"""

from functools import lru_cache

from pig_web.browser.dom import element, find
from pig_web.game.scene import Scene
from pig_web.game.words.common import number_of_dice
from pig_web.language import tr


def draw(scene: Scene) -> None:
    match, counts = scene.match, scene.game.dice_counts
    has_more_moves = len(counts) > 1 or bool(scene.game.variant.buttons)
    _make_room(has_more_moves, scene.hidden.get(".btn-hold", False), len(match.seats) > 4)
    _draw_the_choice_of_dice(counts if len(counts) > 1 else ())
    _draw_the_buttons(match.game.variant.button_labels)
    _mark_the_chosen(counts, 0 if match.computers_turn else match.dice_to_throw)


# Each of the rest remembers its last call, and does nothing when it is given the same again.


@lru_cache(maxsize=1)
def _make_room(has_more_moves: bool, has_no_hold: bool, is_a_full_table: bool) -> None:
    """Tell table.css which layout to use."""
    find("main").classList.toggle("more-moves", has_more_moves)
    find("main").classList.toggle("no-hold", has_no_hold)
    find("main").classList.toggle("full-table", is_a_full_table)


@lru_cache(maxsize=1)
def _draw_the_choice_of_dice(counts: tuple[int, ...]) -> None:
    buttons = [
        element("button", str(count), data_dice=count, aria_label=number_of_dice(count))
        for count in counts
    ]
    find("#dice-choice").replaceChildren(*buttons)
    allow.cache_clear()


@lru_cache(maxsize=1)
def _draw_the_buttons(labels: tuple[str, ...]) -> None:
    buttons = [
        element(
            "button", tr(label), class_="btn-extra", data_label=label, aria_describedby="coach-more"
        )
        for label in labels
    ]
    find("#extra-moves").replaceChildren(*buttons)
    allow.cache_clear()


@lru_cache(maxsize=1)
def _mark_the_chosen(counts: tuple[int, ...], chosen: int) -> None:
    for count, button in zip(counts, find("#dice-choice").children, strict=False):
        button.setAttribute("aria-pressed", "true" if count == chosen else "false")


@lru_cache(maxsize=1)
def allow(choice_of_dice: bool, buttons: bool) -> None:
    """Enable or disable the choice of dice, and the rule set's own buttons."""
    for selector, is_allowed in ("#dice-choice", choice_of_dice), ("#extra-moves", buttons):
        for button in find(selector).children:
            button.setAttribute("aria-disabled", "false" if is_allowed else "true")
