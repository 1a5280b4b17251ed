"""The build reads a fork's catalogue and names its mistakes, and our own is whole."""

import re

import pytest

import template
from forks import DATA, code_blocks
from pig_game.build import languages
from pig_game.project import Problem
from pig_web import language

ROUNDS = 'msgid "There is one round."\nmsgid_plural "There are {count} rounds."\n'
WINS = 'msgid "{who} wins, {scores}!"\n'
STREAK = 'msgid "Streak: {count} day."\nmsgid_plural "Streak: {count} days."\n'
# These stand in for the real files, so that rewording the page breaks none of the tests below.
TEMPLATE = f"""
msgid "Hold"
msgstr ""

msgid "Computer"
msgstr ""

{WINS}msgstr ""

{ROUNDS}msgstr[0] ""
msgstr[1] ""

{STREAK}msgstr[0] ""
msgstr[1] ""
"""
SPANISH = f"""
msgid "Hold"
msgstr "Plantarse"

msgid "Computer"
msgstr "Ordenador"

{STREAK}msgstr[0] "Racha: {{count}} día."
msgstr[1] "Racha: {{count}} días."
"""


@pytest.fixture
def speak(tmp_path, monkeypatch):
    """Gives a function that writes a catalogue, and puts the game into its language."""
    (tmp_path / "template.pot").write_text(TEMPLATE, "utf-8")
    (tmp_path / "es.po").write_text(SPANISH, "utf-8")
    monkeypatch.setattr(languages, "FOLDER", tmp_path)

    def speak(tag, text):
        (tmp_path / f"{tag}.po").write_text(text, "utf-8-sig", newline="\r\n")
        language.use(languages.language_of(f'<html lang="{tag}">'))

    yield speak
    language.use({})


def rounds(count):
    return language.plural("There is one round.", "There are {count} rounds.", count)


def streak(count):
    return language.plural("Streak: {count} day.", "Streak: {count} days.", count)


@pytest.mark.upstream
def test_the_template_is_current_and_has_the_guides_entries():
    """If it is not, run scripts/template.py."""
    written = (languages.FOLDER / "template.pot").read_text("utf-8")
    assert written == template.template()
    for line in re.findall("msgid.*", *code_blocks("docs/fork.md", "po")):
        assert line in written.splitlines()


@pytest.mark.upstream
def test_spanish_is_whole(capsys):
    languages.language_of('<html lang="es">')
    assert re.fullmatch(r"\S+ 0 of \d+ texts are still English.\n", capsys.readouterr().out)


def test_it_has_the_languages_own_plurals_numbers_and_lists(speak):
    speak("pl", ROUNDS + 'msgstr[0] "jedna"\nmsgstr[1] "{count} rundy"\nmsgstr[2] "{count} rund"')
    assert [rounds(n) for n in (1, 2, 12, 222)] == ["jedna", "2 rundy", "12 rund", "222 rundy"]
    assert (language.percent(0.125, 1), language.listed("abc")) == ("12,5%", "a, b i c")
    speak("ja", ROUNDS + 'msgstr[0] "{count}回"\nmsgstr[1] ""')
    assert rounds(2) == "2回"
    speak("zh-CN", ROUNDS + 'msgstr[0] "{count}轮"\nmsgstr[1] "{count}轮"')
    assert rounds(2) == "2轮"


@pytest.mark.parametrize("tag", ["fr", "it", "pt-BR", "es-MX", "de", "xx"])
@pytest.mark.parametrize("millions", [False, True])
def test_the_templates_two_forms_are_enough_where_a_third_is_for_millions(speak, tag, millions):
    forms = ["one", "{count} more"]
    if millions and tag not in ("de", "xx"):
        forms.insert(1, "{count} of them")
    speak(tag, ROUNDS + "".join(f'msgstr[{n}] "{text}"\n' for n, text in enumerate(forms)))
    assert (rounds(1), rounds(5)) == ("one", "5 more")


def test_the_guides_entries_work(speak, capsys):
    speak("fr", *code_blocks("docs/fork.md", "po"))
    assert (streak(2), capsys.readouterr().err) == ("Série : 2 jours.", "")


def test_an_entry_that_the_game_has_no_use_for_is_named(speak, capsys):
    speak("es-MX", 'msgid "Hold"\nmsgstr " "\n\nmsgid "Today\'s game"\nmsgstr "Hoy"')
    assert "es-MX.po, line 4: warning" in capsys.readouterr().err
    assert language.tr("Hold") == "Plantarse"


def test_what_is_not_translated_stays_english_and_is_listed(speak, capsys):
    speak("fr", TEMPLATE.replace('"Hold"\nmsgstr "', '"Hold"\nmsgstr "Garder'))
    count, *left = (line.strip() for line in capsys.readouterr().out.splitlines())
    assert f"{len(left)} of {len(left) + 1} texts are still English" in count
    assert "Computer" in left
    assert language.tr("Hold") == "Garder"
    assert rounds(2) == "There are 2 rounds."


def test_a_regions_file_needs_only_what_differs(speak):
    speak("es-MX", 'msgid "Computer"\nmsgstr "Computadora"')
    assert [language.tr("Computer"), language.tr("Hold"), language.decimal(0.5)] == [
        "Computadora",
        "Plantarse",
        "0.5",
    ]
    assert streak(5) == "Racha: 5 días."


@pytest.mark.parametrize(
    ("entry", "line", "cause"),
    [
        (WINS + 'msgstr "{who} wygrywa!"', 3, "needs the placeholder {scores}"),
        (WINS + 'msgstr "{kto} wygrywa, {scores}!"', 3, "no placeholder {kto}"),
        (WINS + 'msgstr "{who} wygrywa, {scores}!', 3, "straight quotes"),
        (WINS + "msgstr “{who} wygrywa, {scores}!”", 3, "straight quotes"),
        (WINS + 'msgstr "{who} "wygrywa", {scores}!"', 3, "for one inside"),
        (WINS + 'msgstr "{{who}} wygrywa, {scores}!"', 3, "no placeholder {{who}}"),
        (WINS + 'msgstr ""\n' + WINS + 'msgstr "{who}: {scores}!"', 4, "also on line 2"),
        (WINS + '\nmsgid "Hold"\nmsgstr "Stop"', 2, "missing msgstr"),
        (ROUNDS + 'msgstr[0] "jedna"\nmsgstr[1] "{count} rundy"', 4, "add msgstr[2]"),
        (ROUNDS + 'msgstr[0] "jedna"\nmsgstr[1] "rundy"\nmsgstr[2] "{count} rund"', 5, "{count}"),
    ],
)
def test_a_broken_entry_is_named_with_its_line(speak, entry, line, cause):
    with pytest.raises(Problem) as problem:
        speak("pl", f"# Polish\n{entry}\n")
    assert f"pl.po, line {line}: " in str(problem.value)
    assert cause in str(problem.value)


def test_the_template_tells_gettexts_tools_that_it_is_utf_8():
    header = template.template().partition("\n\n")[0]
    assert 'msgid ""\nmsgstr ""\n' in header
    assert '\n"Content-Type: text/plain; charset=UTF-8\\n"' in header


def test_a_plain_copy_of_the_template_gets_its_own_languages_plurals(speak):
    empty, forms = 'msgstr[0] ""\nmsgstr[1] ""', 'msgstr[0] "jedna"\nmsgstr[1] "{count} rundy"'
    forms += '\nmsgstr[2] "{count} rund"'
    header = template.template().partition("\n\n")[0]
    speak("pl", f"{header}\n" + TEMPLATE.replace(ROUNDS + empty, ROUNDS + forms))
    assert [rounds(n) for n in (1, 2, 12)] == ["jedna", "2 rundy", "12 rund"]


@pytest.mark.parametrize("tool", ["msginit", "msgmerge", "poedit"])
def test_what_gettexts_tools_write_is_read(speak, capsys, tool):
    speak("pl", (DATA / f"{tool}.po").read_text("utf-8"))
    assert [rounds(n) for n in (2, 12)] == ["Są 2 rundy.", "Jest 12 rund."]
    assert (language.tr("Hold"), capsys.readouterr().err) == ("Hold", "")  # it is empty or fuzzy


@pytest.mark.parametrize(
    "field",
    [
        "Plural-Forms: nplurals=INTEGER; plural=EXPRESSION;",
        "Plural-Forms: nplurals=2; plural=EXPRESSION;",
        "Plural-Forms: nplurals=2; plural=(n != 1;",
        "Plural-Forms: nplurals=2; plural=n;",
        "Plural-Forms: nplurals=2; plural=1/n;",
        "Plural-Forms: nplurals=0; plural=0;",
        "PO-Revision-Date: yesterday",
        "POT-Creation-Date: 2026-13-45 10:00+0100",
        "Language: Polish (Poland)",
    ],
)
@pytest.mark.parametrize("comment", ["", "#: web/index.html"])
def test_a_bad_header_is_named_with_its_line(speak, field, comment):
    header = f'# Polish\nmsgid ""\nmsgstr ""\n"MIME-Version: 1.0\\n"\n"{field}\\n"\n"X-A: b\\n"\n'
    with pytest.raises(Problem, match=r"pl\.po, line 5: .*Correct it, or delete it"):
        speak("pl", f'{header}\n{comment}\nmsgid "Hold"\nmsgstr "Pas"')


@pytest.mark.parametrize(
    ("given", "built"),
    [
        ('<html lang="ar">', '<html dir="rtl" lang="ar">'),
        ('<html lang="he-IL">', '<html dir="rtl" lang="he-IL">'),
        ('<html lang="fa" dir="ltr">', '<html lang="fa" dir="ltr">'),
        ('<html lang="es">', '<html lang="es">'),
        ('<html lang="xx">', '<html lang="xx">'),
    ],
)
def test_a_right_to_left_language_turns_the_page(given, built):
    assert languages.translated(given, {"texts": {}}) == built


def test_a_translation_is_never_markup():
    page = languages.with_each_text('<p title="Rules">Hold</p>', lambda text: '"><img src=x>')
    assert (page.count("<"), page.count('"')) == (2, 2)
