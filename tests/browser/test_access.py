"""The page is accessible, and fits every screen."""

import json
from itertools import count

import pytest

from layout import CLIPPED, COVERED, MISFITS, SCREENS, SMALL_TEXT
from pig_core import Game
from pig_core.match import dealt
from seat import violations
from solving import PLAIN
from stand_ins import seed_for


@pytest.mark.parametrize(("scheme", "size"), [("dark", SCREENS[0]), ("light", SCREENS[-1])])
def test_axe_finds_nothing(seat, url, scheme, size):
    seat.page.emulate_media(color_scheme=scheme)
    seat.page.set_viewport_size({"width": size[0], "height": size[1]})
    seat.open(f"{url}?seed={seed_for(5, 1, 6, 6)}")
    assert violations(seat) == []
    seat.start(10, "mover")
    for moves in "r", "r", "r", "rh":
        seat.play(moves)
        assert violations(seat) == []
    assert seat.table["winner"] == [1]
    seat.page.click(".btn-review")
    seat.page.click("#review summary")
    assert violations(seat) == []
    seat.page.keyboard.press("Escape")
    seat.page.click(".btn-rules")
    assert violations(seat) == []
    seat.page.keyboard.press("Escape")
    seat.start(variant="fragile").play("rrr")
    assert seat.page.is_visible("#notice")
    assert violations(seat) == []
    seat.page.click(".btn-new")
    seat.page.click("#earlier summary")
    assert violations(seat.add_players(4)) == []
    seat.start(variant="quick")
    for _ in range(6):  # each seat has a colour of its own
        seat.play("rh")
        assert violations(seat) == []
    seat.start(variant="quick", opponent="perfect").page.click(".btn-coach")
    seat.page.wait_for_selector("#coach-why:not(:empty)")
    assert violations(seat) == []


def test_everything_fits_every_screen(seat, url):
    seat.page.emulate_media(reduced_motion="reduce")
    seat.open(f"{url}?seed=3")
    parts = "header button, main button, .dice, .name, .score, .active .current, #status, .goal > *"

    def misfits(selector):
        found = []
        for width, height in SCREENS:
            seat.page.set_viewport_size({"width": width, "height": height})
            faults = seat.page.evaluate(MISFITS, selector) + seat.page.evaluate(SMALL_TEXT)
            found += [(width, fault) for fault in faults]
        return found

    assert misfits("#prompt :is(input, select, button, h2)") == []
    seat.start(opponent="perfect").page.click(".btn-coach")
    seat.expect("#coach-roll", "%")
    assert misfits(f"{parts}, #coach span") == []
    seat.page.click(".btn-coach")
    for variant in "mover", "crowd":
        seat.start(1_000_000, variant, ["Wilhelmina Worthwell", "Maximilian Mmmmmmmmm"], "human")
        dice = seat.play("rhr")["dice"]
        assert misfits(parts) == []
    assert seat.page.locator(".dice").all_text_contents() == [str(face) for face in dice]
    for more in 1, 3:
        seat.page.click(".btn-new")
        seat.add_players(more).start(variant="classic").play("rhrhr")
        assert misfits(parts) == []
    seat.start(2).play("rh" * 6)
    assert misfits(parts) == []
    assert seat.page.locator(".table").bounding_box()["width"] > 1700


def test_large_text_and_large_numbers_stay_readable(seat, url):
    seat.page.emulate_media(reduced_motion="reduce")
    seat.page.set_viewport_size({"width": 360, "height": 640})
    seat.open(url)

    def clipped(root):
        found = []
        for size in "100%", "150%", "200%":
            seat.page.evaluate("(size) => (document.documentElement.style.fontSize = size)", size)
            found += [(size, text) for text in seat.page.evaluate(CLIPPED, root)]
        return found

    for more in 0, 4:
        assert (seat.add_players(more).asking, clipped("#prompt")) == (True, [])
        save = seat.start(1_000_000, "mover", ["W" * 20, "Maximilian Mmmmmmmmm"]).save
        save["now"] |= {"scores": [999_999] * (2 + more), "turn_total": 1_000_000, "dice": [2]}
        seat.store(json.dumps(save | {"start": save["now"]}))
        for move in "hh":  # the first catches up with the save
            seat.play(move)
            assert clipped("body") == []
        assert seat.table["winner"] == [0]
        seat.page.keyboard.press("n")


@pytest.mark.parametrize("seats", [2, 3, 6])
def test_no_text_is_cut_or_covered(seat, url, seats):
    players = ["human", "human", "perfect", "steady", "human", "easy"][:seats]
    seat.page.emulate_media(reduced_motion="reduce")
    in_round_2 = Game(PLAIN, 30, (0,) * seats, rolls=4, round=2)  # where the save below has got to
    seed = next(seed for seed in count() if dealt(seed, in_round_2, 1) == (6,))
    seat.open(f"{url}?seed={seed}&seats={','.join(players)}")

    def faults(root):
        found = []
        for width, height in (320, 568), (360, 640), (568, 320), (1024, 768):
            seat.page.set_viewport_size({"width": width, "height": height})
            for size in "100%", "200%":
                seat.page.evaluate("(n) => (document.documentElement.style.fontSize = n)", size)
                if width > 1000:  # there the moves stay in view, and the rest scrolls under them
                    seat.page.evaluate("scrollTo(0, 9999)")
                found += [(width, size, fault) for fault in seat.page.evaluate(COVERED, root)]
        return found

    assert faults("#prompt") == []
    save = seat.start(30, names=["W" * 20, "Maximilian Mmmmmmmmm"]).save
    moves = ["1"] * seats + ["6"] * 4
    now = save["now"] | {"turn_total": 24, "dice": [6], "rolls": 4, "round": 2}
    seat.store(json.dumps(save | {"moves": " ".join(moves), "now": now, "wins": [12] * seats}))
    assert seat.reload().numbers("#last-turn-1") == {1}
    assert faults("body") == []
    assert seat.play("rh")["winner"] == [0]
    seat.settle()
    assert faults("body") == []
    seat.page.click(".btn-review")
    seat.page.wait_for_selector("#review-body")
    seat.page.evaluate("review.querySelectorAll('details').forEach((each) => (each.open = true))")
    assert faults("#review-body") == []


def test_play_is_in_reach_with_a_keyboard_up(seat, url):
    page = seat.page
    page.set_viewport_size({"width": 568, "height": 232})
    page.goto(url)
    page.wait_for_selector("#prompt-ok")
    box = page.locator("#prompt-ok").bounding_box()
    assert 0 < box["y"] < 232 - box["height"]
