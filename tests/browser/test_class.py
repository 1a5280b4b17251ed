"""The class game, a game for one, and the odds of a turn work in the page."""

from layout import CLIPPED, MISFITS, SCREENS, SMALL_TEXT
from seat import violations

PROJECTOR = {"width": 1280, "height": 720}


def test_a_clicker_runs_the_class_game_offline_from_its_link(new_seat, pages, edited_site):
    seat = new_seat(viewport=PROJECTOR, reduced_motion="reduce")
    seat.open(f"{pages.deploy(edited_site)}?seed=5").wait_offline().start().play("r")
    pages.stop()
    seat.page.click(".btn-rules")
    with seat.page.expect_navigation():
        seat.page.click("#rules-class a")
    press = seat.wait().page.keyboard.press
    press("PageDown")
    seat.page.wait_for_selector("body.class-game")
    while seat.table["current"] == ["0"]:
        seat.settle().page.keyboard.press("PageDown")
    assert seat.text("#pots li:last-child") == seat.text("#current-0")
    assert min(die.bounding_box()["width"] for die in seat.page.locator(".dice").all()) >= 140
    assert violations(seat) == []
    for width, height in SCREENS:
        seat.page.set_viewport_size({"width": width, "height": height})
        parts = "main button, .current, #pots, #card-frame, #status, .tray"
        assert seat.page.evaluate(MISFITS, parts) + seat.page.evaluate(SMALL_TEXT) == [], width
    pot = seat.text("#current-0")
    for _ in range(2):
        seat.settle().page.keyboard.press("PageUp")
    seat.page.click(".btn-back")
    assert seat.text("#current-0") == pot
    seat.open(seat.page.url.split("?")[0] + "?variant=skunk&seats=human")
    assert (seat.asking, seat.text("#current-0")) == (False, pot)
    while not seat.page.is_visible("#result"):
        seat.play("rh")
    assert seat.page.locator("#card tr").count() == 6
    assert seat.page.locator(".effects i").count() == 0  # no confetti
    seat.settle()
    for _ in range(2):
        press("PageDown")
        seat.page.wait_for_timeout(300)  # any quicker, and the two would count as one
    assert (seat.text("#round"), seat.page.is_visible("#result")) == ("1", False)


def test_the_final_card_shows_all_of_ten_rounds(new_seat, pages, edited_site):
    seat = new_seat(service_workers="block")
    seat.open(f"{pages.deploy(edited_site)}?variant=ten_rounds&seats=human&seed=1")
    seat.start().play("rrrh" * 10)
    seat.page.wait_for_selector("#result")
    for width, height in (1024, 768), (1280, 720), (1920, 1080), (390, 844):
        seat.page.set_viewport_size({"width": width, "height": height})
        card, frame = (seat.page.locator(part).bounding_box() for part in ("#card", "#card-frame"))
        assert card["height"] <= frame["height"], width


def test_rounds_played_alone_end_with_no_crown_or_confetti_and_the_seat_can_come_back(seat, url):
    seat.open(url).show_players().page.click("#prompt-remove-1")
    table = seat.start(variant="two_rounds", names=["Ann"]).play("hh")
    assert (seat.page.is_visible("#result"), table["scores"], table["winner"]) == (True, ["0"], [])
    assert (seat.text("#name-0"), seat.page.locator(".effects i").count()) == ("Ann", 0)
    seat.reload().page.click(".btn-new")
    assert seat.add_players(2).start().play("h")["active"] == [1]


def test_the_odds_are_fetched_when_opened_and_fit_any_screen(new_seat, url, pages):
    seat = new_seat(service_workers="block", color_scheme="dark").open(url).start()
    assert [path for path, _ in pages.sent if "odds" in path] == []
    pages.gate = lambda path: "odds" not in path
    seat.page.click(".btn-rules")
    seat.page.click(".btn-odds")
    seat.page.wait_for_selector("#notice")
    pages.gate = lambda path: True
    seat.take_offer()
    seat.expect("#odds-mean", "8.14")
    seat.page.fill("#odds-hold", "25")
    seat.page.click("#odds-play-1000")
    seat.expect("#odds-played", "1,000")
    seat.page.click("#odds summary")
    assert not seat.page.is_visible("#odds-peak")
    seat.page.click("#odds-best > summary")
    assert seat.page.is_visible("#odds-peak")
    assert {20, 21} <= seat.numbers("#odds-peak")
    assert (seat.page.locator("#odds-chances b").count(), violations(seat)) == (7, [])
    for width, height in SCREENS:
        seat.page.set_viewport_size({"width": width, "height": height})
        assert seat.page.evaluate(CLIPPED, "#odds") + seat.page.evaluate(SMALL_TEXT) == [], width
    seat.page.keyboard.press("Escape")
    seat.start(variant="wild").page.click(".btn-rules")
    seat.page.click(".btn-odds")
    seat.expect("#odds[open] #odds-mean", "20")
