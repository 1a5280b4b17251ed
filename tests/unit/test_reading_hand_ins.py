"""A paste or a file is cut into hand-ins, and no guess is made that could change a figure."""

import ast
import csv
import io

import pytest

from pig_web.workshop.hand_ins.reading import in_a_file, in_a_paste


def pupil(name, limit):
    return f"@strategy\ndef {name}(position):\n    return position.turn_total < {limit}\n"


ANN, BO, CY = pupil("ann", 10), pupil("bo", 12), pupil("cy", 25)
TRIMMED = [each.strip() for each in (ANN, BO, CY)]


def indented(text, by="    "):
    return "".join(by + line for line in text.splitlines(True))


def code_of(hand_ins):
    """Each one's code without its comments, or None where there is a doubt."""
    return [None if each.trouble else ast.unparse(ast.parse(each.text)) + "\n" for each in hand_ins]


def sheet(*rows, dialect="excel-tab", **options):
    text = io.StringIO()
    csv.writer(text, dialect, **options).writerows(rows)
    return text.getvalue()


@pytest.mark.parametrize(
    "middle",
    [
        f"\n\n{BO}\n\n",
        f"Table 2:\n{BO}",
        f"Bo\n{BO}It wins 46.5% of games\nCy: ours\n",
        f"here's ours :(\n{BO}Isn't it \"good? :)\n",
        indented(BO),
        "Here is ours, thanks!\n" + indented(BO, "\t"),
        indented(BO).lstrip(),
        indented(BO, "> "),
        f"[10:32, 12/03/2026] Bo Li: {BO}",
        f"2. {BO}",
        f"{BO}@teacher here is mine\n",
        f"```python\n{BO}```\n",
        f"```\n{BO}",
        f"From: Bo <bo@example.org>\nHere is my function:\n{BO}Is <20 better?\nBo (9B)\n",
        BO.replace("\n", "\r\n").replace(" ", "\u00a0"),
    ],
)
def test_what_comes_between_two_functions_changes_neither(middle):
    assert code_of(in_a_paste(ANN + middle + CY)) == [ANN, BO, CY]


@pytest.mark.parametrize("between", ["", " ", "  # mine"])
def test_pastes_that_run_together_are_cut_where_that_is_certain(between):
    assert code_of(in_a_paste(between.join(TRIMMED))) == [ANN, BO, CY]


@pytest.mark.parametrize("number", ["{}. ", "{}.", "{}.\n", "{} ", "{}\n", "{}"])
def test_a_number_that_may_have_run_into_the_code_is_a_doubt(number):
    numbered = [number.format(n) + text for n, text in enumerate(TRIMMED, 1)]
    assert code_of(in_a_paste("".join(numbered))) == [None, None, CY]
    assert code_of(in_a_paste("\n".join(numbered))) == [ANN, BO, CY]


def test_each_pupil_keeps_the_helper_above_their_function():
    helpers = "LIMIT = 6\n", "LIMIT = 12\n", "def LIMIT(position):\n    return 9\n\n"
    texts = [h + pupil("mine", "LIMIT(position)" if "def" in h else "LIMIT") for h in helpers]
    assert [each.text for each in in_a_paste("".join(texts))] == texts


A, B, C = (pupil(name, "LIMIT") for name in "abc")


@pytest.mark.parametrize(
    ("paste", "doubted"),
    [
        (f"{A}LIMIT = 6\n", [False]),
        (f"LIMIT = 6\n{A}{B}", [False, True]),
        (f"{A}LIMIT = 6\n{B}LIMIT = 9\n{C}LIMIT = 12\n{CY}", [True, True, True, False]),
        (f"LIMIT = 6\n{A}LIMIT = 9\n{BO}", [True, False]),
        (f"{A.replace('<', '<<<')}LIMIT = 6\n{B}LIMIT = 9\n{C}", [True, True, True]),
        (f"LIMIT = 6\n{A}LIMIT = 9\n", [True, False]),
        (f"Al:\nLIMIT = 6\n{A}Bo: LIMIT = 9\n{B}", [False, False]),
        (f"Al:\nLIMIT = 6\n{A}Bo:\nLIMIT = 9\n", [False, False]),
        (pupil("steady", "(") + pupil("steady", 9), [False, False]),
        (pupil("a", "max(1, 9)") + pupil("max", 9), [False, False]),
    ],
)
def test_a_helper_that_may_be_anothers_is_a_doubt(paste, doubted):
    assert [bool(each.trouble) for each in in_a_paste(paste)] == doubted


@pytest.mark.parametrize(
    "bo",
    [
        BO.removeprefix("@strategy\n"),
        BO.removeprefix("@strategy\n").replace("bo", "max"),
        "def bo(score, total):\n    return total < 9\n",
        BO.replace("def", "Def"),
        BO.replace("@strategy", "@stratgy"),
        BO.replace("    return", "return"),
        BO.replace("return", '"""Ours.\n    return'),
        BO.replace("12", "(12"),
        BO + "or position.opponent_score > 9\n",
        f'"""\n{pupil("old", 1)}"""\n# @strategy\n{BO}'.replace('"""\n@', "OLD = '''\n@").replace(
            '"""', "'''"
        ),
    ],
)
def test_a_slip_stays_whole_in_its_own_hand_in(bo):
    assert [each.text for each in in_a_paste(ANN + bo + CY)] == [ANN, bo, CY]


def test_a_line_that_could_overflow_the_pages_stack_is_kept_and_not_parsed():
    text = pupil("bo", "1+" * 9000 + "1")
    (found,) = in_a_paste(text)
    assert (found.text, "1,000" in found.trouble) == (text, True)


def test_a_label_or_a_files_name_above_a_function_names_it():
    found = in_a_paste(f"# ann.py\n{ANN}\n[10:32] Bo Li: {BO}# holds late\n{CY}")
    assert [each.name for each in found] == ["ann", "Bo Li", ""]


@pytest.mark.parametrize("words", ["Here is my function:", "My answer:", "Solution:", "Hi Miss,"])
def test_other_words_above_a_function_do_not(words):
    assert [each.name for each in in_a_paste(f"{words}\n\n{ANN}\nThanks,\nAnn")] == [""]


@pytest.mark.parametrize("name", ["bo", "AJ", "Bo L.", "Ann de Vries", "My Linh", "Jo O'Neil"])
@pytest.mark.parametrize("rest", ["\n", " ", " here is mine\n"])
def test_one_pupils_function_never_comes_under_the_name_above(name, rest):
    found = in_a_paste(f"Ann: sorry, not done\n{name}:{rest}{BO}{name}: thanks\n")
    assert ([each.name for each in found], code_of(found[1:])) == (["Ann", name], [BO])


@pytest.mark.parametrize("answer", ["", "20", "absent", "return True", "def bo():\n    return 1"])
def test_a_label_with_no_strategy_has_a_hand_in_of_its_own(answer):
    ann, bo, cy = in_a_paste(f"Class 9B\nAnn:\n{ANN}\nBo:\n{answer}\n\nCy:\n{CY}Thanks, bo")
    assert (ann.name, bo.name, cy.name) == ("Ann", "Bo", "Cy")
    assert (code_of([ann, cy]), answer in bo.text) == ([ANN, CY], True)


@pytest.mark.parametrize("rest", ["\nabsent", f"\nabsent\n3.\n{CY}", f"\n\n3.\n{CY}", ""])
def test_a_number_that_has_run_on_is_a_doubt_even_if_its_own_answer_is_missing(rest):
    assert in_a_paste(f"1.\n{TRIMMED[0]}2.{rest}")[0].trouble


DOCUMENTED = ANN.replace("    ", '    """Holds at "10"."""\n    ')
NAMES, ANSWERS = ["Ann", "Bo O'Neil", 'Cy "C" Li'], [DOCUMENTED, "20", CY.replace("    ", "\t")]
ROWS = list(zip(NAMES, ANSWERS, strict=True))
TIME = "3/2/2027 10:13:11"


@pytest.mark.parametrize(
    "rows",
    [
        ROWS,
        [["Name", "Your function"], *ROWS, ["", ""]],
        [["Your function", "Name"], *([answer, name] for name, answer in ROWS)],
        [["Marca temporal", "¿Quién eres?", "Tu función"], *([TIME, *row] for row in ROWS)],
        [["Time", "Who?", "Start with\ndef name(position):"], *([TIME, *row] for row in ROWS)],
        [["Class", "Who?", "Code", "Teacher's name"], *(["Red", *row, "Fox"] for row in ROWS)],
        [["Homework, 9B"], [], ["Student", "Code"], *ROWS],
        [["Zeit", "Wer?", "Funktion", "Warum?"], *([TIME, *row, "position.score"] for row in ROWS)],
        [["Name", "Code", "Your name", "Name your strategy"], *([n, a, n, "Go"] for n, a in ROWS)],
        [[TIME, f"{n}@example.org", "7B", *row] for n, row in enumerate(ROWS)],
        [
            ["ID", "Start time", "Email", "Name", "Paste your @strategy", "Comments"],
            *([n, TIME, "anonymous", *row, f"Fun {n}"] for n, row in enumerate(ROWS)),
        ],
    ],
)
def test_a_spreadsheets_rows_are_named_and_clean(rows):
    expected = [(name, answer.replace("\t", "    ").strip(), "") for name, answer in ROWS]
    for found in (
        in_a_paste(sheet(*rows)),
        in_a_paste(sheet(*rows, lineterminator="\n").strip("\n")),
        in_a_file("form.csv", sheet(*rows, dialect="excel").encode("utf-8-sig")),
        in_a_file("form.csv", sheet(*rows, dialect="excel", delimiter=";").encode()),
        in_a_file("form.tsv", sheet(*rows).encode()),
    ):
        assert [(each.name, each.text.strip(), each.trouble) for each in found] == expected


@pytest.mark.parametrize(
    ("rows", "names"),
    [
        ([[TIME, "9B", "Ann", ANN]], ["Ann"]),
        ([[1, TIME, "anonymous", "", ANN]], [""]),
        ([["Ann", ANN, "Safe"], ["Ann", BO, "Bold"]], ["Ann", "Ann"]),
        ([["ann@email.org", "20"], ["bo@email.org", BO]], ["ann@email.org", "bo@email.org"]),
        ([["Ann", "I forgot my name"], ["Bo", BO]], ["Ann", "Bo"]),
        ([["", "Ann", "20"], [TIME, "Bo", BO]], ["Ann", "Bo"]),
    ],
)
def test_with_no_headings_the_first_column_of_words_has_the_names(rows, names):
    assert [each.name for each in in_a_paste(sheet(*rows))] == names


def test_two_columns_of_names_are_joined_and_a_missing_answer_has_a_row():
    found = in_a_paste(
        sheet(["First name", "Surname", "Code"], ["Al", "Li", ANN], ["Bo", "Ng", ""])
    )
    assert [(each.name, each.text.strip()) for each in found] == [
        ("Al Li", TRIMMED[0]),
        ("Bo Ng", ""),
    ]


@pytest.mark.parametrize(
    "text",
    [
        sheet(*([each] for each in TRIMMED)),
        sheet(*([TIME, each] for each in TRIMMED)),
        sheet([ANN], [BO]) + CY,
    ],
)
def test_a_sheet_with_no_names_gives_none(text):
    found = in_a_paste(text)
    assert (code_of(found), {each.name for each in found}) == ([ANN, BO, CY], {""})


@pytest.mark.parametrize(
    "text",
    [
        f'"""\nAuthor: Ann\n"""\nLIMIT: int = 5\n{ANN}',
        f'"""\nMy own\nstrategy.\n"""\n{ANN}',
        ANN.replace("    ", "\t") + "LIMIT\t= 5\t# mine\n",
        "if position.turn_total < 20:\n\treturn True\nreturn False\n",
        "I did not finish\n",
    ],
)
def test_one_pupils_text_is_not_taken_for_a_spreadsheet(text):
    (found,) = in_a_paste(text)
    assert found.text.split() == text.split()


def test_a_file_is_one_pupils_unless_it_is_a_downloaded_text():
    assert [each.name for each in in_a_file("Al v1.2.py", (ANN + BO).encode())] == ["Al v1.2"]
    assert [each.name for each in in_a_file("Al.txt", ANN.encode())] == ["Al"]
    assert [each.name for each in in_a_file("Al.txt", (ANN + BO).encode())] == ["Al: ann", "Al: bo"]
    assert [each.name for each in in_a_file("workshop - Al.py", (ANN + BO).encode())] == [
        "workshop - Al"
    ]
    assert [each.name for each in in_a_file("form.csv", b"")] == ["form"]
    assert code_of(in_a_file("workshop (1).py", (ANN + BO).encode())) == [ANN, BO]
