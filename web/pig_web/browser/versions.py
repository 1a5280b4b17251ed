"""New versions of the site. js/offline.js finds them."""

from pyodide.ffi import create_proxy
from pyscript import window

from pig_web.ports import Action


def on_new(action: Action) -> None:
    window.addEventListener("outdated", create_proxy(lambda _: action()))


def switch() -> None:
    window.location.reload()


def warnings() -> str:
    """What the check found odd in this build. Only the editing server passes that on."""
    return "\n".join(window.pig.site.warnings)
