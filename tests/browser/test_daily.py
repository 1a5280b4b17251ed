"""Two friends in two time zones play a day's game, and one of them moves to a new phone."""

from datetime import UTC, datetime

from layout import CLIPPED, MISFITS
from seat import violations

PHONE = {"viewport": {"width": 320, "height": 568}, "reduced_motion": "reduce"}
CLIPBOARD = ["clipboard-read", "clipboard-write"]
EVENING_IN_NEW_YORK = datetime(
    2027, 1, 6, 3, 0, tzinfo=UTC
)  # of the 5th, and noon of the 6th in Tokyo


def phone(new_seat, zone):
    seat = new_seat(timezone_id=zone, permissions=CLIPBOARD, service_workers="block", **PHONE)
    seat.page.clock.install(time=EVENING_IN_NEW_YORK)
    return seat


def play_out(seat, hold_at):
    while not (table := seat.table)["winner"]:
        if table["active"] == [1]:
            seat.page.clock.run_for(1500)
        else:
            total = int(table["current"][0])
            seat.play("h" if total >= min(hold_at, 100 - int(table["scores"][0])) else "r")
    seat.expect("#verdict", "%")


def copied(seat):
    return seat.page.evaluate("navigator.clipboard.readText()")


def test_a_result_is_copied_and_its_link_gives_a_friend_that_day(new_seat, url):
    ann = phone(new_seat, "America/New_York")
    ann.page.add_init_script("navigator.share = async () => {}")
    ann.open(url).page.click("#prompt-daily")
    play_out(ann, hold_at=20)
    verdict, status = (ann.page.locator(part).bounding_box() for part in ("#verdict", "#status"))
    assert verdict["y"] < status["y"]
    assert ann.page.evaluate(MISFITS, "main button, #verdict, #status, #record, .score") == []
    assert violations(ann) == []
    ann.page.click(".btn-copy")
    ann.page.wait_for_selector("#status small")
    _, accuracy, squares, link = copied(ann).splitlines()
    assert ann.text("#verdict").startswith(accuracy)
    assert (set(squares) <= set("🟩🟨🟥"), link) == (True, f"{url}?daily=2027-01-05")

    bo = phone(new_seat, "Asia/Tokyo").open(link)
    assert {5, 2027} == bo.numbers("#prompt-day")
    bo.page.click("#prompt-daily")
    assert (bo.save["seed"], bo.save["daily"]) == (ann.save["seed"], ann.save["daily"])

    before_midnight = ann.text("#record")
    ann.page.clock.fast_forward("02:00:00")
    ann.page.wait_for_selector(".btn-next")
    assert ann.text("#record") != before_midnight


def test_the_history_moves_to_a_new_phone(new_seat, url):
    old = phone(new_seat, "Asia/Tokyo").open(url).start()
    old.page.click(".btn-rules")
    old.page.click("#rules .btn-days")
    old.page.click("#days tr:has-text('05') button")
    play_out(old, hold_at=12)
    old.page.click("#result-days")
    row = old.text("#days tbody tr:has-text('%')")
    assert violations(old) == []
    old.page.keyboard.press("Escape")
    old.page.click(".btn-rules")
    old.page.click(".btn-transfer")
    old.page.click("#transfer-copy")
    old.page.wait_for_selector("#transfer-copied:not(:empty)")
    assert (violations(old), old.page.evaluate(CLIPPED, "#transfer form")) == ([], [])

    new = phone(new_seat, "Asia/Tokyo").open(url).start()
    new.page.click(".btn-rules")
    new.page.click(".btn-transfer")
    new.page.fill("#transfer-paste", copied(old))
    new.page.click("#transfer-add")
    new.page.keyboard.press("Escape")
    new.page.click(".btn-rules")
    assert new.text("#records") == old.text("#records")
    new.page.click("#rules .btn-days")
    assert new.text("#days tbody tr:has-text('%')") == row
