"""The site as it ships. Publishing does not run these, so a fork is free to differ."""

import re

from pig_core import VARIANTS, init
from pig_core.lookahead import has_target


def test_pins_that_a_first_visit_is_small_and_asks_only_for_its_own_files(seat, pages, real_site):
    requests = []
    seat.page.context.on("request", lambda request: requests.append(request.url))
    url = pages.deploy(real_site, "any/sub-path")
    seat.open(url).wait_offline().start().play("rh")
    assert [request for request in requests if not request.startswith((url, "blob:"))] == []
    assert {path for path, _ in pages.sent} <= set(pages.files)
    before_first_roll, in_all = pages.bytes_sent()
    assert before_first_roll <= 3.87e6
    assert in_all <= 5.8e6


def test_pins_that_each_old_rule_set_is_played_to_a_win_in_the_browser(seat, pages, real_site):
    seat.open(pages.deploy(real_site) + "?seed=2")
    for name in VARIANTS:
        start = init(name, 40 if has_target(VARIANTS[name]) else None)
        game = seat.start(40, name).play_out(start, hold_at=20)
        assert seat.text(f"#name-{game.winner}") == "Winner!"


def test_pins_the_menu_and_that_last_word_and_skunk_need_no_worker(seat, pages, real_site):
    seat.open(pages.deploy(real_site))
    groups = seat.page.eval_on_selector_all(
        "#prompt-variant optgroup", "all => all.map(g => [...g.children].map(o => o.value))"
    )
    assert groups[0] == ["quick", "classic", "two_sixes", "moving_target", "two_dice"]
    assert {"last_word", "skunk"} < set(groups[1])
    seat.start(variant="last_word", opponent="perfect").expect("#level-1", "perfect")
    seat.start(variant="skunk", opponent="perfect").page.click(".btn-coach")
    seat.expect("#coach", "41.4%")
    assert seat.page.workers == []


def test_pins_the_size_from_a_host_that_compresses_nothing(seat, pages, real_site):
    pages.compresses = False
    seat.open(pages.deploy(real_site)).wait_offline()
    assert pages.bytes_sent()[0] <= 5.3e6


def test_pyodide_has_its_guards_for_ios(real_site):
    scripts = [file for path, file in real_site.items() if re.search(r"/pyodide.*\.js$", path)]
    assert [b"iPhone" in script for script in scripts] == [True, True]
