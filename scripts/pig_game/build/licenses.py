"""Collect the licence notices that must go with what the site serves."""

from functools import cache
from pathlib import Path
from zipfile import ZipFile

from pig_game.pip import numpy_for_the_page
from pig_game.project import ROOT, WEB

# Installed along with the rest, but no part of them reaches the page.
_NOT_SERVED = ("ws", "@types/", "esbuild", "@resvg/")
# Of the notices in numpy's wheel, these are for code that is built into the modules that we ship.
_INSIDE_NUMPY = {
    "dragon4": "_core/src/multiarray/dragon4_LICENSE.txt",
    "highway": "_core/src/highway/LICENSE",
    "lapack_lite": "linalg/lapack_lite/LICENSE.txt",
    "pythoncapi-compat": "_core/src/common/pythoncapi-compat/COPYING",
}


@cache
def notices(node_modules: Path) -> bytes:
    """Write licenses.txt: our own notice, those that no package carries, and each npm package's."""
    ours = next(file for file in (WEB / "LICENSE", ROOT / "LICENSE") if file.exists())
    about, *others = sorted(WEB.glob("licenses/*.txt"), key=lambda file: file.name)
    sections = [("About", about), ("Pig", ours), *((file.stem, file) for file in others)]
    found = [*node_modules.glob("*/LICENSE*"), *node_modules.glob("@*/*/LICENSE*")]
    packages = {file.parent.relative_to(node_modules).as_posix(): file for file in found}
    sections += sorted(item for item in packages.items() if not item[0].startswith(_NOT_SERVED))
    texts = [(name, file.read_text("utf-8")) for name, file in sections] + _of_numpy()
    return "".join(f"===== {name} =====\n\n{text}\n\n" for name, text in texts).encode("utf-8-sig")


def _of_numpy() -> list[tuple[str, str]]:
    """Return the title and the text of numpy's own notice, and of those for what is inside it."""
    with ZipFile(numpy_for_the_page()) as wheel:
        (path,) = (name for name in wheel.namelist() if name.endswith("/licenses/LICENSE.txt"))
        # After the dashes it lists libraries, such as OpenBLAS, that only other wheels have.
        texts = [("numpy", wheel.read(path).decode().partition("\n----\n")[0])]
        folder = path.removesuffix("LICENSE.txt") + "numpy/"
        for name, file in _INSIDE_NUMPY.items():
            texts.append((f"{name}, in numpy", wheel.read(folder + file).decode()))
    return texts
