"""The fixtures that several folders of tests share: forks, built sites, servers and browsers."""

import os

import pytest
from hypothesis import HealthCheck, settings

import forks
from devtools.pages import Pages
from forks import Fork
from pig_game.build.site import build

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # as the tests run side by side
pytest.register_assert_rewrite("seat")

from seat import Seat  # noqa: E402

settings.register_profile(
    "pig",
    derandomize=True,
    max_examples=60,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("pig")


# Chromium spends more time on optimising Python's WebAssembly, and on drawing an address bar that
# nobody sees, than most tests take.
FRUGAL = [
    "--js-flags=--liftoff-only",
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,InitialWebUI,PaintHolding",
]
# Chrome has one on Windows and macOS, and not on Linux. A test that wants one adds its own.
NO_SHARE_SHEET = "delete Navigator.prototype.share"


@pytest.fixture
def sample_rules():
    with forks.sample_rules():
        yield


@pytest.fixture
def fork(tmp_path):
    """Gives a copy of the project, with the sample rules."""
    return Fork(tmp_path / "fork")


@pytest.fixture(scope="session")
def real_site():
    """Builds the site as it would be published."""
    return build()


@pytest.fixture(scope="session")
def sample_site(tmp_path_factory):
    """Builds the site with the rules in tests/data."""
    return Fork(tmp_path_factory.mktemp("sample") / "fork").build()


@pytest.fixture(scope="session")
def playwright():
    from playwright.sync_api import sync_playwright  # tests/unit runs without it

    with sync_playwright() as playwright:
        yield playwright


@pytest.fixture(scope="session")
def launch_options(playwright):
    from devtools import chromium

    options = chromium.launch_options(playwright)
    return options | {"args": options["args"] + FRUGAL}


@pytest.fixture(scope="session")
def browser(playwright, launch_options):
    return playwright.chromium.launch(**launch_options)


@pytest.fixture
def pages():
    """Gives the test a server of its own, which it may slow down, break or stop."""
    with Pages() as pages:
        yield pages


@pytest.fixture(scope="session")
def shared_url(sample_site):
    with Pages() as pages:
        yield pages.deploy(sample_site)


@pytest.fixture
def url(request, sample_site):
    """Gives the address of the sample site, on the test's own server if it asks for `pages`."""
    if "pages" in request.fixturenames:
        return request.getfixturevalue("pages").deploy(sample_site)
    return request.getfixturevalue("shared_url")


@pytest.fixture
def new_seat(browser):
    """Opens a browser profile of its own, or another tab beside a seat."""
    contexts, seats = [], []

    def new_seat(beside=None, **options):
        if not beside:
            contexts.append(browser.new_context(**options))
            contexts[-1].add_init_script(NO_SHARE_SHEET)
        page = (beside.page.context if beside else contexts[-1]).new_page()
        seats.append(Seat(page))
        return seats[-1]

    yield new_seat
    for context in contexts:
        context.close()
    assert [error for seat in seats for error in seat.errors] == []


@pytest.fixture(scope="session")
def used_profile(browser, shared_url):
    """Gives a browser profile that has the site stored, with one idle tab for tidying up."""
    profile = browser.new_context(permissions=["clipboard-read", "clipboard-write"])
    profile.add_init_script(NO_SHARE_SHEET)
    Seat(profile.new_page()).open(shared_url).wait_offline().page.goto(f"{shared_url}licenses.txt")
    return profile


@pytest.fixture
def seat(request):
    """Gives a new tab. For a test with a server of its own, it is a first visit.

    Any other test gets a profile that has the site stored and nothing else, as that starts in half
    the time. To change the whole profile, as `page.clock` does, use `new_seat`.
    """
    if {"pages", "fork"} & set(request.fixturenames):
        yield request.getfixturevalue("new_seat")()
        return
    profile = request.getfixturevalue("used_profile")
    yield (seat := Seat(profile.new_page()))
    idle_tab, *others = profile.pages
    for tab in others:
        tab.close()
    idle_tab.evaluate("localStorage.clear(), caches.delete('pig:/pig/:solved')")
    assert seat.errors == []
