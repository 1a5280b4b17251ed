import json
import re

from forks import DATA
from pig_web.workshop.passing_on import to_fragment
from seat import violations
from stand_ins import seed_for

EDITOR = "#workshop [role=textbox][aria-multiline]"
RULE = '''@variant("<i>Mine</i>", target=20, labels=["<i>", "b", "c", "d", "e", "f"])
def quick(roll):
    """<i>Help</i>."""
    print("<i>printed</i>")
    return BUST if 1 in roll.faces else add(math.isqrt(49))
'''
CLIPBOARD = {"permissions": ["clipboard-read", "clipboard-write"]}


def opened(seat):
    seat.page.click(".btn-workshop")
    seat.page.wait_for_selector(EDITOR)
    return seat


def write(seat, text):
    seat.page.focus(EDITOR)
    seat.page.keyboard.press("ControlOrMeta+a")
    seat.page.keyboard.insert_text(text)
    return seat


def test_a_rule_is_changed_seen_and_played_offline_on_a_phone(new_seat, url, pages):
    seat = new_seat(viewport={"width": 320, "height": 568}, has_touch=True, is_mobile=True)
    seat.open(f"{url}?seed={seed_for(5, 4)}").wait_offline().start()
    paths = [path for path, _ in pages.sent]
    assert not [p for p in paths[: paths.index("/pig/sw.js")] if "workshop" in p or "editor" in p]
    seat.page.context.new_cdp_session(seat.page).send("Network.clearBrowserCache")
    pages.stop()
    assert "def classic(roll):" in opened(seat).text(EDITOR)  # which Quick calls
    write(seat, RULE).expect("#workshop-result", "turns on average")
    assert "<i>printed</i>" in seat.text("#workshop-result")
    assert violations(seat) == []
    seat.page.tap("#workshop-play")
    assert seat.play("r")["current"] == ["7", "0"]
    seat.expect("#level-1", "perfect")
    assert seat.reload().play("rh")["scores"] == ["14", "0"]
    seat.page.tap(".btn-new")
    assert (
        seat.page.locator("#prompt-variant option:checked").text_content()
        == "<i>Mine</i> (workshop)"
    )
    seat.page.keyboard.press("Escape")
    assert "isqrt" in opened(seat).text(EDITOR)
    assert seat.page.locator("i:not(:empty)").count() == 0


def test_the_link_to_a_result_escapes_a_rule_sets_accents(new_seat, url):
    seat = opened(new_seat(**CLIPBOARD).open(f"{url}?seed={seed_for(5)}").start())
    write(seat, RULE.replace("quick", "dragón").replace("20", "7"))
    seat.expect("#workshop-result", "turns on average")
    seat.page.click("#workshop-play")
    seat.expect("#level-1", "perfect")
    assert seat.play("rh")["winner"] == [0]
    seat.page.click(".btn-share")
    seat.expect("#status", "Copied")
    link = seat.page.evaluate("navigator.clipboard.readText()").split()[-1]
    assert link.startswith(f"{url}?variant=drag%C3%B3n~")


def test_changing_a_number_changes_the_figures(seat, url):
    opened(seat.open(url).start(variant="classic")).expect("#workshop-result", "53.06%")
    text = seat.page.inner_text(EDITOR)
    write(seat, text.replace("1 in roll.faces", "roll.faces[0] in (1, 6)"))
    seat.expect("#workshop-result", "51.87%")


def test_typing_indents_completes_marks_the_mistake_and_tab_can_leave(seat, url):
    keyboard = write(opened(seat.open(url).start()), "#").page.keyboard
    keyboard.type('\n@variant("Mine")\ndef mine(roll):\nif roll.fa', delay=30)
    seat.page.wait_for_selector(".cm-tooltip-autocomplete")
    seat.page.wait_for_timeout(200)
    keyboard.type("\n == 1:\nreturn BUST\nreturn add(2)", delay=30)
    seat.expect("#workshop-result", "Line 4, in mine: roll.faces is a tuple")
    assert seat.text(".cm-mistake") == "    if roll.faces == 1:"
    assert seat.text(".cm-line >> nth=-1") == "    return add(2)"
    for key in "Escape", "Tab":
        keyboard.press(key)
    assert seat.page.locator("#workshop-outdent:focus").count() == 1


def test_a_friend_plays_a_shared_text_in_two_taps(new_seat, url):
    seat = write(opened(new_seat(**CLIPBOARD).open(url).start()), RULE)
    seat.page.click("#workshop-share")
    seat.expect("#workshop-note", "copied")
    link = seat.page.evaluate("navigator.clipboard.readText()")
    assert link == url + to_fragment(RULE)
    friend = new_seat().open(link)
    friend.page.wait_for_selector("#workshop-accept")
    friend.page.wait_for_timeout(700)
    assert friend.text("#workshop-result") == ""
    assert violations(friend) == []
    friend.page.click("#workshop-accept")
    friend.page.click("#workshop-play")
    friend.expect("#variant-title", "Mine")
    assert (friend.asking, friend.save["seats"][1][1]) == (False, "perfect")
    seat.page.evaluate("(fragment) => (location.hash = fragment)", to_fragment("other = 1"))
    seat.expect(EDITOR, "other = 1")
    assert RULE in seat.stored.values()


HANGS = {
    "while True: pass": "never ends",
    "while True: sorted(range(99999))": "never ends",
    "return mine(roll)": "never ends",
    "return sorted([roll], key=mine)": "never ends",
    "return sum(mine(roll) for _ in [1])": "never ends",
}


def test_what_would_hang_or_end_the_page_is_stopped_with_its_line(seat, url):
    opened(seat.open(url).start())
    for body, said in HANGS.items():
        write(seat, f'@variant("Mine")\ndef mine(roll):\n    {body}')
        seat.expect("#workshop-result", body[:20])
        assert re.match(f"Line 3, in mine: .*{said}", seat.text("#workshop-result"))
    write(seat, "deep = " + "-" * 9000 + "1").expect("#workshop-result", "too deeply")
    write(seat, RULE).expect("#workshop-result", "first player wins")


def test_a_text_that_freezes_costs_only_the_worker(seat, url):
    table = seat.open(f"{url}?seed={seed_for(5)}").start().play("rh")
    opened(seat).expect("#workshop-result", "first player wins")
    write(seat, "a = b = 0\nfor _ in range(60):\n    a, b = [a, a], [b, b]\na == b")
    seat.expect("#workshop-result", "it froze")
    write(seat, RULE).expect("#workshop-result", "first player wins")
    assert seat.table == table


def test_a_failed_download_loses_no_workshop_game(new_seat, url, pages):
    seat = new_seat(service_workers="block").open(url)
    for key, text in json.loads((DATA / "storage-with-workshop.json").read_text("utf-8")).items():
        seat.store(text, key)
    pages.gate = lambda path: not path.endswith("workshop.zip")
    seat.reload().expect("#notice", "The download of the workshop failed")
    assert (seat.asking, "gone" in seat.text("#notice")) == (False, False)
    pages.gate = lambda path: True
    seat.page.click("#notice >> text=Try again")
    seat.expect("#variant-title", "Sevens")
    assert (seat.table["scores"], seat.text("#notice")) == (["7", "14"], "")


def test_strategies_are_ranked_saved_and_copied_into_a_fork(new_seat, url, fork):
    seat = opened(new_seat(**CLIPBOARD).open(url).start())
    write(
        seat, RULE + "\n@strategy\ndef steady(position: Position):\n    return position.rolls < 2"
    )
    seat.expect("#workshop-ranking", "steady")
    seat.expect("#workshop-result", "on average")
    assert violations(seat) == []
    with seat.page.expect_download() as download:
        seat.page.click("#workshop-csv")
    assert "1,steady,0." in download.value.path().read_text("utf-8-sig")
    seat.page.click("#workshop-export")
    seat.expect("#workshop-note", "Copied")
    fork.append(seat.page.evaluate("navigator.clipboard.readText()"))
    (name,) = re.findall(r"my_steady\w+", fork.variants.read_text("utf-8"))
    done = fork.run("duel", name, "easy", "perfect", "--variant", "i_mine_i", "--csv")
    assert f"{done.stdout.splitlines()[2].split(',')[2]}" in download.value.path().read_text(
        "utf-8-sig"
    ), done.stderr


def test_a_class_is_opened_searched_projected_printed_and_downloaded(new_seat, url):
    seat = new_seat(viewport={"width": 1280, "height": 720})
    page = seat.open(f"{url}?variant=wild#workshop").page
    pupil = "@strategy\ndef pupil_{0}(position):\n    return position.turn_total < {0}"
    texts = [pupil.format(number) for number in range(1, 30)] + [pupil.format("last")]
    files = [{"name": "a.py", "mimeType": "", "buffer": t.encode("utf-8-sig")} for t in texts]
    page.set_input_files("#workshop-open", files)
    seat.expect("#workshop-result", "turns on average", seconds=90)
    assert "pupil_last" not in seat.text(EDITOR)
    page.click("#workshop-ranking [data-line]")
    seat.expect(".cm-mistake", "< last")
    page.focus("#workshop-csv")
    page.keyboard.press("ControlOrMeta+f")
    page.keyboard.type("pupil_2(\n", delay=20)
    seat.expect(".cm-searchMatch-selected", "pupil_2")
    page.click("#workshop-project")
    rows = [row.bounding_box() for row in page.locator("#workshop-ranking tr:visible").all()]
    assert [25 < row["height"] <= 720 - row["y"] for row in rows] == [True] * 30
    page.emulate_media(media="print")
    printed = page.inner_text("#workshop")
    assert [printed.count(f"pupil_{number}") >= 2 for number in (1, 29, "last")] == [True] * 3
    page.emulate_media(media="screen")
    page.click("#workshop-project")
    with page.expect_download() as download:
        page.click("#workshop-download")
    assert download.value.path().read_text("utf-8") == "\n\n".join(f"# a.py\n{t}" for t in texts)


def test_the_editor_the_mistake_and_play_stay_usable_above_a_keyboard(new_seat, url):
    seat = opened(
        new_seat(viewport={"width": 390, "height": 800}, has_touch=True).open(url).start()
    )
    write(seat, RULE.replace("BUST", "bust")).expect("#workshop-result", "write BUST")

    def require_room(width, height):
        editor, mistake, play = (
            seat.page.locator(part).bounding_box()
            for part in ("#workshop-editor", "#workshop .mistake", "#workshop-play")
        )
        assert editor["height"] >= 100 and editor["width"] > min(0.85 * width, 400)
        assert mistake["y"] + 40 < play["y"] < height - play["height"]

    for width, height in (360, 330), (844, 190):
        seat.page.set_viewport_size({"width": width, "height": height})
        require_room(width, height)
    seat.page.set_viewport_size({"width": 390, "height": 800})
    seat.page.evaluate("""() => {  // as in Safari, where only the visual viewport shrinks
      Object.defineProperty(visualViewport, "height", {value: 400});
      visualViewport.dispatchEvent(new Event("resize"));
    }""")
    require_room(390, 400)


def test_a_links_text_takes_no_change_until_it_is_accepted_and_a_reload_shows_an_edit(seat, url):
    seat.open(url + to_fragment(RULE)).page.wait_for_selector("#workshop-accept")
    seat.page.click(".cm-line >> nth=1")
    for key in "Control+Space", "Enter", "Tab":
        seat.page.keyboard.press(key)
    seat.page.click("#workshop-indent")
    assert [key for key in seat.stored if "draft" in key] == []
    seat.page.click("#workshop-accept")
    write(seat, RULE + "# mine").page.wait_for_url("**/#workshop=mine")
    seat.reload().expect(EDITOR, "# mine")
    seat.page.click("#workshop-new")
    assert seat.text(EDITOR) == ""


def test_a_search_that_finds_nothing_says_so(seat, url):
    keyboard = opened(seat.open(url).start()).page.keyboard
    seat.page.click("#workshop-find")
    keyboard.type("rollx", delay=20)
    seat.expect(".cm-search [role=status]", "Not found.")
    assert seat.page.is_visible("text=Not found.")
    keyboard.press("Backspace")
    seat.page.wait_for_selector("text=Not found.", state="detached")


def test_what_a_button_does_to_the_text_can_be_undone(seat, url):
    text = RULE.replace("math.isqrt(49)", "roll.faces[0]")  # in which holding never pays
    page = write(opened(seat.open(url).start()), text).page
    page.click("#workshop-suggestion")
    seat.expect(EDITOR, "target=50")
    page.click("#workshop-undo")
    seat.expect(EDITOR, "target=20")
    page.click("#workshop-delete")
    page.click("#confirm >> role=button[name=Delete]")
    seat.expect("#workshop-note", "It is gone")
    for keys, has_text in ("z", True), ("Shift+z", False), ("z", True):
        page.keyboard.press(f"ControlOrMeta+{keys}")
        assert ("target=20" in seat.text(EDITOR)) == has_text


def test_no_menu_is_blank_or_stale_before_a_links_text_is_run(seat, url):
    menus = seat.open(url + to_fragment(RULE)).page.locator("#workshop select:visible")
    for text in RULE, RULE + "# another":
        seat.page.evaluate("(fragment) => (location.hash = fragment)", to_fragment(text))
        seat.page.wait_for_selector("#workshop-accept")
        assert menus.evaluate_all("all => all.map(menu => menu.id)") == ["workshop-texts"]
        seat.page.click("#workshop-accept")
        seat.page.wait_for_selector("#workshop-opponent")


def test_open_takes_only_utf_8(seat, url):
    page = seat.open(f"{url}#workshop").page
    for encoding, part, shown in ("cp1252", "#workshop-note", "as UTF-8"), ("utf-8", EDITOR, "olé"):
        file = {"name": "a.py", "mimeType": "", "buffer": "# olé".encode(encoding)}
        page.set_input_files("#workshop-open", [file])
        seat.expect(part, shown)
