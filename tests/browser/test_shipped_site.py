"""The site as it ships. Publishing does not run these, so a fork is free to differ."""

from pig_core import VARIANTS, init


def test_the_site_asks_for_nothing_but_its_own_files(seat, pages, real_site):
    requests = []
    seat.page.context.on("request", lambda request: requests.append(request.url))
    url = pages.deploy(real_site, "any/sub-path")
    seat.open(url).wait_offline().start().play("rh")
    assert [request for request in requests if not request.startswith((url, "blob:"))] == []
    assert {path for path, _ in pages.sent} <= set(pages.files)


def test_pins_that_each_old_rule_set_is_played_to_a_win_in_the_browser(seat, pages, real_site):
    seat.open(pages.deploy(real_site) + "?seed=2")
    for name in VARIANTS:
        game = seat.start(variant=name).play_out(init(name), hold_at=20)
        assert seat.text(f"#name-{game.winner}") == "Winner!"


def test_pins_the_size_of_a_first_visit_with_the_old_rule_sets(seat, pages, real_site):
    seat.open(pages.deploy(real_site)).wait_offline()
    paths, sizes = zip(*pages.sent, strict=True)
    assert sum(sizes[: paths.index("/pig/sw.js")]) <= 5.4e6
    assert sum(sizes) <= 5.8e6
