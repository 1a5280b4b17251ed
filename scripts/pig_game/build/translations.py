"""Make a script for each further language of an English site, for pig_web/languages/prompt.js."""

import json
import re
from html.parser import HTMLParser
from typing import Any

from pig_game.build import features
from pig_game.build.languages import FOLDER, direction_of, language_for, tag_of


def other_languages(page: str) -> dict[str, dict[str, Any]]:
    """Read each catalogue that the site carries besides English, by its tag, such as "es".

    One that has no translation yet is left out, and so is a stray file such as "es (1).po".
    """
    if tag_of(page) != "en" or 'id="language"' not in page or "languages" not in features.listed():
        return {}
    tags = sorted(file.stem.lower().replace("_", "-") for file in FOLDER.glob("*.po"))
    tags = [tag for tag in tags if re.fullmatch(r"(?!en\b)[a-z]{2,3}(-[a-z0-9]+)*", tag)]
    languages = {tag: language_for(tag, is_brief=True) for tag in tags}
    return {tag: language for tag, language in languages.items() if language["texts"]}


def script(tag: str, language: dict[str, Any], english_page: str, its_page: str) -> bytes:
    """Return the script that puts the English page into a language.

    The build puts some of the page's texts together, such as a rule set's help. The catalogue has
    only their parts, so the whole texts are added, by comparing the two finished pages.
    """
    pairs = zip(_Texts(english_page).found, _Texts(its_page).found, strict=True)
    texts = {english: text for english, text in pairs if english != text} | language["texts"]
    given = json.dumps([language | {"texts": texts}, direction_of(tag)], separators=(",", ":"))
    return f"pig.translate(...{given});\n".encode()


class _Texts(HTMLParser):
    """Lists every text in a page, and every value of an attribute, in order."""

    def __init__(self, page: str) -> None:
        super().__init__()
        self.found: list[str] = []
        self.feed(page)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        for _, value in attrs:
            self.handle_data(value or "")

    def handle_data(self, data: str) -> None:
        self.found.append(" ".join(data.split()))
