"""One visit stores the site for offline play, and a new version arrives without harm."""

import re
import threading

import pytest

from seat import Seat
from stand_ins import seed_for

UPDATE = """async () => {
  const registration = await navigator.serviceWorker.getRegistration();
  await registration.update();
  while (registration.installing || registration.waiting
      || registration.active.state !== "activated")
    await new Promise((resolve) => setTimeout(resolve, 50));
}"""
BACK_IN_THE_TAB = "document.dispatchEvent(new Event('visibilitychange'))"


def is_next(seat):
    """Return whether the page is the edited site, which these tests deploy as the next version."""
    return "Added" in seat.text("#prompt-variant")


def test_one_visit_is_enough_even_after_a_restart(playwright, launch_options, url, pages, tmp_path):
    def restart():
        return playwright.chromium.launch_persistent_context(tmp_path, **launch_options)

    with restart() as browser:
        requests = []
        browser.on("request", lambda request: requests.append(request.url))
        seat = Seat(browser.new_page()).open(url).wait_offline()
        assert seat.text("footer") == seat.sentence("offline-ready")
        devtools = browser.new_cdp_session(seat.page)
        assert devtools.send("Page.getInstallabilityErrors")["installabilityErrors"] == []
        devtools.send("Network.clearBrowserCache")
    assert [request for request in requests if not request.startswith((url, "blob:"))] == []
    paths = [path for path, _ in pages.sent]
    assert set(paths) <= set(pages.files)
    before_the_first_roll = " ".join(paths[: paths.index("/pig/sw.js")])
    assert re.findall("solutions|workshop|editor", before_the_first_roll) == []
    pages.stop()
    with restart() as browser:
        seat = Seat(browser.new_page()).open(f"{url}index.html?x=1#y").wait_offline()
        seat.start().page.click(".btn-coach")
        seat.expect("#coach-roll", "%")
        assert (seat.play("r")["dice"] != [], seat.page.workers) == (True, [])
        assert seat.page.goto(f"{url}licenses.txt").ok
        assert seat.errors == []


def test_a_deploy_arrives_by_the_next_visit_without_disturbing_the_game(
    seat, url, pages, edited_site
):
    seat.open(f"{url}?seed={seed_for(5, 4)}").wait_offline().start().play("r")
    pages.deploy(edited_site)
    pages.sent.clear()
    seat.reload().page.evaluate("window.samePage = true")
    seat.page.wait_for_selector("#notice")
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
    seat, url, pages, sample_site, edited_site, fault
):
    seat.open(url).wait_offline()
    if fault == "dropped":
        pages.deploy(edited_site)
        pages.gate = lambda path: not path.endswith("app.zip.xz")
    else:
        pages.deploy(edited_site | {"index.html": sample_site["index.html"]})
    seat.page.evaluate(UPDATE)
    assert seat.reload().wait_offline().start().play("r")["dice"]
    assert not is_next(seat)
    seat.page.evaluate(UPDATE)
    pages.deploy(edited_site)
    pages.gate = lambda path: True
    seat.page.evaluate(UPDATE)
    seat.page.reload()
    assert is_next(seat)


def test_two_forks_on_one_origin_keep_to_themselves(seat, url, pages, sample_site, edited_site):
    other = pages.deploy(sample_site, "pig-2")
    seat.open(url).wait_offline().start(41)
    assert seat.open(other).wait_offline().asking
    seat.start(42)
    pages.deploy(edited_site, "pig-2")
    seat.page.evaluate(UPDATE)
    pages.stop()
    assert (seat.open(url).table["target"], is_next(seat)) == ("41", False)
    assert (seat.open(other).table["target"], is_next(seat)) == ("42", True)


def test_an_emptied_cache_is_filled_again_even_from_an_awkward_host(seat, url, pages):
    pages.redirects_index, pages.compresses = True, False
    pages.types = dict.fromkeys([".mjs", ".wasm", ".xz", ".json"], "text/plain")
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
    seat.expect("footer", seat.sentence("offline-not-stored"))
    assert seat.page.get_attribute("html", "data-offline") is None


def test_an_open_tab_switches_version_with_its_answer_or_its_game_and_two_are_kept(
    seat, url, pages, sample_site, edited_site, real_site
):
    seat.open(url).wait_offline().page.fill("#prompt-target", "77")
    pages.deploy(edited_site)
    seat.page.evaluate(BACK_IN_THE_TAB)
    with seat.page.expect_navigation():
        seat.page.click("#prompt-notices button")
    assert (is_next(seat.wait()), seat.page.input_value("#prompt-target")) == (True, "77")

    table = seat.wait_offline().start().play("rr")
    assert not seat.page.is_visible("#notice")
    pages.deploy(sample_site)
    seat.page.evaluate(BACK_IN_THE_TAB)
    with seat.page.expect_navigation():
        seat.take_offer()
    assert (seat.wait().table, is_next(seat)) == (table, False)

    seat.wait_offline().page.evaluate(UPDATE)
    pages.deploy(real_site)
    seat.page.evaluate(UPDATE)
    kept = "caches.open('pig:/pig/:site').then(c => c.keys()).then(keys => keys.map(k => k.url))"
    assert len([key for key in seat.page.evaluate(kept) if key.endswith("app.zip")]) == 2


@pytest.mark.parametrize("workers", ["allow", "block"])
def test_a_link_to_a_rule_set_just_published_works_at_once(
    new_seat, url, pages, edited_site, workers
):
    seat = new_seat(service_workers=workers)
    seat.page.goto(url)  # which puts the old page in the HTTP cache
    if workers == "allow":
        seat.wait_offline()
    pages.deploy(edited_site)
    seat.page.goto("about:blank")
    seat.page.goto(f"{url}?variant=added", wait_until="commit")
    seat.expect("#prompt-variant", "Added")
    assert seat.wait().start().play("r")["current"] == ["50", "0"]
    assert "added" not in seat.text("#notice")


def test_a_link_does_not_wait_long_for_its_version_and_wins_when_that_comes(
    seat, url, pages, edited_site
):
    seat.open(url).wait_offline().page.goto("about:blank")
    go = threading.Event()
    pages.deploy(edited_site)
    pages.gate = lambda path: go.wait(60)
    seat.page.set_default_timeout(25_000)  # which is less than an arriving version is waited for
    seat.open(f"{url}?variant=added&target=70").expect("#prompt-notices", "added")
    seat.start(70).play("r")
    with seat.page.expect_navigation():
        go.set()
        seat.take_offer()
    assert (seat.wait().asking, seat.page.input_value("#prompt-variant")) == (True, "added")
    seat.page.click("#prompt-ok")
    assert (seat.play("r")["current"], seat.table["target"]) == (["50", "0"], "70")


@pytest.mark.parametrize(("browser_name", "asks"), [("Chrome/156", True), ("Firefox/153", False)])
def test_lasting_storage_is_asked_for_where_that_shows_no_prompt(seat, url, browser_name, asks):
    agent = {"value": f"Mozilla/5.0 {browser_name}"}
    seat.page.add_init_script(f"Object.defineProperty(navigator, 'userAgent', {agent})")
    seat.page.add_init_script("navigator.storage.persist = async () => (window.asked = true)")
    assert seat.open(url).wait_offline().page.evaluate("Boolean(window.asked)") == asks


def test_a_cut_install_is_tried_again_back_in_the_tab_back_online_and_later(seat, url, pages):
    def expect_a_failed_try():
        seat.expect("footer", seat.sentence("offline-not-stored"))
        seat.page.evaluate("document.querySelector('footer').textContent = ''")

    pages.gate = lambda path: not path.endswith("licenses.txt")
    seat.page.clock.install(time=0)
    seat.open(url)
    expect_a_failed_try()
    seat.page.clock.pause_at(seat.page.evaluate("Date.now() / 1000") + 5)
    seat.page.evaluate(BACK_IN_THE_TAB)
    expect_a_failed_try()
    seat.page.context.set_offline(True)
    seat.page.context.set_offline(False)
    expect_a_failed_try()
    pages.gate = lambda path: True  # as when the wifi stayed on, and what was behind it failed
    seat.page.clock.run_for(240_000)
    assert seat.wait_offline().text("footer") == seat.sentence("offline-ready")
