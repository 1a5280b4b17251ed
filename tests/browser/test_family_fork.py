"""The fork in docs/fork.md works, with its own rules, name, icon, colours and language."""

import base64
import json
import re
import textwrap

import pytest

from forks import Fork, code_blocks
from stand_ins import seed_for
from translation import foreign, translate

ICON = """<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9">
<path fill="#0f0" d="M0 0h9v9H0z"/></svg>"""

_PIXELS = """async (png) => {
  const image = await createImageBitmap(await (await fetch(`data:image/png;base64,${png}`)).blob());
  const canvas = new OffscreenCanvas(image.width, image.height).getContext("2d");
  canvas.drawImage(image, 0, 0);
  return [1, image.width / 2].map((at) => [...canvas.getImageData(at, at, 1, 1).data]);
}"""
# Every colour in use that is more red than anything else, apart from the computers' snouts.
_REDS = """() => {
  const canvas = new OffscreenCanvas(1, 1).getContext("2d", {willReadFrequently: true}), reds = [];
  for (const element of document.querySelectorAll(":not(#face *)"))
    for (const part of [null, "::before", "::after"]) {
      const style = getComputedStyle(element, part);
      for (const name of ["color", "background", "border", "boxShadow", "fill", "stroke"])
        for (const colour of style[name].match(/(rgba?|color|oklab)\\([^)]*\\)/g) ?? []) {
          canvas.clearRect(0, 0, 1, 1);
          canvas.fillStyle = colour;
          canvas.fillRect(0, 0, 1, 1);
          const [red, green, blue] = canvas.getImageData(0, 0, 1, 1).data;
          if (red > Math.max(green, blue) + 75) reds.push(`${element.className} ${name}`);
        }
    }
  return reds;
}"""


@pytest.fixture(scope="module")
def family(tmp_path_factory):
    fork = Fork(tmp_path_factory.mktemp("family") / "fork")
    fork.edit('== "emscripten"', '== "nowhere"')  # Fragile is meant to fail in the page
    fork.edit("+ game.turn_total, game.", "+ game.turn_total + 1, game.", "pig_core/game.py")
    translate(fork)
    (rules,) = [block for block in code_blocks("docs/fork.md") if "def family" in block]
    fork.append(textwrap.dedent(rules))
    (fork.folder / "web/art/icon.svg").write_text(ICON)
    fork.edit("--red: #eb4d4d", "--red: #2f7fd0", "web/style/colours.css")
    fork.edit("--page: #fbeee6", "--page: #e0f0ff", "web/style/colours.css")
    page = fork.folder / "web/index.html"
    buttons = r'<button class="btn-(workshop|coach|sound|share)".*?</button>'
    page.write_text(re.sub(buttons, "", page.read_text("utf-8")), "utf-8")
    fork.edit("<span>Pig</span>", "<span>Frog &amp; Co</span>", "web/index.html")
    return fork


@pytest.fixture(scope="module")
def family_site(family):
    return family.build()


def test_it_passes_the_deploy_gate_even_with_an_edited_engine(family, family_site):
    done = family.python("-m", "pytest", "tests/any_rules")
    assert done.returncode == 0, done.stdout


def test_nothing_is_left_of_our_name_face_or_workshop(new_seat, pages, family_site):
    manifest = json.loads(family_site["manifest.webmanifest"])
    assert (manifest["name"], manifest["theme_color"]) == ("Frog & Co", "#e0f0ff")
    assert [path for path in family_site if re.match("workshop|editor", path)] == []
    seat = new_seat(service_workers="block")
    seat.open(f"{pages.deploy(family_site)}?seed={seed_for(5, 1)}")
    assert "Frog & Co" in seat.page.title()
    for icon in manifest["icons"]:
        png = base64.b64encode(family_site[icon["src"]]).decode()
        assert seat.page.evaluate(_PIXELS, png) == [[0xE0, 0xF0, 0xFF, 255], [0, 255, 0, 255]]
    assert seat.page.locator("#prompt-variant option").all_text_contents() == [
        "Family Pig",
        foreign("Classic"),
    ]
    seat.start()
    for scheme in "light", "dark":
        seat.page.emulate_media(color_scheme=scheme)
        assert seat.page.evaluate(_REDS) == ["current boxShadow"]  # it glows with danger
    assert seat.play("rr")["dice"] == [1]
    seat.finish_animations()
    assert any(red.startswith("dice") for red in seat.page.evaluate(_REDS))  # a bust is no prize


def test_the_familys_game_is_played_through_a_reload(new_seat, pages, family_site):
    seat = new_seat(service_workers="block")
    seat.open(f"{pages.deploy(family_site)}?seed={seed_for(6, 5, 4, 'h', 6, 5, 4)}").start(15)
    assert seat.play("rrh")["current"] == ["11", "0"]  # the first bank must be 15
    assert seat.play("rh")["scores"] == ["15", "0"]
    assert 15 in seat.reload().numbers("#last-turn")
    assert seat.play("rrr")["current"] == ["0", "15"]
    assert (seat.numbers("#stake"), seat.play("h")["scores"]) == ({15}, ["0", "15"])
    assert seat.text("#status mark") == "Bump!"
    assert (seat.play("h")["winner"], seat.text("#notice")) == ([1], "")
