import threading

import pytest

from forks import Fork
from pig_core import VARIANTS, init
from pig_core.lookahead import has_target
from seat import Seat
from stand_ins import seed_for

UPDATE = """async () => {
  const registration = await navigator.serviceWorker.getRegistration();
  await registration.update();
  while (registration.installing || registration.waiting
      || registration.active.state !== "activated")
    await new Promise((resolve) => setTimeout(resolve, 50));
}"""


@pytest.fixture(scope="module")
def next_site(tmp_path_factory):
    fork = Fork(tmp_path_factory.mktemp("next") / "fork")
    fork.append('@variant("Added")\ndef added(roll):\n    import csv\n    return add(50)')
    return fork.build()


def is_next(seat):
    return "Added" in seat.text("#prompt-variant")


def test_one_visit_is_enough_for_every_rule_set(
    playwright, launch_options, pages, real_site, tmp_path
):
    def restart():
        return playwright.chromium.launch_persistent_context(tmp_path, **launch_options)

    url = pages.deploy(real_site)
    with restart() as browser:
        seat = Seat(browser.new_page()).open(url).wait_offline()
        assert seat.text("footer") == "Ready to play offline"
        devtools = browser.new_cdp_session(seat.page)
        assert devtools.send("Page.getInstallabilityErrors")["installabilityErrors"] == []
        devtools.send("Network.clearBrowserCache")
    pages.stop()
    with restart() as browser:
        seat = Seat(browser.new_page())
        for address in "index.html?x=1#y", "", "?seed=1":
            seat.open(url + address).wait_offline()
        for name in VARIANTS:
            game = init(name, 20 if has_target(VARIANTS[name]) else None)
            seat.start(20, name).play_out(game, most=10)
        seat.start().page.click(".btn-coach")
        seat.expect("#coach", "to win")
        assert seat.page.evaluate("caches.open('pig:/pig/:solved').then(c => c.keys())") == []
        assert seat.page.goto(f"{url}licenses.txt").ok
        assert seat.errors == []


def test_a_deploy_arrives_by_the_next_visit_without_disturbing_the_game(
    seat, url, pages, next_site
):
    seat.open(f"{url}?seed={seed_for(5, 4)}").wait_offline().start().play("r")
    pages.deploy(next_site)
    pages.sent.clear()
    seat.reload().page.evaluate("window.samePage = true")
    seat.expect("#notice", "A new version is ready")
    table = seat.play("r")
    assert table["current"] == ["9", "0"]
    assert seat.page.evaluate("window.samePage")
    assert not is_next(seat)
    assert not [path for path, _ in pages.sent if "/runtime-" in path]
    pages.stop()
    assert seat.reload().table == table
    assert seat.start(variant="added").play("r")["current"] == ["50", "0"]


@pytest.mark.parametrize("fault", ["dropped", "stale page"])
def test_an_interrupted_update_leaves_the_old_version(
    seat, url, pages, sample_site, next_site, fault
):
    seat.open(url).wait_offline()
    if fault == "dropped":
        pages.deploy(next_site)
        pages.gate = lambda path: not path.endswith("app.zip.xz")
    else:
        pages.deploy(next_site | {"index.html": sample_site["index.html"]})
    seat.page.evaluate(UPDATE)
    assert seat.reload().wait_offline().start().play("r")["dice"]
    assert not is_next(seat)
    seat.page.evaluate(UPDATE)
    pages.deploy(next_site)
    pages.gate = lambda path: True
    seat.page.evaluate(UPDATE)
    assert is_next(seat.reload())


def test_two_forks_on_one_origin_keep_to_themselves(seat, url, pages, sample_site, next_site):
    other = pages.deploy(sample_site, "pig-2")
    seat.open(url).wait_offline().start(41)
    assert seat.open(other).wait_offline().asking
    seat.start(42)
    pages.deploy(next_site, "pig-2")
    seat.page.evaluate(UPDATE)
    pages.stop()
    assert (seat.open(url).table["target"], is_next(seat)) == ("41", False)
    assert (seat.open(other).table["target"], is_next(seat)) == ("42", True)


def test_only_two_versions_are_kept(seat, url, pages, fork, next_site):
    seat.open(url).wait_offline()
    fork.append("LATER = 1")
    for site in next_site, fork.build():
        pages.deploy(site)
        seat.page.evaluate(UPDATE)
    kept = "caches.open('pig:/pig/:site').then(c => c.keys()).then(keys => keys.map(k => k.url))"
    assert len([key for key in seat.page.evaluate(kept) if key.endswith("app.zip")]) == 2


def test_a_cache_emptied_by_a_neighbour_is_filled_again(seat, url, pages):
    seat.open(url).wait_offline()
    seat.page.evaluate("caches.keys().then(names => Promise.all(names.map(n => caches.delete(n))))")
    seat.reload().wait_offline()
    seat.page.context.new_cdp_session(seat.page).send("Network.clearBrowserCache")
    pages.stop()
    assert seat.reload().start().play("r")["dice"]


def test_without_room_for_the_site_it_plays_and_does_not_claim_to_be_ready(new_seat, url):
    seat = new_seat()
    quota = {"origin": url.removesuffix("/pig/"), "quotaSize": 1_000_000}
    seat.page.context.new_cdp_session(seat.page).send("Storage.overrideQuotaForOrigin", quota)
    assert seat.open(url).start().play("r")["dice"]
    seat.expect("footer", "Not kept for offline play: storage is full")
    assert seat.page.get_attribute("html", "data-offline") is None


def test_an_open_tab_learns_of_a_deploy_and_switches_with_its_game(seat, url, pages, next_site):
    table = seat.open(url).wait_offline().start().play("rr")
    assert not seat.page.is_visible("#notice")
    pages.deploy(next_site)
    seat.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    with seat.page.expect_navigation():
        seat.page.click("#notice >> text=Switch")
    assert (seat.wait().table, is_next(seat)) == (table, True)


@pytest.mark.parametrize("workers", ["allow", "block"])
def test_a_link_to_a_rule_set_just_published_works_at_once(
    new_seat, url, pages, next_site, workers
):
    seat = new_seat(service_workers=workers).open(f"{url}?variant=added")
    assert "no such rule set" in seat.text("#notice")
    if workers == "allow":
        seat.wait_offline()
    pages.deploy(next_site)
    seat.page.goto("about:blank")
    seat.page.goto(f"{url}?variant=added", wait_until="commit")
    seat.expect("#prompt-variant", "Added")
    assert seat.wait().start().play("r")["current"] == ["50", "0"]
    assert "Ignored" not in seat.text("#notice")


@pytest.mark.parametrize("has_played", [False, True])
def test_the_link_wins_however_late_its_version_comes(seat, url, pages, next_site, has_played):
    seat.open(url).wait_offline().page.goto("about:blank")
    go = threading.Event()
    pages.deploy(next_site)
    pages.gate = lambda path: go.wait(60)
    seat.open(f"{url}?variant=added&target=70").expect("#prompt-notices", "no such rule set")
    if has_played:
        seat.start(70).play("r")
    with seat.page.expect_navigation():
        go.set()
        if has_played:
            seat.page.click("#notice >> text=Switch")
    assert (seat.wait().asking, seat.page.input_value("#prompt-variant")) == (True, "added")
    seat.page.click("#prompt-ok")
    assert (seat.play("r")["current"], seat.table["target"]) == (["50", "0"], "70")


def test_a_host_that_redirects_the_index_and_knows_few_types(seat, url, pages):
    pages.redirects_index, pages.compresses = True, False
    pages.types = dict.fromkeys([".mjs", ".wasm", ".xz", ".json"], "text/plain")
    seat.open(url).wait_offline()
    assert seat.reload().asking
    pages.stop()
    assert seat.reload().start().play("r")["dice"]


@pytest.mark.parametrize(("browser_name", "asks"), [("Chrome/156", True), ("Firefox/153", False)])
def test_lasting_storage_is_asked_for_where_that_shows_no_prompt(new_seat, url, browser_name, asks):
    seat = new_seat(user_agent=f"Mozilla/5.0 {browser_name}")
    seat.page.add_init_script("navigator.storage.persist = async () => (window.asked = true)")
    assert seat.open(url).wait_offline().page.evaluate("Boolean(window.asked)") == asks


def test_a_bad_link_does_not_wait_long_for_a_network_that_hangs(seat, url, pages):
    seat.open(url).wait_offline()
    pages.latency = 60
    seat.page.set_default_timeout(20_000)  # which is less than a new version is waited for
    assert "no such rule set" in seat.open(f"{url}?variant=nope").text("#notice")


@pytest.mark.parametrize("when", ["back in the tab", "back online", "a while later"])
def test_a_cut_install_is_tried_again(seat, url, pages, when):
    pages.gate = lambda path: not path.endswith("licenses.txt")
    seat.page.clock.install(time=0)
    seat.open(url).expect("footer", "Not kept for offline play")
    seat.page.clock.pause_at(seat.page.evaluate("Date.now() / 1000") + 5)
    pages.gate = lambda path: True
    if when == "back in the tab":
        seat.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    elif when == "back online":
        seat.page.context.set_offline(True)
        seat.page.context.set_offline(False)
    else:  # as when the wifi stayed on, and what was behind it failed
        seat.page.clock.run_for(60_000)
    assert seat.wait_offline().text("footer") == "Ready to play offline"


def test_the_prompt_offers_to_switch_and_keeps_what_was_typed(seat, url, pages, next_site):
    seat.open(url).wait_offline().page.fill("#prompt-target", "77")
    pages.deploy(next_site)
    seat.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    with seat.page.expect_navigation():
        seat.page.click("#prompt >> text=Switch")
    assert (is_next(seat.wait()), seat.page.input_value("#prompt-target")) == (True, "77")
