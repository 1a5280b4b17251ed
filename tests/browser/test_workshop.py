"""In the workshop, a rule is written, tried in the worker, played and passed on."""

import base64
import json
import re

import pytest

from forks import DATA
from seat import violations
from stand_ins import seed_for

EDITOR = "#workshop [role=textbox][aria-multiline]"
RULE = '''@variant("<i>Mine</i>", target=20, labels=["<i>", "b", "c", "d", "e", "f"])
def quick(roll):
    """<i>Help</i>."""
    print("<i>printed</i>")
    return BUST if 1 in roll.faces else add(math.isqrt(49))
'''
MISTAKE = "#workshop-result .mistake"


def to_fragment(text):
    """Return the end of a link that carries this text."""
    return "#code=" + base64.urlsafe_b64encode(f"{text.rstrip()}\n".encode()).decode().rstrip("=")


def wait_for_figures(seat, title="Mine"):
    """Wait until the workshop shows its four lines about the rule set with this title."""
    seat.expect("#workshop-result .figure", title, seconds=90)
    seat.page.wait_for_selector("#workshop-result .figure >> nth=3", timeout=90_000)
    return seat


def copied_by(seat, button):
    """Press a button, and return what it puts on the clipboard."""
    seat.page.evaluate("navigator.clipboard.writeText('')")
    seat.page.click(button)
    for _ in range(300):
        if copied := seat.page.evaluate("navigator.clipboard.readText()"):
            return copied
        seat.page.wait_for_timeout(100)
    raise AssertionError(seat.text("#workshop-note"))


def opened(seat):
    seat.page.click(".btn-workshop")
    seat.page.wait_for_selector(EDITOR)
    return seat


def write(seat, text):
    seat.page.focus(EDITOR)
    seat.page.keyboard.press("ControlOrMeta+a")
    seat.page.keyboard.insert_text(text)
    return seat


@pytest.fixture(scope="module")
def device():
    return {"permissions": ["clipboard-read", "clipboard-write"]}


def test_a_rule_is_changed_seen_and_played_offline_on_a_phone(new_seat, url, pages):
    seat = new_seat(viewport={"width": 320, "height": 568}, has_touch=True, is_mobile=True)
    seat.open(f"{url}?seed={seed_for(5, 4)}").wait_offline().start()
    seat.page.context.new_cdp_session(seat.page).send("Network.clearBrowserCache")
    pages.stop()
    assert "def classic(roll):" in opened(seat).text(EDITOR)  # which Quick calls
    wait_for_figures(write(seat, RULE))
    assert "<i>printed</i>" in seat.text("#workshop-result")
    assert violations(seat) == []
    seat.page.tap("#workshop-play")
    assert seat.play("r")["current"] == ["7", "0"]
    seat.expect("#level-1", "perfect")
    assert seat.reload().play("rh")["scores"] == ["14", "0"]
    seat.page.tap(".btn-new")
    assert "<i>Mine</i>" in seat.text("#prompt-variant .custom option:checked")
    seat.page.keyboard.press("Escape")
    assert "isqrt" in opened(seat).text(EDITOR)
    assert seat.page.locator("i:not(:empty)").count() == 0


def test_the_link_to_a_result_escapes_a_rule_sets_accents(playing):
    wait_for_figures(write(opened(playing), RULE.replace("quick", "dragón").replace("20", "7")))
    playing.page.click("#workshop-play")
    playing.expect("#level-1", "perfect")
    assert playing.play("rh")["winner"] == [0]
    playing.page.click(".btn-share")
    playing.page.wait_for_selector("#status small")
    assert "?variant=drag%C3%B3n~" in playing.page.evaluate("navigator.clipboard.readText()")


def test_changing_a_number_changes_the_figures(playing):
    opened(playing.start(variant="classic")).expect("#workshop-result", "53.06%")
    text = playing.page.inner_text(EDITOR)
    write(playing, text.replace("1 in roll.faces", "roll.faces[0] in (1, 6)"))
    playing.expect("#workshop-result", "51.87%")


def test_typing_indents_completes_marks_the_mistake_and_tab_can_leave(playing):
    keyboard = write(opened(playing), "#").page.keyboard
    keyboard.type('\n@variant("Mine")\ndef mine(roll):\nif roll.fa', delay=30)
    playing.page.wait_for_selector(".cm-tooltip-autocomplete")
    playing.page.wait_for_timeout(200)
    keyboard.type("\n == 1:\nreturn BUST\nreturn add(2)", delay=30)
    playing.expect("#workshop-result", "tuple")
    assert playing.text(".cm-mistake") == "    if roll.faces == 1:"
    assert playing.text(".cm-line >> nth=-1") == "    return add(2)"
    for key in "Escape", "Tab":
        keyboard.press(key)
    assert playing.page.locator("#workshop-outdent:focus").count() == 1


def test_a_friend_plays_a_shared_text_in_two_taps(playing, seat, url):
    link = copied_by(write(opened(playing), RULE), "#workshop-share")
    assert link.replace("*", "") == url + to_fragment(RULE)
    friend = seat.open(link)
    friend.page.wait_for_selector("#workshop-accept")
    friend.page.wait_for_timeout(700)
    assert friend.text("#workshop-result") == ""
    assert violations(friend) == []
    friend.page.click("#workshop-accept")
    friend.page.click("#workshop-play")
    friend.expect("#variant-title", "Mine")
    assert (friend.asking, friend.save["seats"][1][1]) == (False, "perfect")
    playing.page.evaluate("(fragment) => (location.hash = fragment)", to_fragment("other = 1"))
    playing.expect(EDITOR, "other = 1")
    assert RULE in playing.stored.values()


HANGS = [
    "while True: pass",
    "while True: sorted(range(99999))",
    "return mine(roll)",
    "return sorted([roll], key=mine)",
    "return sum(mine(roll) for _ in [1])",
]


def test_what_would_hang_or_end_the_page_is_stopped_with_its_line(playing):
    opened(playing)
    for body in HANGS:
        write(playing, f'@variant("Mine")\ndef mine(roll):\n    {body}').expect(MISTAKE, body[:20])
        assert playing.page.get_attribute(f"{MISTAKE} [data-line]", "data-line") == "3"


def test_a_text_that_freezes_or_crashes_python_costs_only_the_worker(new_seat, url):
    seat = new_seat(service_workers="block")
    seat.page.clock.install()
    table = seat.open(f"{url}?seed={seed_for(5)}").start().play("rh")
    write(opened(seat), "print('ready')").expect("#workshop-result .printed", "ready")
    write(seat, "a = b = 0\nfor _ in range(60):\n    a, b = [a, a], [b, b]\na == b")
    seat.page.wait_for_selector("#workshop-working")
    seat.page.wait_for_timeout(500)  # for the worker to get stuck
    seat.page.clock.run_for(12_000)
    seat.page.wait_for_selector(MISTAKE)
    write(seat, "print('again')").expect("#workshop-result .printed", "again")
    write(seat, "deep = " + "-" * 9000 + "1").page.wait_for_selector(MISTAKE)
    assert seat.table == table


def test_a_failed_download_loses_no_workshop_game(new_seat, url, pages):
    seat = new_seat(service_workers="block")
    seat.page.goto(url)
    for key, text in json.loads((DATA / "storage-with-workshop.json").read_text("utf-8")).items():
        seat.store(text, key)
    pages.gate = lambda path: not path.endswith("workshop.zip")
    seat.reload().page.wait_for_selector("#notice")
    assert (seat.asking, seat.page.locator("#notice p").count()) == (False, 1)
    pages.gate = lambda path: True
    seat.take_offer()
    seat.expect("#variant-title", "Sevens")
    assert (seat.table["scores"], seat.text("#notice")) == (["7", "14"], "")


def test_strategies_are_ranked_saved_and_copied_into_a_fork(playing, fork):
    opened(playing)
    steady = "@strategy\ndef steady(position: Position):\n    return position.rolls < 2"
    write(playing, f"{RULE}\n{steady}")
    playing.expect("#workshop-ranking", "steady")
    wait_for_figures(playing)
    assert violations(playing) == []
    with playing.page.expect_download() as download:
        playing.page.click("#workshop-csv")
    assert "1,steady,0." in download.value.path().read_text("utf-8-sig")
    fork.append(copied_by(playing, "#workshop-export"))
    (name,) = re.findall(r"my_steady\w+", fork.variants.read_text("utf-8"))
    done = fork.run("duel", name, "easy", "perfect", "--variant", "i_mine_i", "--csv")
    assert f"{done.stdout.splitlines()[2].split(',')[2]}" in download.value.path().read_text(
        "utf-8-sig"
    ), done.stderr


def test_a_long_text_is_searched_printed_and_downloaded(playing):
    text = "#\n" * 200 + RULE
    page = write(opened(playing), text).page
    page.keyboard.press("ControlOrMeta+Home")
    page.focus("#workshop-export")
    page.keyboard.press("ControlOrMeta+f")
    page.keyboard.type("isqrt\n", delay=20)
    playing.expect(".cm-searchMatch-selected", "isqrt")
    page.keyboard.press("Escape")
    page.emulate_media(media="print")
    assert text in page.inner_text("#workshop") + "\n"
    page.emulate_media(media="screen")
    with page.expect_download() as download:
        page.click("#workshop-download")
    assert download.value.suggested_filename == "quick.py"
    assert download.value.path().read_text("utf-8") == text


def test_the_editor_the_mistake_and_play_stay_usable_above_a_keyboard(new_seat, url):
    phone = {"viewport": {"width": 390, "height": 800}, "has_touch": True}
    seat = opened(new_seat(service_workers="block", **phone).open(url).start())
    write(seat, RULE.replace("BUST", "bust")).expect(MISTAKE, "bust")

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


def test_a_search_that_finds_nothing_says_so(playing):
    page = opened(playing).page
    page.click("#workshop-find")
    page.keyboard.type("rollx", delay=20)
    page.wait_for_selector(".cm-search [role=status]:not(:empty)")
    page.keyboard.press("Backspace")
    page.wait_for_selector(".cm-search [role=status]:not(:empty)", state="detached")
    assert page.locator(".cm-searchMatch").count() > 0
    page.keyboard.press("Escape")


def test_what_a_button_does_to_the_text_can_be_undone(playing):
    text = RULE.replace("math.isqrt(49)", "roll.faces[0]")  # in which holding never pays
    page = write(opened(playing), text).page
    page.click("#workshop-suggestion")
    playing.expect(EDITOR, "target=50")
    page.click("#workshop-undo")
    playing.expect(EDITOR, "target=20")
    page.click("#workshop-delete")
    page.click("#confirm .primary")
    page.locator(EDITOR).filter(has_not_text="target=20").wait_for()
    for keys, has_text in ("z", True), ("Shift+z", False), ("z", True):
        page.keyboard.press(f"ControlOrMeta+{keys}")
        assert ("target=20" in playing.text(EDITOR)) == has_text


def test_no_menu_is_blank_or_stale_before_a_links_text_is_run(playing):
    menus = playing.page.locator("#workshop select:visible")
    for text in RULE + "# one", RULE + "# another":
        playing.page.evaluate("(fragment) => (location.hash = fragment)", to_fragment(text))
        playing.page.wait_for_selector("#workshop-accept")
        assert menus.evaluate_all("all => all.map(menu => menu.id)") == ["workshop-texts"]
        playing.page.click("#workshop-accept")
        playing.page.wait_for_selector("#workshop-opponent")


def test_open_takes_only_utf_8(playing):
    page = opened(playing).page
    for encoding, part, shown in ("cp1252", "#workshop-note", "a.py"), ("utf-8", EDITOR, "olé"):
        file = {"name": "a.py", "mimeType": "", "buffer": "# olé".encode(encoding)}
        page.set_input_files("#workshop-open", [file])
        playing.expect(part, shown)
