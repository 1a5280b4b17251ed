"""The workshop's Python and its editor, which are not part of the first download."""

from collections.abc import Collection

from pyscript import window

from pig_web.browser import clock as timers
from pig_web.browser import parts
from pig_web.ports import Action, Defined


def is_loaded() -> bool:
    return parts.loaded("workshop") is not None


def load(then: Action) -> None:
    """`then` is called whether or not it worked."""

    async def fetch() -> None:
        await parts.fetch("workshop")
        then()

    timers.in_background(fetch())


def run(text: str) -> Defined:
    defined: Defined = parts.loaded("workshop").run(text)
    return defined


def excerpt(text: str, names: Collection[str]) -> str:
    return str(parts.loaded("workshop").excerpt(text, names))


def fragment_for(*texts: str) -> str:
    return str(parts.loaded("workshop").to_fragment(*texts))


def open_editor(page: object, code: str, on_failure: Action) -> None:
    async def fetch() -> None:
        editor = window.pig.loadEditor()
        main = await parts.fetch("workshop")
        if await editor and main:
            main.open_editor(page, str(window.pig.examples), code)
        else:
            on_failure()

    timers.in_background(fetch())
