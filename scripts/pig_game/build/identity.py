"""Read the site's name, icon and colours, each from its one source, and make the rest of them."""

import html
import json
import re
import sys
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
_SWATCHES = """<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 1">
<path fill="{}" d="M0 0h1v1H0z"/><path fill="{}" d="M1 0h1v1H1z"/></svg>"""
_LEAST_CONTRAST = 4.5  # as WCAG asks of text
_WHITE = bytes([255, 255, 255])


class Identity(NamedTuple):
    name: str
    description: str
    light: str  # the page's colour in each scheme
    dark: str

    def placeholders(self) -> dict[str, str]:
        """Return the text for each of these placeholders in index.html, by its name."""
        return {name: html.escape(value) for name, value in self._asdict().items()}


def read_identity(page: str) -> Identity:
    page = re.sub(r"(?s)<!--.*?-->", "", page)
    heading = re.search(r"(?s)<h1\b[^>]*>(.*?)</h1>", page)
    name = " ".join(re.sub(r"<[^>]*>", "", heading[1]).split()) if heading else ""
    if not name:
        raise Problem("web/index.html needs an <h1> with the game's name in it.")
    description = re.search(r'<meta name="description" content="([^"]*)"', page)
    if not (pages := _colours("page")):
        raise Problem(f"web/{_COLOURS} needs --page to be a plain colour, such as #fbeee6.")
    about = html.unescape(description[1]) if description else ""
    return Identity(html.unescape(name), about, pages[0], pages[-1])


def _colours(name: str) -> list[str]:
    """Find each colour that is given to this CSS variable, or none unless all are plain."""
    styles = re.sub(r"(?s)/\*.*?\*/", "", text_of(WEB / _COLOURS))
    found = [colour.strip() for colour in re.findall(rf"--{name}\s*:([^;}}]*)", styles)]
    is_plain = re.compile(r"#\w+|[a-zA-Z]+|(rgb|hsl)a?\([^()]*\)").fullmatch
    return found if all(map(is_plain, found)) else []


def icons_and_manifest(identity: Identity, node_modules: Path) -> Files:
    """Make the icons and the manifest with which the site is installed as an app."""
    drawn = _drawn(identity, node_modules)
    _warn_if_too_faint((drawn / "swatches").read_bytes())
    files = {f"art/icon-{size}.png": (drawn / f"{size}.png").read_bytes() for size in _SIZES}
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


def _drawn(identity: Identity, node_modules: Path) -> Path:
    if not (WEB / _ICON).is_file():
        raise Problem(f"web/{_ICON} is missing. The home screen's icons are made from it.")
    brand, text = ((_colours(name) or ["none"])[0] for name in ("red", "on-red"))
    script, given = HERE / "build/draw_icons.mjs", {"icon.svg": (WEB / _ICON).read_bytes()}
    given["frame.svg"] = _ON_THE_PAGE_COLOUR.replace("{colour}", identity.light).encode()
    given["swatches.svg"] = _SWATCHES.format(brand, text).encode()

    def draw(folder: Path) -> None:
        for name, content in given.items():
            (folder / name).write_bytes(content)
        run_node(f"drawing web/{_ICON}", script, node_modules, folder, *_SIZES)

    key = digest(script.read_bytes(), node_modules.parent.name.encode(), *given.values())
    return cached(f"icons-{key}", draw)


def _warn_if_too_faint(pixels: bytes) -> None:
    """Warn if text is hard to read on or in the site's colour. Colours are lists of RGBA."""
    brand, styles = pixels[:3], text_of(WEB / _COLOURS)
    checks = [
        ("fill", pixels[4:7], "text on", "Change --red, or set --on-red to #000 or #fff"),
        ("ink", _WHITE, "text in", "Lower the percentage in the first --red-ink"),
    ]
    for name, other, where, cure in checks:
        mixed = re.search(rf"--red-{name}: color-mix\(in srgb, var\(--red\) (\d+)%, black", styles)
        if not (mixed and pixels[3] and pixels[7]):
            continue
        dark, light = sorted([_luminance(brand, int(mixed[1]) / 100), _luminance(other, 1)])
        if (contrast := (light + 0.05) / (dark + 0.05)) < _LEAST_CONTRAST:
            what = f"{where} the brand's colour is too faint: its contrast is {contrast:.1f}, and"
            what += f" should be {_LEAST_CONTRAST}. {cure}."
            print(f"web/{_COLOURS}: warning: {what}", file=sys.stderr)


def _luminance(colour: bytes, share: float) -> float:
    parts = [share * part / 255 for part in colour]
    red, green, blue = (p / 12.92 if p <= 0.04045 else ((p + 0.055) / 1.055) ** 2.4 for p in parts)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue
