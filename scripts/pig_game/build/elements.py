"""Check that the page has every element that its code names, so that a typo stops the build."""

import re
from html.parser import HTMLParser

from pig_game.build import features
from pig_game.project import WEB, Problem, text_of

# These find the names of elements in code. In Python, a name must be alone in its quotes.
_IN_PYTHON = re.compile(r'"(#[a-z][\w-]*|\.btn-[\w-]+)"')
_IN_A_TEMPLATE = re.compile(r'data-(?:before|after|prepend|append)="([#.][\w-]+)"')
_IN_JAVASCRIPT = re.compile(r'\b(?:say|stay|fail|getElementById|(field))\("([\w-]+)"')
_MAY_BE_DELETED = {".btn-coach", ".btn-sound", ".btn-workshop", ".btn-share", ".btn-copy"}
_MAY_BE_DELETED |= {"#language"}


def check(page: str) -> None:
    """Raise a Problem that names each missing element, and the file that needs it."""
    found = _Selectors()
    found.feed(page)
    needed = dict.fromkeys(_IN_A_TEMPLATE.findall(page), WEB / "index.html")
    for file in [*(WEB / "js").glob("*.js"), *features.files_called("prompt.js")]:
        for is_a_field, name in _IN_JAVASCRIPT.findall(text_of(file)):
            needed[f"#prompt-{name}" if is_a_field else f"#{name}"] = file
    # The workshop's elements come later, with its editor.
    for folder in {"game", *features.listed()} - {"workshop"}:
        for file in sorted((features.FOLDER / folder).rglob("*.py")):
            needed |= dict.fromkeys(_IN_PYTHON.findall(text_of(file)), file)
    problems = [
        f"web/index.html has no element with {_as_written(selector)}, which"
        f" {file.relative_to(WEB.parent).as_posix()} needs."
        for selector, file in needed.items()
        if selector not in found.selectors | _MAY_BE_DELETED
    ]
    if problems:
        advice = "To keep an element out of sight, give it display: none in the styles."
        raise Problem("\n".join([*problems, advice]))


def _as_written(selector: str) -> str:
    return f'{"id" if selector.startswith("#") else "class"}="{selector[1:]}"'


class _Selectors(HTMLParser):
    """Collects every id and class in some HTML, as CSS selectors."""

    def __init__(self) -> None:
        super().__init__()
        self.selectors: set[str] = set()

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        for name, value in attrs:
            if name in ("id", "class"):
                mark = "#" if name == "id" else "."
                self.selectors.update(mark + each for each in re.findall(r"\S+", value or ""))
