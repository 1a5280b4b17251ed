"""The page's address, and the browser's Back button."""

from collections.abc import Callable, Iterable
from typing import Any

from pyscript import window

from pig_web.browser.dom import when


class Address:
    def __init__(self) -> None:
        self._latest = str(window.location.href)

    def read_link(self) -> dict[str, Any]:
        """Return what the address asked for when the page opened, as js/link.js read it."""
        return dict(window.pig.link.to_py())

    def forget(self, names: Iterable[str]) -> None:
        """Take these settings out of the address, so that a reload does not apply them again."""
        url = window.URL.new(window.location.href)
        for name in names:
            url.searchParams.delete(name)
        self._replace(url.href)

    def site(self) -> str:
        """Return the site's own address, with the last slash that it needs to open offline."""
        return str(window.URL.new(".", window.location.href).href)

    def link(self, query: str) -> str:
        """Make a link to this site. The browser escapes it, as urllib would add 27 kB."""
        return str(window.URL.new(f"?{query}", self.site()).href)

    def fragment(self) -> str:
        """Return the end of the address from its # on, which is empty if it has none."""
        return str(window.location.hash)

    def set_fragment(self, fragment: str) -> None:
        if fragment != self.fragment():
            self._replace(window.location.href.split("#")[0] + fragment)

    def let_back_close(self, close_a_dialog: Callable[[], bool]) -> None:
        """Make Back close a dialog, and leave the site only when there is none to close.

        For that, each dialog makes sure that the history has a spare entry to go back from.
        """

        @when("sheet", window)
        def add_a_spare_entry(event: Any) -> None:
            if window.history.state != "spare":
                window.history.replaceState("own", "")
                window.history.pushState("spare", "")
            self._latest = str(window.location.href)

        @when("popstate", window)
        def went_back(event: Any) -> None:
            if event.state == "own":
                self._replace(self._latest)  # this entry may have a link that has since been used
                if not close_a_dialog():
                    window.history.back()

    def _replace(self, href: str) -> None:
        window.history.replaceState(window.history.state, "", href)
        self._latest = str(window.location.href)
