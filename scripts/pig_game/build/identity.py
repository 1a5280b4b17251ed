"""The site's name, icon and colours. Each has one source, and the rest is made from those."""

import html
import json
import re
from pathlib import Path
from typing import NamedTuple

from pig_game.build.npm import run_node
from pig_game.project import HERE, WEB, Files, Problem, cached, digest, text_of

_ICON, _COLOURS = "art/icon.svg", "style/colours.css"
_SIZES = 192, 512
# A home screen may crop an icon to a circle, so it has a margin.
_ON_THE_PAGE_COLOUR = """<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100">
<rect width="100" height="100" fill="{colour}"/>
<image x="18" y="18" width="64" height="64" href="{icon}"/></svg>"""


class Identity(NamedTuple):
    name: str
    description: str
    light: str  # the page's colour in each scheme
    dark: str

    def placeholders(self) -> dict[str, str]:
        """What they stand for in index.html."""
        return {name: html.escape(value) for name, value in self._asdict().items()}


def read_identity(page: str) -> Identity:
    page = re.sub(r"(?s)<!--.*?-->", "", page)
    heading = re.search(r"(?s)<h1\b[^>]*>(.*?)</h1>", page)
    name = " ".join(re.sub(r"<[^>]*>", "", heading[1]).split()) if heading else ""
    if not name:
        raise Problem("web/index.html needs an <h1> with the game's name in it.")
    description = re.search(r'<meta name="description" content="([^"]*)"', page)
    colours = re.sub(r"(?s)/\*.*?\*/", "", text_of(WEB / _COLOURS))
    pages = [colour.strip() for colour in re.findall(r"--page\s*:([^;}]*)", colours)]
    if not pages or not all(
        re.fullmatch(r"#\w+|[a-zA-Z]+|(rgb|hsl)a?\([^()]*\)", c) for c in pages
    ):
        raise Problem(f"web/{_COLOURS} needs --page to be a plain colour, such as #fbeee6.")
    about = html.unescape(description[1]) if description else ""
    return Identity(html.unescape(name), about, pages[0], pages[-1])


def icons_and_manifest(identity: Identity, node_modules: Path) -> Files:
    files = {f"art/icon-{size}.png": png for size, png in _icons(identity, node_modules).items()}
    icons = [
        {"src": f"art/icon-{size}.png", "sizes": f"{size}x{size}", "type": "image/png"}
        for size in _SIZES
    ]
    manifest = {
        "name": identity.name,
        "description": identity.description,
        "start_url": "./",
        "scope": "./",
        "display": "standalone",
        "background_color": identity.light,
        "theme_color": identity.light,
        "icons": [*icons, icons[-1] | {"purpose": "maskable"}],
    }
    return files | {"manifest.webmanifest": json.dumps(manifest, indent=2).encode()}


def _icons(identity: Identity, node_modules: Path) -> dict[int, bytes]:
    if not (WEB / _ICON).is_file():
        raise Problem(f"web/{_ICON} is missing. The home screen's icons are made from it.")
    icon, script = (WEB / _ICON).read_bytes(), HERE / "build/draw_icons.mjs"

    def draw(folder: Path) -> None:
        (folder / "icon.svg").write_bytes(icon)
        (folder / "frame.svg").write_text(_ON_THE_PAGE_COLOUR.replace("{colour}", identity.light))
        run_node(f"drawing web/{_ICON}", script, node_modules, folder, *_SIZES)

    parts = node_modules.parent.name, identity.light, _ON_THE_PAGE_COLOUR
    folder = cached(f"icons-{digest(icon, script.read_bytes(), *map(str.encode, parts))}", draw)
    return {size: (folder / f"{size}.png").read_bytes() for size in _SIZES}
