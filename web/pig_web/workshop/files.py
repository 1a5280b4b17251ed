"""Read the files that someone has chosen, and give them one to save."""

from pyodide.ffi import to_js
from pyscript import window

from pig_web.browser.dom import element, find
from pig_web.workshop.hand_ins.class_list import MAX_FILE


async def chosen_in(selector: str) -> list[tuple[str, bytes]]:
    """Return each file's name and bytes. Only the start of a huge one is read, to be refused."""
    files = list(find(selector).files)
    find(selector).value = ""  # so that the same files can be chosen again
    return [(f.name, (await f.slice(0, MAX_FILE).arrayBuffer()).to_bytes()) for f in files]


def download(name: str, text: str) -> None:
    blob = window.Blob.new(to_js([text]), type="application/octet-stream")
    element("a", href=window.URL.createObjectURL(blob), download=name, target="_blank").click()
