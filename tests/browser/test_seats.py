"""Seats, names, rematches, challenges, today's game and the rest around the table work."""

from forks import DATA
from layout import COVERED
from seat import violations
from stand_ins import seed_for


def test_seats_are_added_and_removed_in_the_prompt(playing):
    playing.page.click(".btn-new")
    playing.add_players(4)
    assert not playing.page.is_visible("#prompt-add-player")
    playing.page.fill("#prompt-name-4", "Eve")
    playing.page.select_option("#prompt-seat-5", "perfect")
    playing.page.click("#prompt-remove-2")
    assert "perfect" not in playing.page.inner_text("#prompt")
    table = playing.start().play("rhrh")
    assert (table["scores"], table["active"]) == (["5", "4", "0", "0", "0"], [2])
    assert (playing.text("#name-3"), playing.text("#name-4")) == ("Eve", "Duchess")


def test_a_rematch_takes_one_key_and_a_reload_keeps_the_tally_names_and_rules(seat, url):
    seat.open(f"{url}?seed={seed_for(6)}").start(5, "wild", ["Ann"]).play("rh")
    assert seat.page.locator(".effects i").count() > 0
    assert ("Ann" in seat.reload().status, seat.asking) == (True, False)
    seat.page.keyboard.press("Enter")
    assert (seat.table["active"], seat.text("#wins-0"), seat.text("#wins-1")) == ([1], "1", "0")
    assert seat.page.locator(".btn-roll:focus").count() == 1
    seat.page.click(".btn-new")
    values = [seat.page.input_value(f"#prompt-{part}") for part in ("target", "variant", "name-0")]
    assert values == ["", "wild", "Ann"]


def test_losing_to_the_computer_gets_no_confetti_and_goes_on_the_record(playing):
    playing.start(5, opponent="easy").play("h")
    playing.expect("#record", "Pip")
    assert playing.table["winner"] == [1]
    assert playing.page.locator(".effects i").count() == 0


def test_share_copies_a_link_that_fills_in_the_prompt(seat, new_seat, url):
    seat.open(f"{url}index.html?seed={seed_for(6)}").start(5, "wild", opponent="easy").play("rh")
    seat.page.click(".btn-share")
    seat.page.wait_for_selector("#status small")
    link = seat.page.evaluate("navigator.clipboard.readText()").split()[-1]
    assert link.startswith(f"{url}?")
    friend = new_seat(service_workers="block").open(link)
    friend.page.click("#prompt-ok")
    assert (friend.play("rh"), friend.page.url) == (seat.table, url)
    assert {6, 0} <= friend.numbers("#challenge")
    friend.page.add_init_script("HTMLDialogElement.prototype.showModal = () => (window.asked = 1)")
    assert (friend.open(link).table, friend.page.evaluate("window.asked")) == (seat.table, None)


def test_share_uses_the_share_sheet_where_there_is_one_and_the_same_can_be_copied(seat, url):
    seat.page.add_init_script("navigator.share = async (data) => void (window.shared = data)")
    seat.open(f"{url}?seed={seed_for(6)}").start(5).play("rh")
    seat.page.click(".btn-share")
    shared = seat.page.wait_for_selector("#status small").text_content()
    assert "Quick" in seat.page.evaluate("shared.text")
    seat.page.click(".btn-copy")
    seat.page.locator("#status small").filter(has_not_text=shared).wait_for()
    copied = seat.page.evaluate("navigator.clipboard.readText()")
    assert copied == seat.page.evaluate("`${shared.text} ${shared.url}`")


def test_sound_is_made_only_once_it_is_switched_on(seat, url):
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
    seat.page.goto(url)
    seat.store((DATA / "settings-v1.json").read_text("utf-8"), "settings")
    form = seat.reload().page.evaluate("pig.readPrompt()")
    assert (form["variant"], form["seats"]) == ("wild", [["Zoë", "human"], ["Bo", "steady"]])


def test_the_result_is_in_the_page_at_once_and_is_seen_when_the_dice_land(playing):
    playing.play("r")
    seen = playing.page.evaluate("""() => {
      document.querySelector(".btn-roll").click();
      const box = document.querySelector("#current-0");
      const look = () => getComputedStyle(box, "::after").visibility;
      const falling = [box.textContent, box.dataset.was, look()];
      for (const animation of document.getAnimations()) animation.currentTime = 300;
      return [...falling, look()];
    }""")
    assert seen == ["9", "5", "visible", "hidden"]


def test_the_round_and_the_last_turn_are_in_view(playing):
    playing.page.click(".btn-new")
    playing.page.select_option("#prompt-variant", "two_rounds")
    assert not playing.page.is_visible("#prompt-target")
    playing.start().play("rhh")
    assert (playing.text("#round"), playing.page.is_visible(".winning-score-panel")) == ("2", False)
    assert playing.play("h")["active"] == [1]
    assert ("Bo" in playing.text("#last-turn"), playing.numbers("#last-turn")) == (True, {5})
    assert playing.text("#stake")
    assert violations(playing) == []


def test_a_challenge_shows_before_python_has_loaded_even_over_a_game(seat, url):
    seat.open(url).start().play("rh")
    seat.page.add_init_script("WebAssembly.instantiateStreaming = () => new Promise(() => {})")
    seat.page.goto(f"{url}?variant=wild&target=9&seats=easy,human,human&first=1&seed=4&beat=12,5,2")
    seat.expect("#prompt[open] #prompt-score", "12")
    assert 5 in seat.numbers("#prompt-score")
    assert seat.page.locator("#prompt :is(input, select, .primary):visible").count() == 1
    form = seat.page.evaluate("pig.readPrompt()")
    assert [player for _, player in form["seats"]] == ["easy", "human", "human"]


def test_a_challenges_card_has_the_names_that_were_last_used(seat, url):
    seat.open(url).start(names=["Ann", "Bo"]).play("r")
    seat.open(f"{url}?variant=wild&target=9&seats=human,human&seed=4&beat=12,5,2")
    assert "Ann" in seat.page.inner_text("#prompt-game")


def test_no_room_is_kept_for_the_coach_while_todays_game_is_resumed(seat, url):
    seat.open(url).start().page.click(".btn-coach")
    seat.page.click(".btn-new")
    seat.page.click("#prompt-daily")
    seat.page.add_init_script("WebAssembly.instantiateStreaming = () => new Promise(() => {})")
    seat.page.reload()
    seat.page.wait_for_selector("html.resuming:not(.before-table) .table")
    assert seat.page.is_hidden("#coach")


def test_someone_alone_is_one_tap_from_a_game_and_is_then_offered_the_next_computer(seat, url):
    seat.open(f"{url}?seed={seed_for(6)}").page.click("#prompt-computer")
    assert (seat.text("#name-0"), seat.text("#name-1")) == (seat.sentence("you"), "Pip")
    assert (seat.table["target"], seat.text("#level-1")) == ("100", "easy")
    seat.start(5).play("rh")
    assert not seat.page.is_visible(".btn-roll")
    seat.settle().page.press(".btn-next.primary", "Enter")
    assert seat.text("#level-1") == "steady"
    assert seat.page.locator(".btn-roll:focus").count() == 1
    seat.page.click(".btn-new")
    assert "Barley (steady)" in seat.page.inner_text("#prompt-players")
    assert "Pip" in seat.show_players().page.inner_text("#prompt-record")


def test_only_a_target_that_was_typed_follows_to_another_rule_set(seat, url):
    page = seat.page
    page.goto(f"{url}?variant=wild&target=9")  # the prompt does this before Python starts
    assert page.input_value("#prompt-target") == "9"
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
        seat = new_seat(timezone_id=zone, service_workers="allow" if seeds else "block")
        now = f"const shift = Date.parse('{hour}:00Z') - Date.now(), now = Date.now;"
        seat.page.add_init_script(now + "Date.now = () => now() + shift")
        seat.page.goto(f"{url}?daily")
        seat.page.click("#prompt-daily")
        assert seat.wait().numbers("#last-turn") == {2027, 3, 2}
        seeds.append(seat.save["seed"])
    assert seeds[0] == seeds[1]
    seat.wait_offline()
    pages.stop()
    seat.reload().expect("#level-1", "perfect")
    assert (seat.page.url, seat.page.workers) == (url, [])


def test_only_done_keeps_an_edit_of_the_names(playing):
    page = playing.page
    for key, name in ("Enter", "Al"), ("Escape", "Cy"), (None, "Di"):
        playing.settle().page.click("#name-0")
        page.fill("#players input >> nth=0", name)
        page.evaluate("void (window.shut = new Promise((done) => (players.onclose = done)))")
        if key:
            page.keyboard.press(key)
        else:
            page.click("#players [value=cancel]")
        page.evaluate("shut.then(() => {})")
        assert playing.text("#name-0") == "Al"


def test_every_name_is_in_capitals_or_none_is(playing):
    playing.page.click(".btn-new")
    playing.add_players(1).start(names=["Annabelle", "Christopher"])
    assert [playing.page.inner_text(f"#name-{n}") for n in (0, 1)] == ["Annabelle", "Christopher"]


def test_a_right_to_left_page_is_mirrored_apart_from_its_charts_and_the_workshop(seat, url):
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
    page.keyboard.press("Escape")
    page.click(".btn-workshop")
    assert page.locator(".cm-content").evaluate("e => getComputedStyle(e).direction") == "ltr"


def test_back_closes_a_sheet_before_it_leaves_and_brings_no_link_back(seat, url):
    seat.open(f"{url}?variant=wild").start()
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


def test_the_screen_is_kept_awake_only_during_a_game(seat, url):
    seat.page.add_init_script("""window.locks = 0;
      WakeLock.prototype.request = async () =>
        (locks++, {released: false, release: () => void locks--})""")
    assert seat.open(f"{url}?seed={seed_for(6)}").page.evaluate("locks") == 0
    seat.start(5).page.wait_for_function("locks === 1")
    seat.play("rh")
    seat.page.wait_for_function("locks === 0")
