"""When a teacher pastes a whole class's functions into one text, everyone gets their own row."""

import csv
import io

import pytest

from forks import sample_rules
from stand_ins import Tab

pytestmark = pytest.mark.usefixtures("sample_rules")


def pupil(name, answer="position.turn_total < 12"):
    return f"@strategy\ndef {name}(position):\n    return {answer}\n"


def indented(text, by="    "):
    return "".join(by + line for line in text.splitlines(True))


def rows(text):
    """By name: the figure, or else the mistake, and any hint."""
    editor = Tab(variant="quick").open_workshop().check(text)
    while not editor.trial.is_ranked:  # the figures that come after the ranking are not needed
        editor.wait(0.01)
    found = list(csv.DictReader(io.StringIO(editor.flow.csv())))
    assert len({row["strategy"] for row in found}) == len(found)
    return {row["strategy"]: (row["wins"] or row["mistake"]) + row["hint"] for row in found}


ANN, BO, CY = pupil("ann", "position.turn_total < 6"), pupil("bo"), pupil("cy", "True")


@pytest.fixture(scope="module")
def alone():
    """Gives the row that each of the three gets in a text of their own."""
    with sample_rules():
        return rows(ANN) | rows(BO) | rows(CY)


@pytest.mark.parametrize(
    "middle",
    [
        f"Table 2:\n{BO}",
        f"Bo\n{BO}Cy: ours\n",
        f"    here's ours :(\n{BO}Isn't it \"good? :)\n",
        indented(BO),
        "Here is ours, thanks!\n" + indented(BO, "\t"),
        indented(BO).lstrip(),
        indented("LIMIT = 12\n" + BO.replace("12", "LIMIT")),
        indented(BO, "> "),
        "    LIMIT = 12\n" + BO.replace("12", "LIMIT"),
        f"[10:32, 12/03/2026] Bo Li: {BO}",
        "Bo: LIMIT = 12\n" + BO.replace("12", "LIMIT"),
        f"2. {BO}",
        f"@MrSmith\n{BO}@teacher here is mine\n",
        f'strategy = "hold at 12"\n{BO}',
        f"```python\n{BO}```\n",
        f"```\n{BO}",
        f"BONUS = 3;;\n{BO}",
        "print((\nLIMIT = 12\n" + BO.replace("12", "LIMIT"),
        f'"""ours\n{BO}',
        "LIMITS = [\n12,\n]\n" + BO.replace("12", "LIMITS[0]") + "oops!\n",
    ],
)
def test_whatever_comes_between_two_functions_costs_nobody_their_figure(alone, middle):
    assert rows(ANN + middle + CY) == alone


def as_a_spreadsheet(*rows):
    text = io.StringIO()
    csv.writer(text, "excel-tab").writerows(rows)
    return text.getvalue()


ANSWERS = ANN.replace("    ", '    """Holds at "6"."""\n    '), BO.replace("    ", "\t"), CY
TRIMMED = [each.strip() for each in ANSWERS]


@pytest.mark.parametrize(
    "text",
    [
        "".join(TRIMMED),
        " ".join(TRIMMED),
        "  # mine".join(TRIMMED),
        ANN.strip() + "LIMIT = 12\n" + BO.replace("12", "LIMIT").strip() + CY,
        ANN.strip() + "def limit():\n    return 12\n" + BO.replace("12", "limit()") + CY,
        as_a_spreadsheet(*([each] for each in TRIMMED)),
        as_a_spreadsheet(*zip(["Ann", "Bo O'Neil", 'Cy "C" Li'], ANSWERS, strict=True)),
        as_a_spreadsheet(["Time", "Your function", "Name"], *(["9:05", a, "A"] for a in TRIMMED)),
        as_a_spreadsheet(["Ann", TRIMMED[0]]).strip() + as_a_spreadsheet(["Bo", BO], ["Cy", CY]),
        as_a_spreadsheet([TRIMMED[0]]).strip() + as_a_spreadsheet([BO], [CY]),
        f"Ann\t{ANN}Bo\t{BO.strip()}Cy\n{CY}",
        ANN + as_a_spreadsheet(["Bo", "LIMIT = 12\n" + BO.replace("12", "LIMIT")]) + CY,
        f'"""\n{pupil("old")}"""\n# @strategy\ndef unused(): pass\n{ANN}{BO}{CY}unused()',
    ],
)
def test_pastes_that_run_together_or_come_from_a_spreadsheet_rank_as_clean_text(alone, text):
    assert {name: row for name, row in rows(text).items() if name != "unused"} == alone


def test_a_mistake_in_such_a_paste_has_the_line_that_the_editor_shows():
    texts = [ANN.strip(), pupil("bo", "(").strip(), pupil("cy", "position.pot").strip()]
    for text, lines in ("".join(texts), (5, 7)), (as_a_spreadsheet(*zip(texts)), (6, 9)):
        found = rows(text)
        assert [found["bo"][:7], found["cy"][:7]] == [f"line {line}:" for line in lines]


def test_the_advice_for_a_missing_decorator_works_in_a_spreadsheets_cell(alone):
    text = as_a_spreadsheet(("Ann", ANN), ("Bo", BO.removeprefix("@strategy\n")), ("Cy", CY))
    assert "just before its def, type @strategy and press Enter" in rows(text)["bo"]
    assert rows(text.replace("def bo", "@strategy\ndef bo")) == alone


def test_a_rule_set_in_one_pupils_file_is_not_the_whole_classs():
    editor = Tab(variant="quick").open_workshop()
    bo = editor.text.replace("target=30", "target=9") + BO
    editor.flow.open_files([("bo.py", bo.encode()), ("cy.py", CY.encode())])
    assert editor.wait(0.1).trial.figures[0] == "Quick, to 30."


def test_files_are_opened_as_one_new_text():
    editor = Tab(variant="quick").open_workshop().check(ANN)
    assert editor.flow.file_name() == "ann.py"
    bo = BO.strip().replace("\n", "\r\n")
    editor.flow.open_files([("bo.py", bo.encode()), ("cy.py", CY.encode())])
    assert editor.text == f"# bo.py\n{BO}\n# cy.py\n{CY}"
    assert {each.name for each in editor.wait().trial.standings} == {"bo", "cy"}
    assert {ANN, editor.text} < set(editor.tab.device.values())


@pytest.mark.parametrize(
    ("bo", "said"),
    [
        (BO.removeprefix("@strategy\n"), "no @strategy"),
        (BO.replace("@", ""), "no @strategy"),
        (indented(BO.removeprefix("@strategy\n")), "no @strategy"),
        ("if bo sends one use his\n" + BO.removeprefix("@strategy\n"), "no @strategy"),
        (BO.replace("@strategy\ndef", "Def"), "can't read"),
        ("```@strategy def bo(position): return True```\n", "can't read"),
        (BO + "    or position.opponent_score > 9\n", "can't read"),
        (BO + "or position.opponent_score > 9\n", "can't read"),
        (pupil("bo", "pot < 8").replace("position", "score, pot=0"), "takes one argument"),
        (pupil("bo", "position.get('pot') < 8"), "is no dict"),
        ("bo\treturn position.turn_total < 9\n", "can't read"),
        ("bo = lambda position: True\n", "no @strategy"),
        (BO.replace("@strategy", "@stratgy"), "stratgy"),
        (BO.replace("@strategy", "@strategy()"), "write @strategy alone"),
        (BO.replace("def", "df"), "can't read"),
        (BO.replace("    return", "return"), "can't read"),
        (BO.replace("(position)", "（position）"), "type ( in its place"),
        (BO.replace("return", '"""Ours.\n    return'), "can't read"),
        (BO.replace("(position)", "(mine, pot, theirs)"), "write def bo(position):"),
        (BO.replace("(position)", "()"), "takes one argument"),
        (pupil("bo", 'position["pot"] < 9'), "write position.turn_total"),
        (BO.replace("    return", "    a, b, c = position\n    return"), "write position.turn"),
        (pupil("bo", "position < 20"), "write position.turn_total"),
        (pupil("bo", "lambda p: True"), "it returned a function"),
        (pupil("bo", "position.previous[0] < 6"), "position.previous is None"),
        (pupil("bo", "position.previous == 6"), "write position.previous == (6,)"),
        (pupil("bo", "random.random() < 0.5"), "a strategy can't use random"),
        (pupil("bo", "position.turn_total >= 9"), "True means roll"),
        (pupil("bo", "position.score <= position.opponent_score"), "first roll is not automatic"),
        ("SEEN = []\n" + pupil("bo", "not SEEN.append(1) and len(SEEN) % 5 > 0"), "remember"),
        (
            "@strategy\ndef bo(position, seen=set()):\n    if not position.turn_total:\n"
            "        seen.clear()\n    seen.add(position.turn_total)\n    return len(seen) < 3\n",
            "remember",
        ),
    ],
)
def test_a_slip_gets_its_own_row_and_advice_for_a_strategy(alone, bo, said):
    found = rows(ANN + bo + CY)
    assert said in found["bo"]
    assert not any(advice in found["bo"] for advice in ("roll.", "weights", ".faces"))
    assert found == alone | {"bo": found["bo"]}


@pytest.mark.parametrize(
    ("first", "second", "use"),
    [
        ("LIMIT = 6\n", "LIMIT = 12\n", "LIMIT"),
        ("def limit(): return 6\n", "def limit(): return 12\n", "limit()"),
    ],
)
def test_a_name_that_two_pupils_define_is_named_with_both_lines(alone, first, second, use):
    found = rows(first + ANN.replace("6", use) + second + BO.replace("12", use))
    assert "on line 1 and again on line 5" in found["ann"]
    assert found["bo"] == alone["bo"]


def test_the_same_definition_twice_is_no_clash_and_a_mistyped_one_borrows_no_other(alone):
    ann, bo = ANN.replace("6", "LIMIT"), BO.replace("12", "LIMIT")
    assert rows(f"LIMIT = 6\n{ann}LIMIT = 6\n{bo}") == dict.fromkeys(["ann", "bo"], alone["ann"])
    for typo in "LIMIT = 12;;", "LIMIT: 12", "LIMIT == 12", "LIMIT 12":
        found = rows(f"LIMIT = 6\n{ann}{typo}\n{bo}")
        assert "has a mistake on line 5" in found["bo"]
        assert found["ann"] == alone["ann"]


def test_an_import_of_random_gets_advice_for_a_strategy():
    (mistake,) = Tab(variant="quick").open_workshop().check(f"import random\n{ANN}").trial.mistakes
    assert mistake.what.startswith("a strategy can't use random")


def test_a_function_called_strategy_spoils_no_other(alone):
    found = rows(pupil("strategy") + CY)
    assert "rename" in found["strategy"]
    assert found["cy"] == alone["cy"]


def test_two_functions_of_one_name_both_get_a_row():
    editor = Tab(variant="quick").open_workshop().type(ANN + ANN)
    second, first = editor.trial.standings
    assert first.chance > 0
    assert "called ann, on line 1" in second.trouble


def test_there_are_rows_where_nothing_can_be_ranked():
    assert "can't read" in rows(pupil("ann", "("))["ann"]
    rule = '@variant("Long", target=5000)\ndef long(roll):\n    "Long."\n    return add(1)\n'
    assert "can't be solved here" in rows(rule + ANN)["ann"]


def test_a_half_finished_ranking_is_not_saved():
    editor = Tab(variant="quick").open_workshop()
    editor.flow.typed(ANN + BO + CY)
    while not (editor.wait(0.01).flow.trial and editor.flow.trial.standings):
        pass
    assert (editor.flow.csv(), editor.note) == (None, "The ranking is not finished yet.")
