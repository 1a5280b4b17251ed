"""Buttons and keys."""

from collections.abc import Callable
from typing import Any

from pyscript import document, window

from pig_core.players import PERFECT
from pig_web.browser import sheets
from pig_web.browser.dom import find, listen, on_click, press, set_pressed
from pig_web.game.flow import Controller
from pig_web.game.page import Page
from pig_web.game.view import prompt, table
from pig_web.language import joined, tr
from pig_web.players import main as players
from pig_web.ports import Action
from pig_web.review import view as review


def bind(page: Page, open_workshop: Action, open_odds: Action, erase: Action) -> None:
    controller = page.controller

    def on_table(event: Any) -> None:
        if event.target.closest(".tray, .mascot"):
            controller.roll(event.isTrusted)
        elif event.isTrusted and not event.target.closest("button, label, #notice"):
            is_waiting = page.table.match.computers_turn
            if not (page.table.swallows_press() or is_waiting) and event.target.closest(".name"):
                change_players()

    def change_players() -> None:
        players.open_players(page.table.match, page.catalogue.level(PERFECT, page.table.match))

    def on_players_closed(_: Any) -> None:
        if find("#players").returnValue != "cancel":
            controller.reseat(*players.read_players())

    def review_the_game() -> None:
        review.open_review()
        page.reviewer.open(page.table.match)

    def ask_to_erase() -> None:
        question = tr("Erase all that this site keeps in this browser?")
        loss = tr("Its games, names, records, settings and workshop texts will be gone for good.")
        sheets.confirm(joined(question, loss, tr("Other sites keep theirs.")), tr("Erase"), erase)

    def on_link(event: Any) -> None:
        if (link := event.target.closest("a[href^='?']")) and not (event.ctrlKey or event.metaKey):
            event.preventDefault()
            page.switcher.leave(lambda: window.location.assign(link.href))

    listen(find("#rules"), "click", on_link)
    listen(find(".btn-roll"), "click", lambda event: controller.roll(event.isTrusted))
    listen(find(".btn-hold"), "click", lambda event: controller.hold(event.isTrusted))
    listen(find(".btn-rematch"), "click", lambda event: controller.rematch(event.isTrusted))
    listen(find("main"), "click", on_table, first=True)
    on_click(".btn-new", controller.new_game)
    on_click(".btn-back", controller.take_back)
    on_click(".btn-rules", lambda: table.show_rules(page.table.match))
    on_click(".btn-players", change_players)
    listen(find("#players"), "close", on_players_closed)
    listen(find("#players"), "cancel", lambda _: find("#players").close("cancel"))  # as by Escape
    listen(document, "visibilitychange", lambda _: controller.offer_what_is_next())
    on_click(".btn-odds", open_odds)
    _on_result(page, ".btn-next", controller.next_game)
    _on_result(page, ".btn-review", review_the_game)
    listen(find("#prompt"), "answer", lambda _: controller.init(prompt.read_answer()))
    listen(document, "click", press)
    listen(document, "click", _leave_focus_on_the_main_button, first=True)
    for sheet in "#rules", "#review", "#odds", "#players":
        listen(find(sheet), "click", sheets.close_on_a_tap_outside)
    on_click(".btn-erase", ask_to_erase)
    _bind_features(page, open_workshop)
    _bind_keys(page)
    _bind_target_field(controller)


def _on_result(page: Page, selector: str, action: Action) -> None:
    def on_press(event: Any) -> None:
        if not (event.isTrusted and page.table.swallows_press()):
            action()

    listen(find(selector), "click", on_press)


def _bind_features(page: Page, open_workshop: Action) -> None:
    """Those whose buttons a fork has kept."""

    def toggle_sound() -> None:
        page.sounds.toggle()
        set_pressed(".btn-sound", page.sounds.is_on)

    features = page.site.features
    if "coach" in features:
        on_click(".btn-coach", page.coach.toggle)
    if "sound" in features:
        on_click(".btn-sound", toggle_sound)
        set_pressed(".btn-sound", page.sounds.is_on)
    if "workshop" in features:
        on_click(".btn-workshop", open_workshop)
    if "share" in features:
        _on_result(page, ".btn-share", lambda: page.share.result(page.table.match))
    if "share" in features and page.browser.sharing.has_share_sheet() and find(".btn-copy"):
        _on_result(page, ".btn-copy", lambda: page.share.copy_link(page.table.match))
        find(".btn-copy").hidden = False


def ready() -> None:
    for button in document.querySelectorAll("header button"):
        button.setAttribute("aria-disabled", "false")
    window.pig.ready()


def _leave_focus_on_the_main_button(event: Any) -> None:
    """So that Space goes on rolling after a click on HOLD. Keyboard clicks have no `detail`."""
    if event.detail and event.target.closest(":is(header, main) :is(button, .table)"):
        table.focus_main_button()


def _bind_keys(page: Page) -> None:
    controller = page.controller
    keys: dict[str, Callable[[bool], object]] = {
        **dict.fromkeys(["r", " "], controller.roll),
        "pagedown": page.clicker.forward,
        **dict.fromkeys(["h", "pageup"], controller.hold),
        "m": controller.rematch,
        "u": lambda _: controller.take_back(),
        "n": lambda _: controller.new_game(),
    }

    def on_key(event: Any) -> None:
        key = getattr(event, "key", "").lower()  # autofill sends key events with no key
        if not key.isascii():  # on a keyboard in another script, go by the key's place
            key = event.code.removeprefix("Key").lower()
        if page.table.match.is_for_a_class:  # some clickers send arrows
            key = {"arrowright": "pagedown", "arrowleft": "pageup"}.get(key, key)
        modified = event.ctrlKey or event.metaKey or event.altKey or event.shiftKey
        busy = "dialog[open], :is(input, select, textarea):focus"
        if key == " ":  # it presses the button that has the focus
            busy += ", button:focus"
        if key in keys and not (modified or document.querySelector(busy)):
            event.preventDefault()
            if not event.repeat:
                keys[key](event.isTrusted)

    listen(document, "keydown", on_key)


def _bind_target_field(controller: Controller) -> None:
    field = find(".final-score")

    def on_change(_: Any) -> None:
        controller.change_target(field.value)
        field.value = controller.table.match.game.target

    def on_key(event: Any) -> None:
        if event.key == "Escape":
            field.value = controller.table.match.game.target
        if event.key in ("Enter", "Escape"):
            event.preventDefault()  # or it would go on to press ROLL
            table.focus_main_button()

    listen(field, "change", on_change)
    listen(field, "keydown", on_key)
    for event in "focus", "click":  # a tap places the caret after the focus has come
        listen(field, event, lambda _: field.select())
