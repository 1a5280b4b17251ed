"""Pass text on, through the share sheet or the clipboard."""

import asyncio
from collections.abc import Callable

from pyodide.ffi import JsException
from pyscript import window

from pig_web.browser import clock as timers


def has_share_sheet() -> bool:
    return hasattr(window.navigator, "share")


def share(text: str, url: str, then: Callable[[str], object]) -> None:
    both = ("\n" if "\n" in text else " ").join([text, url]).strip()
    # Asked for here, as Safari allows it only while the tap is being handled.
    if has_share_sheet():
        _follow(window.navigator.share(text=text, url=url), "shared", then, both)
    else:
        copy(both, then)


def copy(text: str, then: Callable[[str], object]) -> None:
    try:
        _follow(window.navigator.clipboard.writeText(text), "copied", then, "")
    except (JsException, AttributeError):
        then("failed")


def _follow(
    promise: asyncio.Future[None], outcome: str, then: Callable[[str], object], fallback: str
) -> None:
    async def wait() -> None:
        try:
            await promise
        except JsException as error:
            if error.name == "AbortError":
                return
            if fallback:
                copy(fallback, then)
            else:
                then("failed")
        else:
            then(outcome)

    timers.in_background(wait())
