"""This version of the site: what its build found, and its end. js/offline.js finds new ones."""

from pyodide.ffi import create_proxy
from pyscript import window

from pig_core.players import STRATEGIES
from pig_core.rules import VARIANTS
from pig_web.ports import Action, Defined, Site


def as_built() -> Site:
    built = window.pig.site
    shipped = Defined(VARIANTS, STRATEGIES)
    return Site(shipped, set(built.features), built.name, list(built.offered), built.preselected)


def warnings() -> str:
    """The check's warnings about this build. Only the editing server passes them on."""
    return "\n".join(window.pig.site.warnings)


def on_new_version(action: Action) -> None:
    window.addEventListener("outdated", create_proxy(lambda _: action()))
    if hasattr(window.pig, "outdated") and window.pig.outdated:  # it came while Python was loading
        action()


def link_is_unknown() -> bool:
    """Whether the page was opened for a rule set or a player that a newer version may have."""
    return bool(window.pig.linkIsUnknown)


def switch_version() -> None:
    window.pig.reload()
