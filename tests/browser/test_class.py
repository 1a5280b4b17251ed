"""The class game and the odds of a turn, as the site ships them."""

from layout import CLIPPED, MISFITS, SCREENS, SMALL_TEXT
from seat import violations

PROJECTOR = {"width": 1280, "height": 720}


def test_pins_that_a_clicker_runs_the_old_class_game_offline_from_its_link(
    new_seat, pages, real_site
):
    seat = new_seat(viewport=PROJECTOR, reduced_motion="reduce")
    seat.open(f"{pages.deploy(real_site)}?seed=5").wait_offline().start().play("r")
    pages.stop()
    seat.page.click(".btn-rules")
    with seat.page.expect_navigation():
        seat.page.click("#rules-class a")
    press = seat.wait().page.keyboard.press
    press("PageDown")
    while not seat.table["current"][0].strip("0") or len(seat.table["scores"]) > 1:
        seat.settle().page.keyboard.press("PageDown")
    assert seat.text("#pots li:last-child") == seat.text("#current-0")
    assert min(die.bounding_box()["width"] for die in seat.page.locator(".dice").all()) >= 140
    assert violations(seat) == []
    for width, height in SCREENS:
        seat.page.set_viewport_size({"width": width, "height": height})
        parts = "main button, .current, .score, #pots, #card-frame, #status, .tray"
        assert seat.page.evaluate(MISFITS, parts) + seat.page.evaluate(SMALL_TEXT) == [], width
    while not seat.table["winner"]:
        seat.settle().page.keyboard.press("PageUp")
    assert seat.page.locator("#card tr").count() == 6
    assert seat.text("#winner") == f"Total, standing to the end: {seat.text('#score-0')}"
    for _ in range(2):
        seat.settle().page.keyboard.press("PageDown")
    assert (seat.text("#round"), seat.table["winner"]) == ("1", [])


def test_a_seat_is_removed_in_the_prompt_and_can_come_back(seat, url):
    seat.open(url).page.click("#prompt-remove-1")
    assert seat.start().play("h")["scores"] == ["0"]
    seat.reload().page.click(".btn-new")
    assert seat.add_players(2).start().play("h")["active"] == [1]


def test_the_odds_are_fetched_when_opened_and_fit_any_screen(new_seat, url, pages):
    seat = new_seat(service_workers="block", color_scheme="dark").open(url).start()
    assert [path for path, _ in pages.sent if "odds" in path] == []
    pages.gate = lambda path: "odds" not in path
    seat.page.click(".btn-rules")
    seat.page.click(".btn-odds")
    seat.expect("#notice", "The download of the odds failed")
    pages.gate = lambda path: True
    seat.page.click("#notice >> text=Try again")
    seat.expect("#odds", "Holding at 20 scores 8.14")
    seat.page.fill("#odds-hold", "25")
    seat.page.click("#odds-play-1000")
    seat.expect("#odds", "1,000 real turns")
    seat.page.click("#odds summary")
    assert (seat.page.locator("#odds-chances b").count(), violations(seat)) == (7, [])
    for width, height in SCREENS:
        seat.page.set_viewport_size({"width": width, "height": height})
        assert seat.page.evaluate(CLIPPED, "#odds") + seat.page.evaluate(SMALL_TEXT) == [], width
