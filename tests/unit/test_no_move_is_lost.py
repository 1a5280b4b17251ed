"""No move is lost, whatever two tabs on one device do and in whatever order."""

import json
from dataclasses import replace

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)

from forks import DATA
from pig_core import VARIANTS, add
from pig_web.saving.games import FINISHED_KEPT
from stand_ins import Device, Tab

EITHER = st.integers(0, 1)
TEXT = '@variant("Mine", target=12)\ndef mine(roll):\n    "Help."\n    return add({})'


def unfinished(id):
    return json.dumps(
        json.loads((DATA / "save-v3-dated.json").read_text("utf-8")) | {"id": str(id)}
    )


def history(match):
    """Its id, and each move by its number."""
    moves = (move.notation for move in match.moves)
    return str(match.id), tuple(enumerate(moves, match.forgotten))


def holds(save, id, moves):
    """Moves that an edit of the rules dropped still count, as play goes on from after them."""
    forgotten = save.get("forgotten", 0)
    kept = dict(enumerate(save["moves"].split(), forgotten))
    return save["id"] == id and all(n < forgotten or kept.get(n) == move for n, move in moves)


class TwoTabs(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.shipped = dict(VARIANTS)
        self.device = Device()
        self.tabs = [Tab(self.device, seed=seed) for seed in (1, 2)]
        self.saved = set()  # every history that has ever been stored
        self.unsaved = {}  # by tab: the histories that it could not store, and said so
        self.buttons = []  # every Undo and Restore that was ever on show, and its tab

    @initialize(count=st.sampled_from([0, 0, 0, FINISHED_KEPT + 1]))
    def leave_unfinished_games(self, count):
        self.device.update({f"set-aside:{id}": unfinished(id) for id in range(count)})

    def teardown(self):
        VARIANTS.clear()
        VARIANTS.update(self.shipped)

    def saves(self):
        """Read storage as plain JSON, without the page's help."""
        keys = [key for key in self.device if key.startswith(("game", "set-aside:"))]
        return [json.loads(self.device[key]) for key in keys]

    def is_stored(self, played):
        return any(holds(save, *played) for save in self.saves())

    @rule(n=EITHER, moves=st.text("rrh", min_size=1, max_size=3))
    def move(self, n, moves):
        tab = self.tabs[n]
        tab.asking = False
        tab.play(moves)
        played = history(tab.match)
        if played[1] and not self.is_stored(played):
            assert "unsaved" in tab.notices
            self.unsaved.setdefault(tab, []).append(played)

    @rule(n=EITHER, variant=st.sampled_from(["quick", "wild"]), goal=st.sampled_from([6, 60]))
    def new_game(self, n, variant, goal):
        tab = self.tabs[n]
        if variant in tab.shipped.variants:
            tab.start(goal, variant).play("r")

    @rule(n=EITHER, points=st.integers(2, 3))
    def play_from_the_workshop(self, n, points):
        editor = self.tabs[n].open_workshop()
        editor.check(TEXT.format(points)).play(against="a person").play("r")

    @rule(n=EITHER)
    def rematch(self, n):
        self.tabs[n].flow.rematch()

    @rule(n=EITHER)
    def look_at_earlier_games(self, n):
        tab = self.tabs[n]
        tab.earlier()
        for row in tab.rows:
            if row.restore:
                rules = next(iter(row.rule_sets), "")
                self.buttons.append((tab, lambda row=row, rules=rules: row.restore(rules)))

    @rule(choice=st.integers(0, 100))
    def press_undo_or_restore_however_old(self, choice):
        if self.buttons:
            tab, press = self.buttons[-1 - choice % len(self.buttons)]
            tab.asking = False
            press()

    @rule(n=EITHER)
    def hear_from_the_other_tab(self, n):
        self.tabs[n].wait(1)

    @rule(n=EITHER)
    def close_and_open_again(self, n):
        old = self.tabs[n]
        old.close()
        self.unsaved.pop(old, None)
        self.buttons = [(tab, press) for tab, press in self.buttons if tab is not old]
        self.tabs[n] = Tab(self.device, seed=n)

    @rule(spare=st.sampled_from([0, 3, 40, 700, float("inf"), float("inf")]))
    def change_the_room_in_storage(self, spare):
        self.device.room = self.device.used + spare

    @rule(is_online=st.booleans())
    def change_the_connection(self, is_online):
        self.device.is_online = is_online

    @rule(change=st.sampled_from(["delete", "edit", "undo both"]))
    def deploy(self, change):
        def quick(roll):
            return add(1)

        if change == "delete":
            VARIANTS.pop("wild", None)
        elif change == "edit":
            VARIANTS["quick"] = replace(VARIANTS["quick"], rule=quick)
        else:
            VARIANTS.update(self.shipped)

    @rule()
    def save_from_a_newer_version(self):
        if (key := self.device.current) in self.device:
            self.device[key] = self.device[key].replace('"version": 3', '"version": 9')

    @invariant()
    def no_move_is_lost(self):
        for save in self.saves():
            moves = enumerate(save["moves"].split(), save["forgotten"])
            self.saved.add((save["id"], tuple(moves)))
        saves = self.saves()
        for played in self.saved:
            assert not played[1] or any(holds(save, *played) for save in saves)
        for tab, histories in self.unsaved.items():
            current = tab.page.current
            earlier = [save for _, save in current.games.newest_first()]
            on_offer = [json.loads(save.text) for save in (current.as_save(), *earlier)]
            for played in histories:
                assert self.is_stored(played) or any(holds(save, *played) for save in on_offer)

    @invariant()
    def every_workshop_game_has_its_text(self):
        texts = [text for key, text in self.device.items() if key.startswith("text:")]
        assert texts or not any(save["title"] == "Mine" for save in self.saves())
        assert not any("Mine" in tab.notice for tab in self.tabs)

    @invariant()
    def remember_each_undo(self):
        for tab in self.tabs:
            if undo := tab.notices.get("replaced"):
                self.buttons.append((tab, undo.action))


def test_no_move_is_ever_lost(sample_rules):
    run_state_machine_as_test(TwoTabs, settings=settings(max_examples=60, stateful_step_count=30))
