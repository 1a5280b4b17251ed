"""Synthesise notes with Web Audio."""

from contextlib import suppress
from functools import cache
from typing import Any

from pyodide.ffi import JsException
from pyscript import window

from pig_web.sound.sound import Notes


def play(notes: Notes) -> None:
    with suppress(JsException, AttributeError):  # a game with no sound is still a game
        audio = _context()
        if audio.state != "running":  # until the first tap, and after a phone call
            if not window.navigator.userActivation.hasBeenActive:
                return
            audio.resume()
        for start, length, pitch in notes:
            at = audio.currentTime + start
            tone, volume = audio.createOscillator(), audio.createGain()
            tone.type, tone.frequency.value = "triangle", pitch
            volume.gain.setValueAtTime(0.25, at)
            volume.gain.exponentialRampToValueAtTime(0.005, at + length)
            tone.connect(volume).connect(audio.destination)
            tone.start(at)
            tone.stop(at + length)


@cache
def _context() -> Any:
    return window.AudioContext.new()
