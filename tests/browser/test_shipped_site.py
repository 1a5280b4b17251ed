"""The original site is small, has its menu, and needs no solving for its own rule sets."""

import re

import pytest


@pytest.mark.upstream
def test_a_first_visit_is_small(seat, pages, real_site):
    seat.open(pages.deploy(real_site)).wait_offline()
    before_first_roll, in_all = pages.bytes_sent()
    assert before_first_roll <= 3.87e6
    assert in_all <= 5.8e6
    paths = [path for path, _ in pages.sent]
    needed = set(paths[: paths.index("/pig/sw.js")])
    assert sum(len(pages.files[path]) for path in needed) <= 5.3e6  # if a host compresses nothing


@pytest.mark.upstream
def test_the_menu_and_that_last_word_and_skunk_need_no_worker(seat, pages, real_site):
    seat.open(pages.deploy(real_site))
    groups = seat.page.eval_on_selector_all(
        "#prompt-variant optgroup", "all => all.map(g => [...g.children].map(o => o.value))"
    )
    assert groups[0] == ["quick", "classic", "two_sixes", "moving_target", "two_dice"]
    assert groups[-2:] == [["hog", "stop_or_go"], ["last_word", "skunk"]]
    seat.start(variant="last_word", opponent="perfect").expect("#level-1", "perfect")
    seat.start(variant="skunk", opponent="perfect").page.click(".btn-coach")
    seat.expect("#coach", "41.4%")
    assert seat.page.workers == []


def test_pyodide_has_its_guards_for_ios(real_site):
    scripts = [file for path, file in real_site.items() if re.search(r"/pyodide.*\.js$", path)]
    assert [b"iPhone" in script for script in scripts] == [True, True]
