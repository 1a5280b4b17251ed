"""More seats, and playing again."""

from forks import DATA
from seat import violations
from stand_ins import seed_for


def test_seats_are_added_and_removed_in_the_prompt(seat, url):
    seat.open(f"{url}?seed={seed_for(5, 4, 3)}").add_players(4)
    assert not seat.page.is_visible("#prompt-add-player")
    seat.page.fill("#prompt-name-4", "Eve")
    seat.page.select_option("#prompt-seat-5", "perfect")
    seat.page.click("[aria-label='Remove Player 3']")
    assert "perfect" not in seat.page.inner_text("#prompt")
    table = seat.start().play("rhrhr")
    assert (table["scores"], table["active"]) == (["5", "4", "0", "0", "0"], [2])
    assert (seat.text("#name-3"), seat.text("#name-4")) == ("Eve", "Computer")
    assert seat.reload().table == table


def test_a_rematch_takes_one_key_and_the_tally_survives_a_reload(seat, url):
    seat.open(f"{url}?seed={seed_for(6)}").start(5, names=["Ann"]).play("rh")
    assert seat.page.locator(".effects i").count() > 0
    assert (seat.reload().text("#winner"), seat.asking) == ("Ann wins!", False)
    seat.page.keyboard.press("Enter")
    assert (seat.table["active"], seat.text("#wins-0"), seat.text("#wins-1")) == ([1], "1", "0")
    assert seat.page.locator(".btn-roll:focus").count() == 1


def test_losing_to_the_computer_gets_no_confetti_and_goes_on_the_record(seat, url):
    seat.open(f"{url}?seed={seed_for(6)}").start(5, opponent="easy").play("h")
    seat.expect("#record", "Against easy: won 0, lost 1")
    assert seat.page.locator(".effects i").count() == 0


def test_share_copies_a_link_that_fills_in_the_prompt(new_seat, url):
    seat = new_seat(permissions=["clipboard-read", "clipboard-write"])
    seat.open(f"{url}index.html?seed={seed_for(6)}").start(5, "wild", opponent="easy").play("rh")
    seat.page.click(".btn-share")
    seat.expect("#status", "Copied")
    link = seat.page.evaluate("navigator.clipboard.readText()").split()[-1]
    assert link.startswith(f"{url}?")
    friend = new_seat().open(link)
    friend.page.click("#prompt-ok")
    assert (friend.play("rh"), friend.page.url) == (seat.table, url)


def test_share_uses_the_share_sheet_where_there_is_one_and_a_link_can_be_copied(new_seat, url):
    seat = new_seat(permissions=["clipboard-read", "clipboard-write"])
    seat.page.add_init_script("navigator.share = async (data) => void (window.shared = data)")
    seat.open(f"{url}?seed={seed_for(6)}").start(5).play("rh")
    seat.page.click(".btn-share")
    seat.expect("#status", "Shared")
    assert seat.page.evaluate("shared.text").startswith("Player 1 won Quick, 6 to 0")
    seat.page.click(".btn-copy")
    seat.expect("#status", "Copied a link")
    assert seat.page.evaluate("navigator.clipboard.readText()") == seat.page.evaluate("shared.url")


def test_sound_is_made_only_once_it_is_switched_on(new_seat, url):
    seat = new_seat()
    seat.page.add_init_script("""window.notes = 0;
      const { start } = OscillatorNode.prototype;
      OscillatorNode.prototype.start = function (at) { notes += 1; start.call(this, at) }""")
    seat.open(url).start().page.click(".btn-roll")
    assert seat.page.evaluate("notes") == 0
    seat.page.click(".btn-sound")
    seat.reload().page.click(".btn-roll")
    assert seat.page.evaluate("notes") > 0
    assert seat.page.get_attribute(".btn-sound", "aria-pressed") == "true"


def test_settings_of_version_1_fill_in_the_prompt(seat, url):
    seat.open(url).store((DATA / "settings-v1.json").read_text("utf-8"), "settings")
    form = seat.reload().page.evaluate("pig.readPrompt()")
    assert (form["variant"], form["seats"]) == ("wild", [["Zoë", "human"], ["Bo", "steady"]])


def test_the_result_is_in_the_page_at_once_and_is_seen_when_the_dice_land(seat, url):
    seat.open(f"{url}?seed={seed_for(5, 4)}").start().play("r")
    seen = seat.page.evaluate("""() => {
      document.querySelector(".btn-roll").click();
      const box = document.querySelector("#current-0");
      const look = () => getComputedStyle(box, "::after").visibility;
      const falling = [box.textContent, box.dataset.was, look()];
      for (const animation of document.getAnimations()) animation.currentTime = 300;
      return [...falling, look()];
    }""")
    assert seen == ["9", "5", "visible", "hidden"]


def test_the_round_and_the_last_turn_are_in_view(seat, url):
    seat.open(f"{url}?seed={seed_for(6, 6)}").page.select_option("#prompt-variant", "two_rounds")
    assert not seat.page.is_visible("#prompt-target")
    seat.start().play("rhh")
    assert (seat.text("#round"), seat.page.inner_text(".first-to")) == ("2", "Round 2 of 2")
    assert seat.play("h")["active"] == [1]
    assert (seat.text("#last-turn"), seat.text("#stake")) == (
        "Player 2’s last turn: 6 to beat.",
        "and lose",
    )
    assert violations(seat) == []
