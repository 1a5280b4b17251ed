"""Pass text on, through the share sheet or the clipboard.

Safari allows both only while a tap is being handled, which is too soon for an `async` function to
start. So these are plain functions, which later tell `then` how it went: "shared", "copied" or
"failed". If the person closes the share sheet, `then` is not called.
"""

from collections.abc import Awaitable, Callable

from pyodide.ffi import JsException
from pyscript import window

from pig_web.browser.clock import Clock


class Sharing:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock

    def has_share_sheet(self) -> bool:
        return hasattr(window.navigator, "share")

    def share(
        self, text: str, url: str, then: Callable[[str], object], only_copy: bool = False
    ) -> None:
        """Open the share sheet. Where there is none, or it fails, copy the text and the link."""
        both = ("\n" if "\n" in text else " ").join([text, url]).strip()

        async def wait_for(sharing: Awaitable[None]) -> None:
            try:
                await sharing
            except JsException as error:
                if error.name != "AbortError":
                    self.copy(both, then)
            else:
                then("shared")

        if self.has_share_sheet() and not only_copy:
            self._clock.start(wait_for(window.navigator.share(text=text, url=url)))
        else:
            self.copy(both, then)

    def copy(self, text: str, then: Callable[[str], object]) -> None:
        async def wait_for(copying: Awaitable[None]) -> None:
            try:
                await copying
            except JsException:
                then("failed")
            else:
                then("copied")

        try:
            self._clock.start(wait_for(window.navigator.clipboard.writeText(text)))
        except (JsException, AttributeError):
            then("failed")
