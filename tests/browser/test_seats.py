"""More seats, and playing again."""

import threading

from forks import DATA
from layout import COVERED
from seat import violations
from stand_ins import seed_for


def test_seats_are_added_and_removed_in_the_prompt(seat, url):
    seat.open(f"{url}?seed={seed_for(5, 4, 3)}").add_players(4)
    assert not seat.page.is_visible("#prompt-add-player")
    seat.page.fill("#prompt-name-4", "Eve")
    seat.page.select_option("#prompt-seat-5", "perfect")
    seat.page.click("#prompt-remove-2")
    assert "perfect" not in seat.page.inner_text("#prompt")
    table = seat.start().play("rhrhr")
    assert (table["scores"], table["active"]) == (["5", "4", "0", "0", "0"], [2])
    assert (seat.text("#name-3"), seat.text("#name-4")) == ("Eve", "Duchess")
    assert seat.reload().table == table


def test_a_rematch_takes_one_key_and_the_tally_survives_a_reload(seat, url):
    seat.open(f"{url}?seed={seed_for(6)}").start(5, names=["Ann"]).play("rh")
    assert seat.page.locator(".effects i").count() > 0
    assert (seat.reload().status, seat.asking) == ("Welcome back. Ann wins, 6 to 0!", False)
    seat.page.keyboard.press("Enter")
    assert (seat.table["active"], seat.text("#wins-0"), seat.text("#wins-1")) == ([1], "1", "0")
    assert seat.page.locator(".btn-roll:focus").count() == 1


def test_losing_to_the_computer_gets_no_confetti_and_goes_on_the_record(seat, url):
    seat.open(f"{url}?seed={seed_for(6)}").start(5, opponent="easy").play("h")
    seat.expect("#record", "Against Pip: won 0, lost 1")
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
    assert friend.text("#challenge").startswith("The challenge was 6 against 0, in 1 round. Yours")
    friend.page.add_init_script("HTMLDialogElement.prototype.showModal = () => (window.asked = 1)")
    assert (friend.open(link).table, friend.page.evaluate("window.asked")) == (seat.table, None)


def test_share_uses_the_share_sheet_where_there_is_one_and_a_link_can_be_copied(new_seat, url):
    seat = new_seat(permissions=["clipboard-read", "clipboard-write"])
    seat.page.add_init_script("navigator.share = async (data) => void (window.shared = data)")
    seat.open(f"{url}?seed={seed_for(6)}").start(5).play("rh")
    seat.page.click(".btn-share")
    seat.expect("#status small", "Shared")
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


def test_a_challenge_shows_before_python_has_loaded_even_over_a_game(new_seat, url):
    seat = new_seat().open(url).start()
    seat.play("rh")
    seat.page.add_init_script("WebAssembly.instantiateStreaming = () => new Promise(() => {})")
    seat.page.goto(f"{url}?variant=wild&target=9&seats=easy,human,human&first=1&seed=4&beat=12,5,2")
    seat.expect("#prompt[open]", "12 against 5")
    assert seat.page.locator("#prompt :is(input, select, .primary):visible").count() == 1
    form = seat.page.evaluate("pig.readPrompt()")
    assert [player for _, player in form["seats"]] == ["easy", "human", "human"]


def test_someone_alone_is_one_tap_from_a_game_and_is_then_offered_the_next_computer(seat, url):
    seat.open(f"{url}?seed={seed_for(6)}").page.click("#prompt-computer")
    assert (seat.text("#name-0"), seat.text("#name-1")) == ("You", "Pip")
    assert (seat.table["target"], seat.text("#level-1")) == ("100", "easy")
    seat.start(5).play("rh")
    assert not seat.page.is_visible(".btn-roll")
    seat.page.click(".btn-next.primary")
    assert seat.text("#level-1") == "steady"
    seat.page.click(".btn-new")
    assert seat.page.inner_text("#prompt-players") == "You and Barley (steady)"
    assert "Against Pip: won 1, lost 0" in seat.show_players().page.inner_text("#prompt")


def test_only_a_target_that_was_typed_follows_to_another_rule_set(seat, url):
    page = seat.open(f"{url}?variant=wild&target=9").page
    page.select_option("#prompt-variant", "classic")
    assert page.input_value("#prompt-target") == ""
    page.fill("#prompt-target", "44")
    page.select_option("#prompt-variant", "wild")
    assert page.input_value("#prompt-target") == "44"


def test_todays_game_goes_by_the_local_date_and_is_started_before_python_and_offline(
    new_seat, url, pages
):
    seeds = []
    for zone, hour in ("Pacific/Auckland", "2027-03-01T12"), ("America/Lima", "2027-03-03T03"):
        seat = new_seat(timezone_id=zone)
        now = f"const shift = Date.parse('{hour}:00Z') - Date.now(), now = Date.now;"
        seat.page.add_init_script(now + "Date.now = () => now() + shift")
        seat.page.goto(f"{url}?daily")
        seat.page.click("#prompt-daily")
        assert seat.wait().text("#last-turn") == "Daily game, 2027-03-02"
        seeds.append(seat.save["seed"])
    assert seeds[0] == seeds[1]
    seat.wait_offline()
    pages.stop()
    seat.reload().expect("#level-1", "perfect")
    assert (seat.page.url, seat.page.workers) == (url, [])


def test_a_tap_on_the_dice_rolls_and_one_on_a_name_changes_the_players(new_seat, url):
    seat = new_seat(viewport={"width": 360, "height": 640}, has_touch=True)
    page = seat.open(f"{url}?seed={seed_for(5, 4, 6, 6)}").start().page
    for dice in ".mascot", ".dice":
        seat.settle().page.tap(dice)
    seat.play("h")
    seat.settle().page.tap("#name-0")
    page.fill("#players input >> nth=0", "Ann")
    page.select_option("#players select >> nth=1", "easy")
    assert violations(seat) == []
    page.tap("#players-done")
    seat.expect("#status", "Pip banked 12. Ann’s turn.")
    assert seat.reload().table["scores"] == ["9", "12"]


def test_only_done_keeps_an_edit_of_the_names(seat, url):
    page = seat.open(url).start(names=["Ann"]).page
    for key, name in ("Enter", "Bo"), ("Escape", "Cy"), (None, "Di"):
        seat.settle().page.click("#name-0")
        page.fill("#players input >> nth=0", name)
        page.evaluate("void (window.shut = new Promise((done) => (players.onclose = done)))")
        if key:
            page.keyboard.press(key)
        else:
            page.click("#players >> text=Cancel")
        page.evaluate("shut.then(() => {})")
        assert seat.text("#name-0") == "Bo"


def test_every_name_is_in_capitals_or_none_is(seat, url):
    seat.open(url).add_players(1).start(names=["Annabelle", "Christopher"])
    assert [seat.page.inner_text(f"#name-{n}") for n in (0, 1)] == ["Annabelle", "Christopher"]


def test_no_wrong_name_shows_while_python_loads(new_seat, url, pages):
    seat, may_load = new_seat(), threading.Event()
    pages.gate = lambda path: ".wasm" not in path or may_load.wait(60)
    seat.page.goto(url)
    seat.page.click("#prompt-computer")
    seat.page.wait_for_selector("#score-0")
    shows = seat.page.is_visible("#name-1")
    may_load.set()
    assert (shows, seat.wait().page.inner_text("#name-1")) == (False, "PIP")


def test_a_right_to_left_page_is_mirrored_apart_from_its_charts(seat, url):
    page = seat.open(f"{url}?seed={seed_for(6)}").page
    page.evaluate("document.documentElement.dir = 'rtl'")

    def runs_leftward(*parts):
        first, second = (page.locator(part).bounding_box()["x"] for part in parts)
        return first > second

    seat.start().play("rh")
    seat.finish_animations()
    assert runs_leftward("#score-0", "#score-1")
    assert runs_leftward(".btn-roll", ".btn-hold")
    assert runs_leftward(".player-0-panel .track i >> nth=1", ".player-0-panel .track")
    assert page.evaluate(COVERED, "body") == []
    page.click(".btn-rules")
    page.click(".btn-odds")
    assert not runs_leftward("#odds-chances i >> nth=0", "#odds-chances i >> nth=1")


def test_back_closes_a_sheet_before_it_leaves_and_brings_no_link_back(new_seat, url):
    seat = new_seat().open(f"{url}?variant=wild").start()
    for button, sheet in (".btn-rules", "#rules"), (".btn-new", "#prompt"):
        seat.page.click(button)
        seat.page.go_back()
        seat.page.wait_for_selector(sheet, state="hidden")
        assert seat.page.url == url
    seat.page.click(".btn-rules")
    assert seat.page.locator("a:not([href^='?'])").count() == 0  # a home-screen app has no Back
    seat.page.keyboard.press("Escape")
    seat.page.evaluate("history.back()")
    seat.page.wait_for_url("about:blank")


def test_the_screen_is_kept_awake_only_during_a_game(new_seat, url):
    seat = new_seat()
    seat.page.add_init_script("""window.locks = 0;
      WakeLock.prototype.request = async () =>
        (locks++, {released: false, release: () => void locks--})""")
    assert seat.open(f"{url}?seed={seed_for(6)}").page.evaluate("locks") == 0
    seat.start(5).page.wait_for_function("locks === 1")
    seat.play("rh")
    seat.page.wait_for_function("locks === 0")
