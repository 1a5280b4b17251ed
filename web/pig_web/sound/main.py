"""Connect the Sound button."""

from typing import Any

from pig_web.browser.dom import exists, set_pressed, when
from pig_web.game.page import Page
from pig_web.sound import speaker
from pig_web.sound.sound import Sound


def start(page: Page) -> None:
    if not exists(".btn-sound"):  # a fork has deleted it
        return
    sound = Sound(page, speaker.play)
    set_pressed(".btn-sound", sound.is_on)

    @when("click", ".btn-sound")
    def toggle(event: Any) -> None:
        sound.toggle()
        set_pressed(".btn-sound", sound.is_on)
