"""The notices that must go with what the site serves."""

from functools import cache
from pathlib import Path
from zipfile import ZipFile

from pig_game.pip import numpy_for_the_page
from pig_game.project import ROOT, WEB

# Installed along with the rest, but no part of them reaches the page.
_NOT_SERVED = ("ws", "@types/", "esbuild", "@resvg/")


@cache
def notices(node_modules: Path) -> bytes:
    """Ours, those that no package carries, then each npm package's own."""
    ours = next(file for file in (WEB / "LICENSE", ROOT / "LICENSE") if file.exists())
    about, *others = sorted(WEB.glob("licenses/*.txt"), key=lambda file: file.name)
    sections = [("About", about), ("Pig", ours), *((file.stem, file) for file in others)]
    found = [*node_modules.glob("*/LICENSE*"), *node_modules.glob("@*/*/LICENSE*")]
    packages = {file.parent.relative_to(node_modules).as_posix(): file for file in found}
    sections += sorted(item for item in packages.items() if not item[0].startswith(_NOT_SERVED))
    text = (f"===== {name} =====\n\n{file.read_text('utf-8')}\n\n" for name, file in sections)
    with ZipFile(numpy_for_the_page()) as wheel:
        (path,) = (name for name in wheel.namelist() if name.endswith("/licenses/LICENSE.txt"))
        numpy = f"===== numpy =====\n\n{wheel.read(path).decode()}"
    return "".join([*text, numpy]).encode("utf-8-sig")
