"""A teacher collects a class's work in the page, mends it, shows it and keeps it."""

import pytest

from forks import DATA
from layout import CLIPPED
from seat import violations

EDITOR = "#workshop [role=textbox][aria-multiline]"
PUPIL = "@strategy\ndef pupil_{0}(position):\n    return position.turn_total < {0}"


@pytest.fixture(scope="module")
def device():
    return {"permissions": ["clipboard-read", "clipboard-write"]}


def paste(page, text):
    page.evaluate("(text) => navigator.clipboard.writeText(text)", text)
    page.focus("#class-paste")
    page.keyboard.press("ControlOrMeta+v")


def names_once_ranked(page):
    page.wait_for_selector("#workshop-csv[aria-disabled=false]", timeout=90_000)
    return page.locator("#workshop-ranking .to-text").all_inner_texts()


def the_chosen_two(page):
    return [page.inner_text(f"#workshop-{menu} option:checked") for menu in ("first", "second")]


def test_a_class_is_pasted_mended_projected_printed_and_kept(seat, url):
    page = seat.open(f"{url}?variant=wild#workshop").page
    page.click("#workshop-class")
    paste(page, (DATA / "class-sheet.txt").read_text("utf-8").replace("Pupil E", "<i>E</i>"))
    page.select_option("#workshop-second", label="Pupil C")
    page.fill("#class-paste", PUPIL.format("last"))  # as a phone's keyboard pastes
    files = [
        {"name": f"{n}.py", "mimeType": "", "buffer": PUPIL.format(n).encode("utf-8-sig")}
        for n in range(1, 23)
    ]
    page.set_input_files("#class-open", files)
    seat.expect("#workshop-ranking", "22")
    names = names_once_ranked(page)
    assert (len(names), "<i>E</i>" in names, page.input_value("#class-paste")) == (30, True, "")
    assert the_chosen_two(page) == ["Pupil A", "Pupil C"]
    page.click("#workshop-meet")
    seat.expect("#workshop-meeting", "%")

    page.click("#workshop-ranking [data-line]")
    seat.expect(".cm-mistake", "< last")
    for key in *["Backspace"] * 4, "7":
        page.keyboard.press(key, delay=40)
    seat.expect("#class-result", "%")
    assert violations(seat) == []
    page.click("#class-original")
    seat.expect(".cm-mistake", "< last")
    page.click("#workshop-ranking .remove")
    assert len(names_once_ranked(page)) == 29
    page.keyboard.press("Enter")  # on Undo
    names = names_once_ranked(page)

    page.click("#workshop-project")
    rows = [row.bounding_box() for row in page.locator("#workshop-ranking tr:visible").all()]
    assert [25 < row["height"] <= 720 - row["y"] for row in rows] == [True] * 30
    page.click("#workshop-project")
    page.emulate_media(media="print")
    assert "  3      return position.turn_total < 22" in page.inner_text("#workshop")
    assert page.inner_text("#workshop").count("<i>E</i>") == 2
    page.emulate_media(media="screen")
    page.set_viewport_size({"width": 320, "height": 568})
    assert page.evaluate(CLIPPED, "#workshop-findings") == []

    with page.expect_download() as download:
        page.click("#workshop-download")
    page.click("#class-done")
    page.click("#class-clear")
    page.click("#confirm .primary")
    page.wait_for_selector("#workshop-ranking", state="hidden")
    file = {"name": download.value.suggested_filename, "mimeType": ""}
    page.set_input_files("#class-open", [file | {"buffer": download.value.path().read_bytes()}])
    assert names_once_ranked(page) == names
    seat.reload().expect("#workshop-ranking", "pupil_last")
    page.click("#workshop-new")
    assert (page.is_visible(EDITOR), page.is_visible("#class-paste")) == (True, False)
