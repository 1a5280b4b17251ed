"""The workshop checks a text, works out its figures and plays it."""

import csv
import io
import json
from unittest.mock import patch

import pytest

from forks import DATA
from pig_core import VARIANTS
from pig_core.odds.ranking import Standing, as_csv
from pig_core.players import STRATEGIES
from pig_web.workshop import sandbox
from pig_web.workshop.passing_on import to_fragment
from stand_ins import Device, Tab, numbers_in, seed_for

pytestmark = pytest.mark.usefixtures("sample_rules")

RULE = '''@variant("Mine", target=20)
def quick(roll):
    """Help."""
    return BUST if 1 in roll.faces else add(7)
'''
PUPIL = "@strategy\ndef {}(position):\n    return {}\n\n"


@pytest.fixture
def editor():
    return Tab(seed=seed_for(5, 4)).open_workshop()


def drafts(store):
    return sorted(text for key, text in store.items() if key.startswith("draft:"))


def test_it_opens_on_the_rule_set_in_play_and_shows_its_figures(editor):
    assert "def quick(roll):" in editor.text
    text = RULE.replace("20", "100").replace("7", "roll.faces[0]")
    _, bust, chance, length = editor.type(text).trial.figures
    assert "16.7%" in bust
    assert "53.06%" in chance
    assert "turns on average" in length
    picture = editor.trial.picture
    assert (len(picture.pixels), picture.rows[1][:2]) == (4 * 100**2, ["0", "21"])


def test_an_edited_rule_is_not_given_the_published_table_of_its_namesake(editor):
    text = RULE.replace("quick", "classic").replace("20", "100").replace("7", "roll.faces[0]")
    edited = text.replace("1 in roll.faces", "roll.faces[0] in (1, 6)")
    assert "51.87%" in editor.type(edited).trial.figures[2]


def test_the_average_length_of_a_game_is_exact(editor):
    # Each turn wins with chance 5/6.
    assert "1.2 turns" in editor.type(RULE.replace("20", "7")).trial.figures[3]


def test_nothing_is_said_until_the_typing_pauses(editor):
    before = editor.check(RULE).trial
    editor.flow.typed("def")
    editor.tab.wait(0.4)
    assert editor.trial is before
    editor.tab.wait(0.2)
    assert "can't read" in editor.trial.mistakes[0].what


@pytest.mark.parametrize(
    ("old", "new", "line", "advice"),
    [
        ("target=20", 'ending="last_turn"', 1, "write ending=last_turn with no quotes"),
        ("target=20", "ending=lastturn", 1, "write last_turn"),
        ("target=20", "last_turn", 1, "write ending=last_turn"),
        ("target=20", "target=20, last_turn", 1, "as in ending=last_turn"),
        ("    return", "    last_turn\n    return", 4, "ending=last_turn)"),
        ("    return", "    ending = rounds(3)\n    return", 4, "ending=rounds(3))"),
        ("add(7)\n", "add(7)\nlast_turn\n", 5, "ending=last_turn)"),
        ("add(7)", "last_turn", 4, "as in ending=last_turn"),
        ("add(7)", "sum(roll.faces)", 4, "return add(sum(roll.faces))"),
    ],
)
def test_a_slip_is_named_at_its_own_line_with_what_to_write(editor, old, new, line, advice):
    (mistake,) = editor.check(RULE.replace(old, new)).trial.mistakes
    assert mistake.line == line, mistake
    assert advice in mistake.what


def test_what_print_wrote_is_shown_once(editor):
    text = RULE.replace("    return", "    print(roll.faces[0] > 9)\n    return")
    assert editor.type(text).trial.findings.printed == ["False"]


def test_a_class_is_ranked_and_one_mistake_stops_only_its_own(editor):
    answers = {
        "ann": "position.turn_total < 20",
        "bo": "(",
        "cy": "5",
        "di": "position.turn_total < 25",
        "ed": "1 / (position.score - 97) < 9",
    }
    editor.type("".join(PUPIL.format(*each) for each in answers.items()))
    rows = list(csv.DictReader(io.StringIO(editor.flow.csv())))
    assert [(row["rank"], row["strategy"]) for row in rows[:2]] == [("1", "di"), ("2", "ann")]
    assert {(row["rules"], row["target"]) for row in rows} == {("Classic", "100")}
    assert float(rows[1]["wins_going_first"]) == pytest.approx(0.491658, abs=1e-6)
    assert [row["mistake"][:7] for row in rows if row["strategy"] in ("bo", "cy")] == [
        "line 7:",
        "line 11",
    ]
    editor.flow.meet(editor.key_of("ann"), editor.key_of("steady"))
    editor.flow.picture(editor.key_of("ann"))
    assert "53.47% when it starts" in editor.wait().trial.meeting
    assert editor.trial.picture.rows[1][1] == "20 (21)"
    assert editor.play(against="ann").scene.seat_texts["level"] == ["", "ann"]


def test_no_name_becomes_a_formula():
    text = as_csv([Standing("=1+1", trouble="@SUM(A1)"), Standing("\t-2", 0.5, 0.5)], "=Pig", 9)
    assert [row[1:6:4] for row in csv.reader(io.StringIO(text))][1:] == [
        ["'-2", ""],
        ["'=1+1", "'@SUM(A1)"],
    ]


def test_a_played_text_works_like_a_shipped_one_and_editing_spoils_no_game(editor):
    registered = dict(VARIANTS), dict(STRATEGIES)
    tab = editor.check(RULE).play()
    assert (tab.play("r").turn_total, tab.menu[0].title) == (7, "Mine")
    assert (tab.game.variant.id, registered) == ("quick", (VARIANTS, STRATEGIES))
    tab.open_workshop().type(RULE.replace("7", "9"))
    tab = tab.reload()
    assert (tab.play("r").turn_total, tab.notice) == (14, "")
    assert tab.wait().is_solved
    tab.open_workshop().wait().play()
    assert (len(tab.menu), len(tab.earlier())) == (1, 1)
    assert "Mine" in tab.rows[0].heading
    tab = tab.reload()
    tab.earlier()
    assert (tab.restore(0).game.turn_total, tab.moves) == (14, "5 4")


def test_a_stored_text_is_trusted_only_if_it_is_the_one_that_was_played(editor):
    tab = editor.check(RULE).play()
    (key,) = (key for key, text in tab.device.items() if key.startswith("text:"))
    tab.device[key] = RULE.replace("7", "9")
    assert "Mine" in tab.reload().notices["set_aside"].text


def test_a_game_waits_for_a_download_that_failed_and_can_try_again(editor):
    tab = editor.check(RULE).play()
    game, saved = tab.play("r"), tab.device[tab.device.current]
    tab.device.is_online = False
    tab = tab.reload().wait()
    assert tab.notice == "The download of the workshop failed. Check the connection."
    assert not tab.asking
    assert tab.notices["download"].label == "Try again"
    tab.start(button="cancel").wait().press("download").wait()
    assert "download" in tab.notices
    assert tab.device[tab.device.current] == saved
    tab.device.is_online = True
    tab.press("download").wait()
    assert tab.game.turn_total == game.turn_total
    assert tab.game.variant.title == "Mine"
    assert tab.notice == ""


def test_an_earlier_game_waits_for_that_download_too(editor):
    tab = editor.check(RULE).play()
    tab.play("r")
    tab.start().device.is_online = False
    tab = tab.reload()
    assert (len(tab.earlier()), tab.rows[0].rule_sets) == (1, {})
    assert "Mine" in tab.rows[0].heading
    assert tab.restore(0).wait().game.variant.title == "Quick"
    tab.device.is_online = True
    assert tab.press("download").wait().game.turn_total == 7


def test_another_tab_fetches_the_workshop_to_follow_its_game(editor):
    other = editor.tab.another()
    editor.check(RULE).play().play("r")
    assert (other.wait().game.turn_total, other.notice, len(other.menu)) == (7, "", 1)


def test_the_text_is_saved_with_the_game_once_there_is_room(editor):
    editor.tab.device.room = 0
    tab = editor.check(RULE).play()
    assert "unsaved" in tab.notices
    tab.device.room = float("inf")
    assert (tab.play("r").turn_total, tab.notice) == (7, "")
    tab = tab.reload()
    assert (tab.game.turn_total, tab.notice, len(tab.menu)) == (7, "", 1)


def test_what_a_released_page_stored_opens_whole():
    tab = Tab(Device(json.loads((DATA / "storage-with-workshop.json").read_text("utf-8"))))
    assert tab.game.variant.title == "Sevens"
    assert tab.game.scores == (7, 14)
    assert tab.moves == "5 h 4 3 h 6"
    assert (tab.notice, tab.scene.seat_texts["level"]) == ("", ["", "twice"])
    assert list(tab.records.lines) == ["easy", "twice (workshop)"]
    assert [numbers_in(line) for line in tab.records.lines.values()] == [[1, 0], [1, 0]]
    assert [entry.title for entry in tab.menu] == ["Sevens", "twice"]
    tab.earlier()
    assert [21, 0] in [numbers_in(row.heading) for row in tab.rows if "Sevens" in row.heading]
    editor = tab.reload(fragment="#workshop=mine").open_workshop()
    assert editor.text.endswith("# a draft, not played\n")
    assert [text.title for text in editor.texts.values() if text.group == "My texts"] == ["Sevens"]


def test_a_stored_choice_of_rules_opens():
    stored = Device(json.loads((DATA / "storage-with-rules.json").read_text("utf-8")))
    editor = Tab(stored, fragment="#workshop=mine").open_workshop().wait()
    assert editor.trial.figures[0] == "Wild, to 20."


def test_an_edit_of_a_stored_draft_takes_its_place_in_the_menu():
    tab = Tab(Device(json.loads((DATA / "storage-with-played-draft.json").read_text("utf-8"))))
    (before,) = tab.menu
    editor = tab.open_workshop()
    (after,) = editor.type(editor.text.replace("add(7)", "add(8)")).play().menu
    assert after.title == "Sevens"
    assert after.id != before.id


def test_typed_text_is_never_overwritten(editor):
    editor.type("mine = 1")
    older = editor.tab.another(fragment="#workshop=mine").open_workshop()
    editor.type("mine = 2")
    older.type("mine = 3")
    editor.flow.choose("quick")
    editor.type("example = 1")
    editor.flow.open_link(to_fragment("link = 1"))
    editor.flow.accept()
    editor.type("link = 2")
    assert drafts(editor.tab.device) == ["example = 1", "link = 2", "mine = 2", "mine = 3"]


def test_a_link_runs_nothing_until_it_is_accepted_and_then_plays_at_once(editor):
    game = editor.tab.start().play("r")
    editor.flow.open_link(to_fragment(f"print('ran')\n{RULE}"))
    assert (editor.wait().trial, editor.locked, editor.play().game) == (None, True, game)
    editor.flow.accept()
    assert editor.play().game.variant.title == "Mine"
    assert editor.tab.press("replaced").game == game


def test_every_cut_of_a_link_is_noticed_or_leaves_whole_lines(editor):
    link = to_fragment(RULE)
    for end in range(8, len(link) - 12):
        editor.flow.open_link(link[:end])
        assert "cut it short" in editor.message + editor.offer or editor.text.endswith("\n")


def test_a_text_that_stops_the_worker_never_runs_on_the_page(editor):
    editor.tab.device.has_a_worker = False
    with patch.object(sandbox.Sandbox, "load") as load:
        tab = editor.type(RULE).play()
    assert "stopped" in editor.trial.trouble
    assert not load.called
    assert tab.menu == []
    assert "could not be checked" in editor.note
    tab.device.has_a_worker = True
    assert editor.type(RULE + "\n").play().game.variant.title == "Mine"


def test_with_storage_blocked_it_still_plays_and_says_so(editor):
    editor.tab.device.room = 0
    assert editor.check(RULE).note == editor.tab.notices["unsaved_text"].text
    assert editor.play().play("r").turn_total == 7


def test_a_links_rule_set_is_for_strategies_and_gives_way_to_a_texts_own():
    editor = Tab(variant="wild").open_workshop()
    assert editor.type(PUPIL.format("ann", "True")).trial.figures[0].startswith("Wild")
    assert editor.type(RULE).trial.figures[0].startswith("Mine")


def test_a_game_that_waits_for_the_download_is_guarded_and_opens_with_the_workshop(editor):
    tab = editor.check(RULE).play(against="a person")
    tab.play("rh")
    tab.device.is_online = False
    tab = tab.reload().wait().start().wait()
    assert numbers_in(tab.note) == [7, 0]
    tab.device.is_online = True
    assert tab.press("replaced").wait().game.scores == (7, 0)
    tab.device.is_online = False
    assert tab.reload().wait().open_workshop().tab.game.scores == (7, 0)


def test_play_does_not_work_out_again_what_the_workshop_has_solved(editor):
    editor.type(RULE.replace("7", "2 + (roll.score < roll.opponent_score)"))
    tab = editor.play()
    assert tab.match.seats[1].player == "perfect"
    assert tab.is_solved
    assert set(tab.worker.jobs) == {"about_a_text"}


def test_a_shipped_game_opens_without_waiting_for_the_workshop(editor):
    assert not editor.check(RULE).play().start().reload().parts.has_arrived


@pytest.mark.parametrize(
    ("options", "advice"),
    [(", target=5000", "above 300: lower it"), (", ending=rounds(900)", "play fewer rounds")],
)
def test_a_rule_that_is_too_large_is_told_what_to_lower_and_can_be_played(editor, options, advice):
    editor.type(RULE.replace(", target=20", options))
    assert advice in editor.trial.figures[-1]
    assert editor.play().play("r").turn_total == 7


def test_old_figures_go_when_the_typing_pauses_even_if_the_check_is_slow(editor):
    editor.tab.worker.seconds = 5
    editor.flow.typed(RULE)
    trial = editor.wait(0.6).trial
    assert (trial.findings, trial.figures, trial.doing) == (None, [], "Checking")


@pytest.mark.parametrize("ending", ["None", "last_turn", "equal_turns", "rounds(2)"])
def test_a_hold_and_an_ending_get_every_figure(editor, ending):
    text = "def half(p):\n    'Half.'\n    return end_turn(p.score + p.turn_total // 2)\n"
    text += RULE.replace("target=20", f"sides=2, target=6, on_hold=half, ending={ending}").replace(
        "7", "2"
    )
    trial = editor.type(text + PUPIL.format("ann", "position.turn_total < 4")).trial
    assert trial.mistakes == []
    assert "turns on average" in trial.figures[-1]
    assert trial.picture.size == 6
    assert 0.2 < trial.standings[0].chance < 0.5
