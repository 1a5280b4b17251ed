"""What is set aside from the garbage collector must still be freed."""

import gc
import weakref

import pytest

from pig_web import collector
from stand_ins import Tab

RULE = '''@variant("Mine", target=20)
def mine(roll):
    """A 1 costs 3."""
    return end_turn(roll.score - 3) if 1 in roll.faces else add(sum(roll.faces))
'''


@pytest.fixture
def never_collected(monkeypatch):
    monkeypatch.setattr(collector, "_MOST_SET_ASIDE", 10**9)
    gc.disable()
    yield
    gc.enable()


@pytest.mark.usefixtures("sample_rules", "never_collected")
def test_an_edit_frees_the_last_texts_results_without_the_collector():
    editor = Tab().start().open_workshop().type(RULE)
    assert "turns on average" in " ".join(editor.trial.figures)
    best = editor.trial._best
    results = [weakref.ref(each) for each in (editor.trial, best, best.turns)]
    results += [weakref.ref(graph) for graph in best.turns._found_climbs.values()]
    del best
    editor.type("")
    assert not any(result() for result in results)


@pytest.mark.usefixtures("sample_rules", "never_collected")
def test_a_new_game_frees_the_last_ones_tables_without_the_collector():
    tab = Tab().start(21, opponent="perfect").wait()
    odds = tab.page.coach._advisor.odds(tab.game)
    odds.chances(tab.game)
    odds = weakref.ref(odds)
    tab.start(22, opponent="perfect").wait()
    assert odds() is None


@pytest.mark.usefixtures("never_collected")
def test_cycles_are_collected_once_much_has_been_set_aside(monkeypatch):
    def cycle():
        pass

    cycle.itself = cycle
    leftover = weakref.ref(cycle)
    collector.set_aside()
    del cycle
    collector.collect_leftovers()
    assert leftover()
    monkeypatch.setattr(collector, "_MOST_SET_ASIDE", 1000)
    collector.collect_leftovers()
    assert leftover() is None
