"""No text is lost, and what the workshop shows is what it plays and sends."""

import pytest

from checking import checked
from forks import ROOT
from pig_web.workshop.passing_on import to_fragment
from pig_web.workshop.texts import ON_MY_TEXT
from stand_ins import SITE, Tab

pytestmark = pytest.mark.usefixtures("sample_rules")

RULE = '''@variant("Classic", target=20)
def classic(roll):
    """Help."""
    return BUST if 1 in roll.faces else add(7)
'''
OTHER_RULE = RULE.replace("classic", "eights").replace("Classic", "Eights").replace("7", "8")
ANN = "@strategy\ndef ann(position):\n    return position.turn_total < 9\n"


@pytest.fixture
def editor():
    return Tab().open_workshop()


def my_texts(editor):
    return [
        editor.tab.device[key] for key, text in editor.texts.items() if text.group == "My texts"
    ]


def link(editor, opponent):
    found = []
    editor.flow.link(editor.key_of(opponent), found.append)
    return found[0]


def accepted(url):
    editor = Tab().follow(url).editor
    editor.flow.accept()
    return editor.wait()


@pytest.mark.parametrize("emptied_first", [False, True])
def test_pasting_over_a_text_keeps_it(editor, emptied_first):
    editor.check(RULE).check(RULE + "# Monday")
    if emptied_first:
        editor.check("")
    assert my_texts(editor.check(ANN)) == [ANN, RULE + "# Monday"]
    assert len(my_texts(editor.check(RULE + "# Monday"))) == 2  # as Undo does


def test_a_text_that_is_selected_and_replaced_is_kept_however_alike_they_are(editor):
    editor.check(ANN).flow.typed(ANN.replace("9", "8"), replaces_all=True)
    assert len(my_texts(editor)) == 2


def test_a_text_keeps_its_choice_of_rules(editor):
    editor.check(RULE + ANN).flow.work_with("wild")
    assert editor.wait().play().open_workshop().wait().trial.figures[0] == "Wild, to 20."
    reloaded = editor.tab.reload(fragment=editor.tab.address.fragment()).open_workshop().wait()
    assert (reloaded.text, reloaded.trial.figures[0]) == (RULE + ANN, "Wild, to 20.")


def test_it_opens_on_the_rule_in_play_and_not_on_the_last_draft(editor):
    tab = editor.check(RULE).play()
    tab.open_workshop().flow.new()
    tab.editor.check(ANN).close()
    assert tab.wait().open_workshop().text == RULE
    tab.editor.close()
    assert "def wild(" in tab.wait().start(variant="wild").open_workshop().text
    tab = tab.reload(variant="classic", fragment="#workshop")
    assert "def classic(" in tab.open_workshop().text


def test_an_edit_that_keeps_its_docstring_is_warned_of(editor):
    editor.flow.choose("classic")
    classic = editor.text
    assert editor.check(classic + "# the same game").trial.mistakes == []
    edited = classic.replace("1 in", "roll.score >= 90 or 1 in")
    (warning,) = editor.check(edited).trial.mistakes
    assert warning.is_warning
    assert "plays differently from Classic" in warning.what
    assert edited.splitlines()[warning.line - 1].startswith('    """')
    assert editor.check(edited.replace("A 1", "A 6")).trial.mistakes == []


def test_two_edits_of_one_rule_set_go_into_one_fork(editor):
    copied = []
    for text in RULE, RULE.replace("7", "8"), RULE.replace("Classic", "Big Sevens!"):
        editor.check(text).flow.for_a_fork(copied.append)
    assert "def big_sevens(" in copied[2]
    assert [each for each in checked("".join(copied)) if not each.is_warning] == []


def test_new_starts_another_and_each_has_its_names_and_its_date(editor):
    editor.type(ANN).flow.new()
    assert editor.text == ""
    editor.check(ANN + ANN.replace("ann", "bo") + ANN.replace("ann", "cy"))
    new, old = (text for text in editor.texts.values() if text.group == "My texts")
    assert new.title == "ann and 2 more"
    assert old.title == "ann"
    assert new.begun > old.begun + 59


def test_a_text_is_deleted_only_after_asking_and_undo_keeps_it_after_all(editor):
    editor.check(ANN).flow.delete()
    assert my_texts(editor) == [ANN]
    assert "Delete" in editor.tab.question
    editor.tab.agree()
    assert (my_texts(editor), editor.text) == ([], "")
    assert my_texts(editor.check(ANN)) == [ANN]


def test_a_text_that_cannot_be_stored_stays_in_the_tab_until_it_can(editor):
    tab = editor.check(ANN).tab
    tab.device.room = tab.device.used
    editor.check(ANN + "# more").flow.new()
    editor.close()
    assert "text can’t be saved" in tab.wait().start().notices["unsaved_text"].text
    tab.open_workshop().flow.choose(next(iter(editor.texts)))
    assert editor.text == ANN + "# more"
    tab.updates.offer()
    assert tab.press("update").question
    assert not tab.has_reloaded
    tab.device.room = float("inf")
    tab.press("update")
    assert "unsaved_text" not in tab.notices
    assert ANN + "# more" in tab.device.values()


def test_an_annotation_that_names_nothing_is_no_mistake_here_or_in_a_fork(editor):
    editor.check(ANN.replace("position)", "position: position) -> boolean")).flow.for_a_fork(len)
    assert editor.wait().trial.mistakes == []
    for file in "variants.py", "strategies.py":
        head = (ROOT / "pig_core" / file).read_text("utf-8").partition("\n\n\n@")[0]
        assert checked(f"{head}\n{editor.text}") == []
    assert checked(editor.for_a_fork) == []  # in a file that does not start so, too


def test_copying_for_a_fork_happens_during_the_tap(editor):
    for text in RULE, ANN:
        copied = []
        editor.type(text).flow.for_a_fork(copied.append)
        assert copied == [editor.for_a_fork] != [""]


def test_a_links_text_is_kept_once_it_is_played_or_edited_and_not_before():
    editor = Tab().follow(SITE + to_fragment(RULE)).editor
    editor.flow.typed(RULE + "roll")
    assert (editor.wait().trial, editor.tab.device) == (None, {})
    editor.flow.accept()
    editor.wait().play()
    assert my_texts(editor.tab.open_workshop()) == [RULE]
    edited = accepted(SITE + to_fragment(RULE)).check(RULE + "# mine")
    assert edited.tab.address.fragment() == ON_MY_TEXT
    assert edited.tab.reload(fragment=ON_MY_TEXT).open_workshop().text == RULE + "# mine"


@pytest.mark.parametrize("key", ["wild", "cookbook 1", "strategy steady"])
def test_a_reload_shows_the_example_that_was_chosen(editor, key):
    editor.check(RULE).flow.choose(key)
    reloaded = editor.tab.reload(fragment=editor.tab.address.fragment()).open_workshop()
    assert reloaded.text == editor.text != RULE
    reloaded.flow.choose(next(iter(reloaded.texts)))
    tab = reloaded.tab
    assert tab.reload(fragment=tab.address.fragment()).open_workshop().text == RULE


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_a_file_that_is_not_utf_8_is_named_and_not_opened(editor, encoding):
    text = ANN.replace("ann", "zoé")
    editor.check(RULE).flow.open_files([("a.py", RULE.encode()), ("z.py", text.encode(encoding))])
    assert (editor.text, editor.note) == (RULE, "Nothing was opened: z.py must be saved as UTF-8.")
    editor.flow.open_files([("z.py", text.encode("utf-8-sig"))])
    assert (editor.text, editor.note) == (text, "")


def test_a_text_that_is_too_long_is_told_its_true_length(editor):
    assert editor.check("#" * 20_000).trial.mistakes == []
    assert "has 20,001 characters" in editor.check("#" * 20_001).trial.mistakes[0].what


def test_only_an_edit_of_the_same_text_takes_its_place_in_the_menu(editor):
    tab = editor.check(RULE).play()
    tab.open_workshop().check(RULE.replace("7", "9")).play()
    assert len(tab.menu) == 1
    tab.open_workshop().flow.new()
    tab.editor.check(RULE.replace("7", "5")).play()
    assert len(tab.menu) == 2


def test_an_edited_rule_does_not_pass_for_the_shipped_one(editor):
    editor.check(RULE).flow.for_a_fork(lambda text: None)
    assert '@variant("My Classic", target=20)\ndef my_classic' in editor.wait().for_a_fork
    tab = editor.play(against="a person")
    while tab.game.winner is None:
        tab.play("rh")
    tab.sharer.result()
    assert tab.reload().game.variant.title == "Classic (workshop)"
    assert "Classic (workshop)" in tab.sent[0][0]
    tab.start().earlier()
    assert "Classic (workshop)" in tab.rows[0].heading


def test_a_rule_that_is_written_after_choosing_a_shipped_one_is_shown_and_played(editor):
    editor.check(ANN).flow.work_with("wild")
    assert editor.wait().trial.figures[0] == "Wild, to 20."
    assert editor.type(ANN + OTHER_RULE).trial.figures[0] == "Eights (this text), to 20."
    assert editor.play().game.variant.title == "Eights"


def test_a_target_in_the_address_is_not_played_unseen():
    assert Tab(target=50).open_workshop().check(RULE).play().game.target == 20
    friend = accepted(f"{SITE}?target=12{to_fragment(RULE)}")
    assert (friend.trial.figures[0][-6:], friend.play().game.target) == ("to 12.", 12)


@pytest.mark.parametrize(("rules", "opponent"), [("wild", "easy"), ("own eights", "bo")])
def test_a_link_carries_the_choice_of_rules_and_opponent(editor, rules, opponent):
    editor.check(RULE + OTHER_RULE + ANN + ANN.replace("ann", "bo")).flow.work_with(rules)
    friend = accepted(link(editor.wait(), opponent))
    assert friend.trial.figures == editor.trial.figures
    assert friend.play().scene.seat_texts["level"][1] == opponent


def test_a_copy_for_a_fork_would_pass_its_build_and_goes_with_an_edit(editor):
    copied = []
    two_dice = ANN.replace("position.turn_total < 9", "len(position.previous or [0]) < 3 or None")
    editor.check(two_dice).flow.for_a_fork(copied.append)
    assert editor.wait().note.startswith("Fix the mistake first")
    assert copied == []
    editor.check(f"Mine:\n```python\n{ANN}```").flow.for_a_fork(copied.append)
    assert (editor.wait().for_a_fork, checked(copied[0])) == (copied[0], [])
    assert editor.check(ANN).for_a_fork == ""


def test_where_perfect_play_never_holds_it_says_so_and_offers_a_longer_game(editor):
    trial = editor.type(RULE.replace("7", "roll.faces[0]")).trial
    assert trial.picture.size == 0
    assert "never holds" in trial.picture.caption
    editor.check(trial.longer_text)
    assert "target=50" in editor.text
    assert editor.wait().trial.picture.size == 50
