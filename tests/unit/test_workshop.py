"""The workshop's flow, with no browser."""

import csv
import io

import pytest

from pig_core import VARIANTS
from pig_core.players import STRATEGIES
from pig_core.solver.ranking import Standing, as_csv
from pig_web import catalogue as homemade
from pig_web.saving.unfinished import WORKSHOP
from pig_web.workshop.flow import Example, Workshop
from pig_web.workshop.library import Library
from pig_web.workshop.passing_on import to_fragment
from stand_ins import Store, Tab, seed_for

pytestmark = pytest.mark.usefixtures("sample_rules")

RULE = '''@variant("Mine", target=20)
def quick(roll):
    """Help."""
    return BUST if 1 in roll.faces else add(7)
'''
PUPIL = "@strategy\ndef {}(position):\n    return {}\n\n"


class Visit:
    """A visit to the page, and the workshop's part of the screen."""

    def __init__(self, store=None, **query):
        for registry in VARIANTS, STRATEGIES:
            for name in [name for name in registry if homemade.MARK in name]:
                del registry[name]
        self.store = Store() if store is None else store
        library = Library(self.store)
        homemade.revivers[:] = [library.revive]
        self.tab = Tab(self.store, **query)
        examples = {"quick": Example("Shipped", "Quick", RULE.replace("7", "3"))}
        self.flow = Workshop(self, self.tab.controller, self.tab.tables, library, examples)

    def type(self, text):
        self.flow.typed(text)
        return self.wait()

    def wait(self):
        self.tab.wait()
        return self

    def play(self):
        self.flow.play(lambda: self.flow.opponents()[0])
        return self.wait().tab

    def show(self):
        self.tab.asking = False

    def close(self):
        self.flow.closed()

    def put_text(self, text, locked):
        self.text, self.locked = text, locked

    def offer_texts(self, texts, chosen):
        self.texts = texts

    def ask_to_run(self, why):
        self.offer = why

    def draw(self, trial, message=""):
        self.trial, self.message = trial, message

    def say(self, message):
        self.note = message

    def fill_prompt(self, menu):
        self.menu = menu


@pytest.fixture
def visit():
    visit = Visit(seed=seed_for(5, 4))
    visit.flow.open()
    return visit.wait()


def drafts(store):
    return sorted(text for key, text in store.items() if key.startswith("draft:"))


def test_it_opens_on_the_rule_set_in_play_and_shows_its_figures(visit):
    assert "add(3)" in visit.text
    _, bust, chance, length = visit.type(
        RULE.replace("20", "100").replace("7", "roll.faces[0]")
    ).trial.figures
    assert ("16.7%" in bust, "53.06%" in chance, "turns on average" in length) == (True,) * 3
    picture = visit.trial.picture
    assert (len(picture.pixels), picture.rows[1][:2]) == (4 * 100**2, ["0", "21"])


def test_an_edited_rule_is_not_given_the_published_table_of_its_namesake(visit):
    text = RULE.replace("quick", "classic").replace("20", "100").replace("7", "roll.faces[0]")
    edited = text.replace("1 in roll.faces", "roll.faces[0] in (1, 6)")
    assert "51.87%" in visit.type(edited).trial.figures[2]


def test_the_average_length_of_a_game_is_exact(visit):
    # Each turn wins with chance 5/6.
    assert "1.2 turns" in visit.type(RULE.replace("20", "7")).trial.figures[-1]


def test_nothing_is_said_until_the_typing_pauses(visit):
    before = visit.trial
    visit.flow.typed("def")
    visit.tab.wait(0.4)
    assert visit.trial is before
    visit.tab.wait(0.2)
    assert "can't read" in visit.trial.mistakes[0].what


def test_what_print_wrote_is_shown_once(visit):
    assert visit.type(
        RULE.replace("    return", "    print(roll.faces[0] > 9)\n    return")
    ).trial.printed == ["False"]


def test_a_class_is_ranked_and_one_mistake_stops_only_its_own(visit):
    answers = {
        "ann": "position.turn_total < 20",
        "bo": "(",
        "cy": "5",
        "di": "position.turn_total < 25",
        "ed": "1 / (position.score - 97) < 9",
    }
    visit.type("".join(PUPIL.format(*each) for each in answers.items()))
    rows = list(csv.DictReader(io.StringIO(visit.flow.csv())))
    assert [(row["rank"], row["strategy"]) for row in rows[:2]] == [("1", "di"), ("2", "ann")]
    assert float(rows[1]["wins_going_first"]) == pytest.approx(0.491658, abs=1e-6)
    assert [row["mistake"][:7] for row in rows if row["strategy"] in ("bo", "cy")] == [
        "line 7:",
        "line 9:",
    ]
    visit.flow.meet("ann~", "steady")
    visit.flow.picture("ann~")
    assert "53.47% when it starts" in visit.wait().trial.meeting
    assert visit.trial.picture.rows[1][1] == "20 (21)"
    assert visit.play().match.seats[1].player.startswith("ann~")


def test_no_name_becomes_a_formula():
    text = as_csv([Standing("=1+1", trouble="@SUM(A1)"), Standing("\t-2", 0.5, 0.5)])
    assert [row[1::4] for row in csv.reader(io.StringIO(text))][1:] == [
        ["'-2", ""],
        ["'=1+1", "'@SUM(A1)"],
    ]


def test_a_played_text_is_a_full_citizen_and_editing_spoils_no_game(visit):
    shipped = VARIANTS["quick"]
    game = visit.type(RULE).play().play("r")
    assert (game.turn_total, VARIANTS["quick"], visit.menu[0][2]) == (7, shipped, "Mine")
    visit.flow.open()
    visit.type(RULE.replace("7", "9"))
    later = Visit(visit.store)
    assert (later.tab.play("r").turn_total, later.tab.notice) == (14, "")
    assert later.tab.wait().advice.levels[1] == "perfect"
    later.flow.open()
    later.wait().play()
    assert (len(later.menu), later.tab.earlier()) == (1, ["Mine, 0 to 0"])
    last = Visit(visit.store).tab
    last.earlier()
    last.restore(0)
    assert (last.game.turn_total, last.moves) == (14, "5 4")


def test_typed_text_is_never_overwritten(visit):
    visit.type("mine = 1")
    older = Visit(visit.store)
    older.flow.open()
    visit.type("mine = 2")
    older.type("mine = 3")
    visit.flow.choose("quick")
    visit.type("example = 1")
    visit.flow.open_link(to_fragment("link = 1"))
    visit.flow.accept()
    visit.type("link = 2")
    assert drafts(visit.store) == ["example = 1", "link = 2", "mine = 2", "mine = 3"]


def test_a_link_runs_nothing_until_it_is_accepted_and_then_plays_at_once(visit):
    game = visit.tab.start().play("r")
    visit.flow.open_link(to_fragment(f"print('ran')\n{RULE}"))
    assert (visit.wait().trial, visit.locked, visit.play().game) == (None, True, game)
    visit.flow.accept()
    assert visit.play().game.variant.title == "Mine"
    assert visit.tab.press("Undo").game == game


def test_every_cut_of_a_link_is_noticed_or_leaves_whole_lines(visit):
    link = to_fragment(RULE)
    for end in range(8, len(link) - 12):
        visit.flow.open_link(link[:end])
        assert "cut it short" in visit.message + visit.offer or visit.text.endswith("\n")


def test_a_text_that_froze_the_page_is_kept_and_not_run_again(visit):
    visit.type(RULE)
    visit.store["running"] = f"{WORKSHOP} 5"
    Visit(visit.store)
    later = Visit(visit.store)
    later.flow.open()
    assert (later.wait().trial, later.text, "froze" in later.offer) == (None, RULE, True)
    later.flow.accept()
    assert later.wait().trial.figures


def test_with_storage_blocked_it_still_plays_and_says_so(visit):
    visit.store.room = 0
    assert "can’t be kept" in visit.type(RULE).note
    assert visit.play().play("r").turn_total == 7
