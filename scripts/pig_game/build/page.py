"""Collect the files beside the page. Whatever is put in web/ is published at its own path."""

import base64
import posixpath
import re
import sys
from html.parser import HTMLParser
from pathlib import Path
from urllib.parse import unquote, urlsplit

from pig_game.build import features
from pig_game.project import WEB, Files, located, text_of

_NOT_PUBLISHED = re.compile(
    r"(pig_web|node_modules|licenses|languages)/.*|package(-lock)?\.json|LICENSE|index\.html|sw\.js"
    r"|(.*/)?\..*|.*~"
)
_CSS_ADDRESS = re.compile(r"""(url\(\s*["']?|@import\s+["'])([^"')]+)""")


def page_and_files(page: str, made: Files, node_modules: Path) -> tuple[str, Files]:
    """Inline the styles and scripts, so that the prompt paints sooner, and return the rest."""
    found = {file.relative_to(WEB).as_posix(): file for file in sorted(WEB.rglob("*"))}
    files = made | {
        path: file.read_bytes()
        for path, file in found.items()
        if not _NOT_PUBLISHED.fullmatch(path) and file.is_file()
    }
    for file in features.files_called("style.css") + features.files_called("prompt.js"):
        files[file.relative_to(WEB).as_posix()] = file.read_bytes()
    _Addresses(files).feed(page)

    def style(path: str) -> str:
        def moved(found: re.Match[str]) -> str:
            line = css.count("\n", 0, found.start()) + 1
            if package := re.fullmatch(r"(?:\.\./)?node_modules/(.+)", found[2]):
                font = base64.b64encode((node_modules / package[1]).read_bytes()).decode()
                return f"{found[1]}data:font/woff2;base64,{font}"
            return found[1] + _resolve(found[2].strip(), path, line, files)

        css = re.sub(r"(?s)/\*.*?\*/", lambda found: "\n" * found[0].count("\n"), text(path))
        return f"<style>{_CSS_ADDRESS.sub(moved, css)}</style>"

    def script(path: str) -> str:
        is_ours = path.startswith(("js/", "pig_web/"))  # then its comments need not be downloaded
        return "<script>" + (re.sub(r"(?m)^ *//.*", "", text(path)) if is_ours else text(path))

    def text(path: str) -> str:
        return text_of(WEB / path)

    def inline(found: re.Match[str]) -> str:
        path = found[1] or found[2]
        if path not in files or re.search("</(script|style)|<!--", text(path), re.I):
            return found[0]
        inlined.add(path)
        return style(path) if found[1] else script(path)

    inlined: set[str] = set()
    plain = r'(?s)<!--.*?-->|<link rel="stylesheet" href="([^"]+)">|<script src="([^"]+)">'
    page = re.sub(plain, inline, page)
    return page, {path: content for path, content in files.items() if path not in inlined}


def _resolve(address: str, source: str, line: int, files: Files) -> str:
    """Check an address in the file `source`, and return it as the page would write it."""
    parts = urlsplit(address)
    if parts.netloc:
        print(located(WEB / source, line, f"{address} will not load offline"), file=sys.stderr)
    if parts.scheme or parts.netloc or not parts.path.strip("./") or "{{" in address:
        return address
    for folder in posixpath.dirname(source), "":
        path = posixpath.normpath(posixpath.join(folder, parts.path))
        if unquote(path) in (*files, "index.html"):
            return parts._replace(path=path).geturl()
    if address.startswith("/"):
        raise located(WEB / source, line, f"{address} is outside the site: drop its first slash")
    raise located(WEB / source, line, f"{address} is not in web/ (capitals matter)")


class _Addresses(HTMLParser):
    def __init__(self, files: Files) -> None:
        super().__init__()
        self.files = files

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        for name, value in attrs:
            if value and name in ("src", "href", "poster") and tag != "a":
                _resolve(value.strip(), *_where_is(value), self.files)


def _where_is(address: str) -> tuple[str, int]:
    """Find the HTML file and the line that an address is on."""
    for file in WEB / "index.html", *features.files_called("page.html"):
        before, found, _ = text_of(file).partition(f'{address}"')
        if found:
            return file.relative_to(WEB).as_posix(), before.count("\n") + 1
    return "index.html", 1
