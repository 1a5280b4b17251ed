"""A fork's edits reach the page."""

from urllib.parse import urlsplit

from stand_ins import seed_for


def test_a_forks_html_rules_and_imports_work_offline(seat, pages, edited_site):
    seat.open(f"{pages.deploy(edited_site)}?seed={seed_for(5, 3, 6)}").wait_offline()
    seat.page.context.new_cdp_session(seat.page).send("Network.clearBrowserCache")
    pages.stop()
    found = seat.reload().page.evaluate("""[window.mine,
      getComputedStyle(document.querySelector("h1")).opacity,
      ...[...document.querySelectorAll("body > img")].map((image) => image.naturalWidth > 0)]""")
    assert found == [1, "0.5", True, True]

    seat.page.select_option("#prompt-variant", label="Lucky Three")
    assert "A 3 is worth 10" in seat.text("#prompt-help")
    table = seat.start(20).play("rrrh")
    assert (table["scores"], table["winner"]) == (["21", "0"], [0])
    assert seat.start(variant="imports").play("r")["current"] == ["12", "0"], seat.text("#notice")
    seat.start(variant="house").play("r")
    assert "pig_core/house_rules.py, line 5" in seat.text("#notice")


def test_saving_a_file_reloads_the_page_and_a_mistake_shows_in_it(seat, fork):
    with fork.serving() as url:
        seat.open(f"{url}?seed={seed_for(5, 'h', 6)}").start(variant="classic").play("rh")
        fork.edit("BUST if 1 in", "BUST iff 1 in")
        seat.expect("body", "pig_core/variants.py, line 17, in classic")
        fork.edit("BUST iff 1 in", "BUST if 6 in")
        seat.expect("#score-0", "5")
        assert seat.wait().play("r")["active"] == [0]  # the 6 now busts
        with seat.page.expect_navigation():
            fork.append("h1 { opacity: 0.5 }", "web/style/base.css")
        opacity = "getComputedStyle(document.querySelector('h1')).opacity"
        assert seat.page.evaluate(opacity) == "0.5"
        fork.edit("<span>Pig</span>", "<span>Hog</span>", "web/index.html")
        seat.expect("h1", "Hog")
        assert seat.page.evaluate("navigator.serviceWorker.getRegistrations()") == []


def test_a_published_build_once_served_on_the_same_port_does_not_linger(
    seat, pages, fork, sample_site
):
    pages.files = {f"/{path}": content for path, content in sample_site.items()}
    url = f"http://127.0.0.1:{pages.server_port}/"
    seat.open(url).wait_offline()
    pages.stop()
    fork.edit('"Quick"', '"Edited"')
    with fork.serving(urlsplit(url).port):
        seat.page.goto(url, wait_until="commit")
        seat.expect("#prompt-variant", "Edited")


def test_an_endless_rule_is_stopped_in_the_page_and_its_game_resumes(new_seat, pages, edited_site):
    seat = new_seat(service_workers="block")
    seat.open(f"{pages.deploy(edited_site)}?seed={seed_for(1, 1)}")
    seat.start(200, "stuck", opponent="perfect").expect("#notice", "in stuck")
    assert (seat.play("r")["dice"], seat.text(".dice")) == ([1], "<b>1")
    seat.page.wait_for_selector(".player-0-panel.active")  # the computer has played on
    assert (seat.reload().asking, seat.text("#variant-title")) == (False, "Stuck")
