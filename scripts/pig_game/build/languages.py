"""Read the site's gettext catalogue, and translate the page's HTML with it."""

import gettext
import html
import re
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pig_game.pip import require
from pig_game.project import WEB, located, text_of

if TYPE_CHECKING:  # a site with no catalogue needs no Babel
    from babel import Locale
    from babel.messages.catalog import Catalog, Message

FOLDER = WEB / "languages"
_ENTRY_LINE = re.compile(r'(#.*|((msgctxt|msgid|msgid_plural|msgstr(\[\d\])?) +)?"([^"\\]|\\.)*")?')
# Babel refuses the lines with which msgmerge remembers a dropped entry's earlier text. And it would
# count plural forms by the header's Language, where we go by the page's.
_PASSED_OVER = re.compile(r'#~\|.*|"Language: *[\w@.-]*(\\n)?"')
_MOST_FORMS = "ar"  # a catalogue is read as Arabic, so that no entry has too many plural forms
_LONGEST_HEADER = 100  # lines, with the comments above it
_PARTS = re.compile(r"(?s)<(script|style|kbd|svg|h1)\b.*?</\1>|<!--.*?-->|(<[^>]*>)|([^<]+)")
_ATTRIBUTE = re.compile(
    r'(aria-label|title|data-button|(?:description|title|short)" content)="(.*?)"'
)


def language_of(page: str) -> dict[str, Any]:
    """Return the page's language as pig_web/language.py takes it, which is empty for English."""
    return language_for(tag_of(page))


def language_for(tag: str, is_brief: bool = False) -> dict[str, Any]:
    """Read the language with this tag, and print which texts it lacks, or in brief how many.

    A region's file, such as es-MX.po, is laid over its language's.
    """
    by_tag = {file.stem.lower().replace("_", "-"): file for file in FOLDER.glob("*.po")}
    files = [by_tag[each] for each in dict.fromkeys([tag.split("-")[0], tag]) if each in by_tag]
    if not files:
        if tag.split("-")[0] != "en":
            there = ", ".join(sorted(file.name for file in FOLDER.iterdir()))
            print(f"Every text is still English: web/languages has no {tag}.po, only {there}.")
        return {}
    require("babel")
    locale = _locale(tag)
    language: dict[str, Any] = {"texts": {}, **_numbers_and_lists(locale)}
    english = [_forms(entry.id) for entry in _read(FOLDER / "template.pot") if entry.id]
    for file in files:
        catalogue = _read(file)
        form_of = _plural_forms(file, catalogue, locale)
        in_use = sorted(set(form_of))
        language["forms"] = forms = [in_use.index(form) for form in form_of]
        for entry in catalogue:
            if entry.id and _forms(entry.id) not in english:
                what = "warning: the template has no such msgid, so the game may never show this"
                print(located(file, entry.lineno or 1, what), file=sys.stderr)
            texts = _translations(entry, in_use)
            if entry.id and texts and not entry.fuzzy:
                _require_its_placeholders(entry, texts, forms, file)
                key = "\0".join(_forms(entry.id))
                language["texts"][key] = texts if entry.pluralizable else texts[0]
    left = [each[0] for each in english if "\0".join(each) not in language["texts"]]
    count = f"{len(left)} of {len(english)} texts are still English"
    if left or not is_brief:
        print(f"web/languages/{files[-1].name}: {count}.", *[] if is_brief else left, sep="\n    ")
    return language


def translated(page: str, language: dict[str, Any]) -> str:
    """Return the page in its language, and laid out from the right if that is written so."""
    page = with_each_text(page, lambda text: language["texts"].get(text, text))
    if direction_of(tag_of(page)) == "rtl":
        page = re.sub(r"<html\b(?![^>]*\sdir=)", '<html dir="rtl"', page, count=1)
    return page


def with_each_text(page: str, change: Callable[[str], str]) -> str:
    """Return the page with `change` applied to each text that a player reads or hears."""

    def changed(text: str) -> str:
        plain = " ".join(html.unescape(text).split()).replace("{{name}}", "{name}")
        if "{{" in plain or not re.search(r"[^\W\d]{2}", plain.replace("{name}", "")):
            return text
        new = html.escape(change(plain))
        if "{{name}}" in text:
            new = new.replace("{name}", "{{name}}")
        return text.replace(text.strip(), new)

    def part(found: re.Match[str]) -> str:
        if found[2]:
            return _ATTRIBUTE.sub(lambda each: f'{each[1]}="{changed(each[2])}"', found[2])
        return changed(found[3]) if found[3] else found[0]

    return _PARTS.sub(part, page)


def direction_of(tag: str) -> str:
    """Return "rtl" for a language that is written from the right, or else "ltr"."""
    return _locale(tag).text_direction


def name_of(tag: str) -> str:
    """Return a language's name in that language, such as Español, or else its tag."""
    locale = _locale(tag)
    name = locale.display_name if locale.language == tag.split("-")[0] else None
    return name[0].upper() + name[1:] if name else tag


def tag_of(page: str) -> str:
    """Return the language that the page's <html> names, such as es-mx."""
    found = re.search(r"""<html\b[^>]*\blang=["']?([\w-]+)""", page)
    return (found[1] if found else "en").lower().replace("_", "-")


def _locale(tag: str) -> "Locale":
    """Find a language's numbers, lists and plurals. One that Babel does not know gets English's."""
    from babel import Locale, localedata

    language = tag.split("-")[0]
    known = (each for each in (tag.replace("-", "_"), language, "en") if localedata.exists(each))
    return Locale.parse(next(known))


def _numbers_and_lists(locale: "Locale") -> dict[str, Any]:
    from babel import numbers

    both, either = locale.list_patterns["standard"], locale.list_patterns["or"]
    return {
        "point": numbers.get_decimal_symbol(locale),
        "thousands": numbers.get_group_symbol(locale),
        "percent": numbers.format_percent(0.01, locale=locale).replace("1", "{}"),
        "and": (both["middle"], both["2"]),
        "or": (either["middle"], either["2"]),
    }


def _read(file: Path) -> "Catalog":
    return _parsed(file, text_of(file))


@lru_cache(maxsize=16)  # as a rebuild mostly finds the catalogues as they were
def _parsed(file: Path, text: str) -> "Catalog":
    """Read a .po file's text, or raise a Problem that names the line of its mistake."""
    from babel.messages.pofile import PoFileError, read_po

    lines, seen = text.split("\n"), dict[str, int]()
    for number, line in enumerate(map(str.strip, lines), 1):  # Babel passes over both in silence
        if not _ENTRY_LINE.fullmatch(line):
            what = 'this must be like msgstr "text", in straight quotes, with \\" for one inside'
            raise located(file, number, what)
        if re.match('msgid "[^"]', line) and seen.setdefault(line, number) != number:
            raise located(file, number, f"this text is also on line {seen[line]}. Keep only one")
    lines = ["" if _PASSED_OVER.fullmatch(line.strip()) else line for line in lines]
    try:
        return read_po(lines, locale=_MOST_FORMS, abort_invalid=True)
    except (PoFileError, ValueError) as error:
        # Babel finds a bad header only at the line after it, or else names no line at all.
        end = error.lineno if isinstance(error, PoFileError) else len(lines)
        if bad := _bad_line_of_the_header(lines[: min(end, _LONGEST_HEADER)]):
            what = "this line of the header can't be read. Correct it, or delete it"
            raise located(file, bad, what) from None
        raise located(file, end + 1, str(error).rpartition(" on ")[0] or str(error)) from None


def _bad_line_of_the_header(lines: list[str]) -> int | None:
    """Find the line that Babel does not name, by giving it one more line at a time."""
    from babel.messages.pofile import PoFileError, read_po

    for number in range(1, len(lines) + 1):
        try:
            read_po(lines[:number], abort_invalid=True)
        except PoFileError:
            continue  # it was cut in the middle of an entry
        except ValueError:
            return number
    return None


def _plural_forms(file: Path, catalogue: "Catalog", locale: "Locale") -> list[int]:
    """List the plural form for each number below 200, by the file's rule or the language's."""
    from babel.messages.plurals import get_plural

    usual = get_plural(locale)
    if catalogue.plural_expr == get_plural(_MOST_FORMS).plural_expr:  # the header gave no other
        return [*map(gettext.c2py(usual.plural_expr), range(200))]
    with suppress(ValueError, ZeroDivisionError):
        forms = [*map(gettext.c2py(catalogue.plural_expr), range(200))]
        if all(0 <= form < catalogue.num_plurals for form in forms):
            return forms
    line = text_of(file).lower().partition('"plural-forms')[0].count("\n") + 1
    what = f"Plural-Forms must be like {usual.plural_forms} Correct it, or delete it"
    raise located(file, line, what)


def _translations(entry: "Message", in_use: list[int]) -> list[str]:
    """Return the entries that are translated. A plural form that no game needs may be missing."""
    texts = _forms(entry.string)
    while texts and not texts[-1].strip():
        texts.pop()
    return [texts[form] for form in in_use] if len(texts) > in_use[-1] else texts


def _require_its_placeholders(
    entry: "Message", texts: list[str], forms: list[int], file: Path
) -> None:
    """Raise a Problem if a translation has lost or invented something in braces."""
    wanted, needed = set(re.findall(r"\{\w+\}", " ".join(_forms(entry.id)))), max(forms) + 1
    for number in range(needed if entry.pluralizable else 1):
        text = texts[number].strip() if number < len(texts) else ""
        given = set(re.findall(r"\{+[^{}]*\}+", text))
        is_for_one = entry.pluralizable and forms.count(number) <= 2  # as in "one round"
        missing, what = wanted - given - ({"{count}"} if is_for_one else set()), ""
        if not text:
            what = f"this language has {needed} forms of it, so add msgstr[{number}]"
        elif wrong := given - wanted:
            what = f"the English has no placeholder {min(wrong)}. Keep those as they are"
        elif missing:
            what = f"its translation needs the placeholder {min(missing)}"
        if what:
            lines, start = text_of(file).split("\n"), entry.lineno or 1
            answers = [n for n, line in enumerate(lines, 1) if n > start and "msgstr" in line[:9]]
            raise located(file, answers[number if text else 0], what)


def _forms(text: Any) -> list[str]:
    return [text] if isinstance(text, str) else list(text)
