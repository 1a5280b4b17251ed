"""Erase all that this site keeps about its players. Its own files stay, for offline play."""

from pyscript import window

from pig_web.browser import address, storage
from pig_web.browser import clock as timers
from pig_web.browser import solved as tables
from pig_web.saving import keys


def erase() -> None:
    # The other tabs must hear of it first, or they would store their games again as those go.
    storage.put(keys.SETTINGS, None)  # which makes room to tell them
    storage.put(keys.ERASED, "1")
    for key in storage.keys():
        storage.put(key, None)
    _start_afresh()


def follow_other_tabs() -> None:
    storage.on_change(keys.ERASED, _start_afresh)


def _start_afresh() -> None:
    """An open page still has the names and the games, and would store them again."""

    async def leave() -> None:
        await tables.forget_all()
        window.location.replace(address.site())

    storage.close()
    timers.in_background(leave())
