"""Connect the game's buttons and keys to what they do."""

from typing import Any

from pyscript import document, window

from pig_core.moves import has_holds
from pig_web.browser import sheets
from pig_web.browser.dom import Handler, find, set_text, when
from pig_web.game.page import Page
from pig_web.game.view.table import focus_main_button
from pig_web.game.words import endings
from pig_web.language import tr


def connect(page: Page) -> None:
    flow = page.flow

    # `isTrusted` is True for a real tap or key, and False for a script's click.
    @when("click", ".btn-roll, .tray, .mascot")
    def roll(event: Any) -> None:
        flow.roll(by_hand=event.isTrusted)

    @when("click", ".btn-hold")
    def hold(event: Any) -> None:
        flow.hold(by_hand=event.isTrusted)

    @when("click", "#dice-choice")  # its buttons, and those below, come and go with the rule set
    def choose_dice(event: Any) -> None:
        if event.target.matches("button"):
            flow.choose_dice(int(event.target.dataset.dice), by_hand=event.isTrusted)

    @when("click", "#extra-moves")
    def press_an_extra_button(event: Any) -> None:
        if event.target.matches("button"):
            flow.roll(by_hand=event.isTrusted, button=event.target.dataset.label)

    @when("click", ".btn-new")
    def new_game(event: Any) -> None:
        flow.new_game()

    @when("answer", "#prompt")  # js/prompt.js sends this
    def init(event: Any) -> None:
        flow.init(page.view.read_answer())

    @when("click", ".btn-rematch")
    def rematch(event: Any) -> None:
        flow.rematch(by_hand=event.isTrusted)

    @when("click", ".btn-next")
    def take_the_offer(event: Any) -> None:
        if not page.is_a_slip(event.isTrusted) and not page.switcher.follow() and page.scene.offer:
            page.scene.offer()

    @when("click", ".btn-rules")
    def show_the_rules(event: Any) -> None:
        variant = page.match.game.variant
        set_text("#rules-title", tr(variant.title))
        set_text("#rules-now", endings.rules(page.match.game))
        find("#rules-turn").hidden = not has_holds(variant)
        find("#rules-hold").hidden = variant.on_hold is not None
        find("#rules-digits").hidden = len(page.match.game.dice_counts) == 1
        sheets.show("#rules")

    @when("click", "main", capture=True)
    def tap_on_the_table(event: Any) -> None:
        if not event.target.closest("button, label, #notice, .tray, .mascot"):
            page.is_a_slip(event.isTrusted)  # which lengthens a pause, or else hurries a computer

    @when("click", document, capture=True)
    def keep_space_for_rolling(event: Any) -> None:
        is_a_tap = event.detail > 0  # and not a click that the keyboard made
        if is_a_tap and event.target.closest(":is(header, main) :is(button, .table)"):
            focus_main_button()

    keys: dict[str, Handler] = {"r": roll, " ": roll, "pagedown": roll, "h": hold, "pageup": hold}
    keys |= {"n": new_game, "m": rematch}

    @when("keydown", document)
    def press_a_key(event: Any) -> None:
        key = key_for_the_table(event)
        if key.isdecimal() and len(page.match.game.dice_counts) > 1:
            flow.choose_dice(int(key) or 10, by_hand=event.isTrusted)
        elif handler := keys.get(key):
            event.preventDefault()
            if not event.repeat:  # as when the key is kept down
                handler(event)

    _connect_the_target_field(page)


def key_for_the_table(event: Any) -> str:
    """Return the key of an event in small letters, or "" if it is meant for something else."""
    key = getattr(event, "key", "").lower()  # autofill sends key events with no key
    if not key.isascii():  # on a keyboard in another script, go by the key's place
        key = event.code.removeprefix("Key").removeprefix("Digit").lower()
    is_taken = "dialog[open], :is(input, select, textarea):focus"
    if key == " ":  # it presses the button that has the focus
        is_taken += ", button:focus"
    is_shifted = event.shiftKey and not key.isdecimal()  # a French keyboard needs Shift for digits
    is_a_shortcut = event.ctrlKey or event.metaKey or event.altKey or is_shifted
    if is_a_shortcut or event.defaultPrevented or document.querySelector(is_taken):
        return ""
    return str(key)


def _connect_the_target_field(page: Page) -> None:
    """Connect the field in which Pig 3.0's winning score is changed."""
    field = find(".final-score")

    @when("change", field)
    def change_the_target(event: Any) -> None:
        page.flow.change_target(field.value)
        field.value = page.match.game.target

    @when("keydown", field)
    def leave_the_field(event: Any) -> None:
        if event.key == "Escape":
            field.value = page.match.game.target
        if event.key in ("Enter", "Escape"):
            event.preventDefault()  # or it would go on to press Roll
            focus_main_button()

    @when("focus", field)
    @when("click", field)  # a tap places the caret after the focus has come
    def select_the_number(event: Any) -> None:
        field.select()


def ready() -> None:
    """Let the buttons at the top be pressed, and tell js/load.js that the game has started."""
    for button in document.querySelectorAll("header button"):
        button.setAttribute("aria-disabled", "false")
    window.pig.ready()
