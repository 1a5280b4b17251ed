"""A class is a list of hand-ins. Each gets a row, and none can affect another."""

import csv
import io
import json

import pytest

from forks import DATA
from pig_web.workshop.hand_ins.class_list import KEY
from pig_web.workshop.passing_on import from_fragment
from pig_web.workshop.texts import ON_THE_CLASS
from stand_ins import Device, Tab, numbers_in

pytestmark = pytest.mark.usefixtures("sample_rules")


def pupil(name, answer="position.turn_total < 12"):
    return f"@strategy\ndef {name}(position):\n    return {answer}\n"


ANN, BO = pupil("ann", "position.turn_total < 6"), pupil("bo")
RULE = """@variant("Mine", target={})
def mine(roll):
    "Mine."
    return BUST if 1 in roll.faces else add(7)
"""


def a_class(*pastes, tab=None):
    editor = (tab or Tab(variant="quick")).open_workshop()
    editor.flow.show_the_class()
    for paste in pastes:
        editor.the_class.paste(paste)
    return editor


def rows(editor):
    """By name: the figure, or else the mistake, and any hint."""
    found = csv.DictReader(io.StringIO(editor.wait().the_class.csv()))
    return {row["strategy"]: (row["wins"] or row["mistake"]) + row["hint"] for row in found}


def key_of(editor, name):
    return next(key for key, shown in editor.the_class.names().items() if shown == name)


def holding_at(number):
    """Return the figure that this strategy gets in the editor, in a text of its own."""
    editor = Tab(variant="quick").open_workshop()
    editor.type(pupil("alone", f"position.turn_total < {number}"))
    return f"{editor.trial.standings[0].chance:.7f}"


def test_nothing_that_one_pupil_writes_affects_another():
    sheet = (DATA / "class-sheet.txt").read_text("utf-8")
    pasted = a_class(sheet)
    _, *answers = csv.reader(io.StringIO(sheet), "excel-tab")
    opened = a_class()
    opened.the_class.open_files([(f"{name}.py", text.encode()) for _, name, text in answers])
    found = rows(pasted)
    assert found == rows(opened)
    for letter, number in ("A", 20), ("B", 25), ("F", 15), ("G", 30):
        assert found[f"Pupil {letter}"] == holding_at(number)
    assert found["Pupil C"].startswith(f"{holding_at(8)}its rule set is ignored")
    assert found["Pupil D"] == found["Pupil E"]
    assert found["Pupil D"].startswith("it has no function")
    assert len(found) == 7


def test_a_file_that_is_of_no_use_still_gets_a_row():
    editor = a_class()
    files = {"Ann.py": b"", "Bo.py": BO.encode("utf-16"), "Cy.json": b"[]", "Di": b"#" * 600_000}
    editor.the_class.open_files([*files.items(), ("Ed.py", RULE.format(9).encode())])
    found = rows(editor)
    assert found["Ann"] == "it is empty"
    assert "UTF-8" in found["Bo"]
    assert "damaged" in found["Cy.json"]
    assert "500,000" in found["Di"]
    assert found["Ed"].startswith("it has no strategy")


def test_one_pupils_two_strategies_share_a_helper_and_get_a_row_each():
    editor = a_class()
    text = "LIMIT = 6\n" + ANN.replace("6", "LIMIT") + BO.replace("12", "2 * LIMIT")
    editor.the_class.open_files([("Al.py", (text + pupil("cy", "(")).encode())])
    found = rows(editor)
    assert (found["Al: ann"], found["Al: bo"]) == (holding_at(6), holding_at(12))
    assert found["Al: cy"].startswith("line 10:")


def test_each_paste_is_its_own_hand_in_but_a_sheet_pasted_again_adds_only_its_new_rows():
    editor = a_class(BO, BO, "Ann\t20\n", "Ann\t20\nCy\t25\n")
    assert list(editor.the_class.names().values()) == ["bo", "bo (2)", "Ann", "Cy"]
    assert numbers_in(editor.note) == [1, 4, 1]
    editor.the_class.open(key_of(editor, "Ann"))
    for text in "x", ANN:
        editor.the_class.typed(text)
    editor.the_class.rename("Ann Lee")
    editor.the_class.paste("Ann\t20\n")
    assert numbers_in(editor.note) == [0, 4, 1]
    assert editor.the_class.contents.hand_ins[key_of(editor, "Ann Lee")].original == "20\n"


@pytest.mark.parametrize(
    ("bo", "said"),
    [
        (BO.removeprefix("@strategy\n"), "no @strategy"),
        (BO.replace("@", ""), "no @strategy"),
        (BO.replace("@strategy\ndef", "Def"), "can't read"),
        (BO + "    or position.opponent_score > 9\n", "can't read"),
        (BO + "or position.opponent_score > 9\n", "can't read"),
        (pupil("bo", "pot < 8").replace("position", "score, pot=0"), "takes one argument"),
        (pupil("bo", "position.get('pot') < 8"), "is no dict"),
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
def test_a_slip_gets_advice_for_a_strategy(bo, said):
    (row,) = rows(a_class(bo)).values()
    assert said in row
    assert not any(advice in row for advice in ("roll.", "weights", ".faces"))


def test_a_mistake_outside_the_function_may_matter_to_it_and_so_costs_its_figure():
    text = "LIMIT = 6\nLIMIT += bonus\n" + BO.replace("12", "LIMIT")
    assert rows(a_class(text))["bo"].startswith("line 2: NameError")


def test_a_hand_in_opens_clean_and_only_it_is_worked_out_again():
    editor = a_class(ANN, 'Bo\t"@strategy\ndef bo(position):\n    ""Mine.""\n    return pot < 12"')
    assert rows(editor)["Bo"].startswith("line 4:")
    editor.the_class.open(key_of(editor, "Bo"))
    assert editor.text.splitlines()[2] == '    "Mine."'
    editor.tab.worker.jobs.clear()
    editor.the_class.typed(editor.text.replace("pot", "position.turn_total"))
    editor.the_class.rename("=Bo")
    assert rows(editor) == {"ann": holding_at(6), "'=Bo": holding_at(12)}
    assert len(editor.tab.worker.jobs) == 1


def test_a_doubt_costs_the_figure_until_the_text_is_edited():
    editor = a_class(f"1. {ANN.strip()}2. {BO}")
    assert "Check 1" in editor.note
    assert "last digits" in rows(editor)["ann"]
    editor.the_class.open(key_of(editor, "ann"))
    editor.the_class.typed(editor.text.replace("62.", "6"))
    assert rows(editor) == {"ann": holding_at(6), "bo": holding_at(12)}


def test_undo_brings_back_what_was_removed_in_its_place():
    editor = a_class(ANN, BO, pupil("cy"))
    the_class, before = editor.the_class, editor.the_class.names()
    the_class.remove(key_of(editor, "bo"))
    the_class.remove_all()
    assert len(the_class.names()) == 2  # until the question is answered
    editor.tab.agree()
    assert a_class(tab=editor.tab.another()).the_class.names() == {}
    the_class.undo()
    the_class.undo()
    assert list(the_class.names().items()) == list(before.items())


def test_only_the_menu_chooses_the_rules_and_it_has_the_teachers_own():
    tab = Tab(variant="quick").open_workshop().check(RULE.format(20)).play()
    editor = a_class(RULE.format(9) + ANN, tab=tab)
    editor.the_class.work_with("quick")
    before = rows(editor)["ann"]
    assert editor.ranking.heading == "Quick, to 30."
    editor.the_class.work_with(tab.menu[0].id)
    assert rows(editor)["ann"] != before
    assert editor.ranking.heading == "Mine (workshop), to 20."
    editor.flow.open()
    editor.flow.choose(next(iter(editor.texts)))
    editor = a_class(tab=editor.check(RULE.format(21)).play())
    assert (editor.ranking.heading, "changed" in editor.note) == ("Mine (workshop), to 21.", True)


def test_a_rule_set_that_cannot_be_solved_leaves_the_mistakes_to_be_seen():
    tab = Tab().open_workshop().check(RULE.format(5000)).play()
    editor = a_class(ANN, pupil("bo", "("), tab=tab)
    editor.the_class.work_with(tab.menu[0].id)
    assert "above 300" in rows(editor)["ann"]
    assert rows(editor)["bo"].startswith("line 3")


def test_a_hand_in_that_stops_the_worker_costs_only_its_own_row_and_is_tried_again():
    editor = a_class(ANN, BO)
    editor.tab.device.has_a_worker = False
    editor.wait(0.03).tab.device.has_a_worker = True
    assert "stopped" in rows(editor)["ann"]
    assert rows(editor)["bo"] == holding_at(12)
    editor.flow.show_the_class()
    assert rows(editor)["ann"] == holding_at(6)


def test_head_to_head_plays_two_of_one_name_and_its_menus_stay_as_the_ranking_fills_in():
    editor = a_class(pupil("steady", "position.turn_total < 20"), pupil("steady", "("))
    players = editor.ranking.players
    assert (editor.the_class.csv(), editor.note) == (None, "The ranking is not finished yet.")
    assert editor.wait().ranking.players == players
    first, second, *_ = players
    editor.the_class.meet(first, second)
    assert editor.ranking.meeting.endswith("once steady (2) has a figure.")
    editor.the_class.meet(first, "steady")
    assert numbers_in(editor.wait().ranking.meeting)[0] == 50
    editor.the_class.work_with("wild")
    assert editor.ranking.meeting == ""


def test_the_list_and_its_rules_survive_a_reload_and_a_download():
    editor = a_class(ANN, BO, BO, f"{ANN.strip()}2. {BO}")
    editor.the_class.work_with("wild")
    before, (name, text) = rows(editor), editor.the_class.as_a_file()
    assert editor.tab.address.fragment() == ON_THE_CLASS
    assert rows(editor.tab.reload(fragment=ON_THE_CLASS).open_workshop()) == before
    next_week = a_class()
    for _ in range(2):
        next_week.the_class.open_files([(name, text.encode())])
        assert rows(next_week) == before


def test_a_released_list_opens_whole():
    tab = Tab(Device({KEY: (DATA / "class-v1.json").read_text("utf-8")}))
    found = rows(a_class(tab=tab))
    assert (found["Zoë"], found["bo"]) == (holding_at(6), holding_at(12))
    assert "last digits" in found["cy"]


@pytest.mark.parametrize("stored", ["{", "[" * 5000, '{"version": 2, "rules": "", "hand_ins": {}}'])
def test_a_list_that_cannot_be_read_is_not_overwritten(stored):
    tab = Tab(Device({KEY: stored}))
    assert len(a_class(ANN, tab=tab).the_class.names()) == 1
    assert stored in tab.device.values()


def test_two_tabs_keep_one_list():
    one = a_class(ANN)
    other = a_class(BO, tab=one.tab.another())
    one.wait().the_class.open(key_of(one, "bo"))
    other.the_class.open(key_of(other, "bo"))
    one.the_class.meet(key_of(one, "bo"), "perfect")
    assert one.wait().ranking.meeting
    other.the_class.typed(BO + "# mended")
    assert (one.wait().text, one.ranking.meeting) == (BO + "# mended", "")


def test_a_mend_that_comes_in_a_downloaded_class_is_added_beside_the_unmended():
    at_home, at_school = a_class("Ann\t20\n"), a_class("Ann\t20\n")
    at_home.the_class.open(key_of(at_home, "Ann"))
    at_home.the_class.typed(ANN)
    name, text = at_home.the_class.as_a_file()
    at_school.the_class.open_files([(name, text.encode())])
    assert rows(at_school)["Ann (2)"] == holding_at(6)


def test_with_storage_full_the_list_stays_in_the_tab_and_says_so():
    editor = a_class()
    editor.tab.device.room = 0
    editor.the_class.paste(ANN)
    assert "can’t be saved" in editor.note
    editor.flow.show_the_class()
    assert not editor.tab.page.current.store_other_work()
    editor.tab.device.room = float("inf")
    assert editor.tab.page.current.store_other_work()
    assert len(json.loads(editor.tab.device[KEY])["hand_ins"]) == 1


def test_it_takes_100_hand_ins_and_says_so_of_more():
    editor = a_class("".join(pupil(f"p{n}") for n in range(100)), ANN)
    assert numbers_in(editor.note) == [101, 100]
    assert len(editor.tab.reload(fragment=ON_THE_CLASS).open_workshop().ranking.standings) == 100
    editor.the_class.paste("#" * 500_001)
    assert "500,000" in editor.note


def test_open_takes_several_pupils_files_to_the_class_and_leaves_the_text_alone():
    editor = Tab(variant="quick").open_workshop().check(ANN)
    assert editor.flow.as_a_file() == ("ann.py", ANN)
    editor.flow.open_files([("rule.py", RULE.format(9).encode()), ("bo.py", BO.encode())])
    assert (editor.text, editor.shows_the_class) == (f"{RULE.format(9)}\n\n{BO}", False)
    editor.flow.open_files([("Al.py", ANN.encode()), ("Bo.py", BO.encode())])
    assert (list(editor.the_class.names().values()), editor.shows_the_class) == (["Al", "Bo"], True)
    editor.flow.new()
    assert editor.tab.address.fragment() != ON_THE_CLASS
    assert ANN in editor.tab.device.values()


def test_a_game_from_a_whole_classs_text_that_a_released_page_stored_opens_whole():
    stored = json.loads((DATA / "storage-with-class-text.json").read_text("utf-8"))
    tab = Tab(Device(stored))
    assert (tab.notice, tab.scene.seat_texts["level"]) == ("", ["", "bo"])
    tab.play("h")
    assert tab.wait().game.round == 2
    (shared,) = from_fragment(tab.page.catalogue.to_pass_on(tab.match)[1])
    assert shared == pupil("bo", "position.turn_total < 20")
    editor = tab.reload(fragment="#workshop=mine", variant="quick").open_workshop()
    assert editor.text in stored.values()
    assert rows(a_class(editor.text)) == {"Ann": holding_at(15), "Bo": holding_at(20)}
