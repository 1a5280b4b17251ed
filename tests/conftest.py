import pytest
from hypothesis import HealthCheck, settings

import forks
from devtools.pages import Pages
from forks import Fork
from pig_game.build.site import build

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


@pytest.fixture
def sample_rules():
    with forks.sample_rules():
        yield


@pytest.fixture
def fork(tmp_path):
    return Fork(tmp_path / "fork")


@pytest.fixture(scope="session")
def real_site():
    return build()


@pytest.fixture(scope="session")
def sample_site(tmp_path_factory):
    return Fork(tmp_path_factory.mktemp("sample") / "fork").build()


@pytest.fixture(scope="session")
def playwright():
    from playwright.sync_api import sync_playwright  # tests/unit runs without it

    with sync_playwright() as playwright:
        yield playwright


@pytest.fixture(scope="session")
def browser(playwright):
    from devtools.chromium import launch_options

    return playwright.chromium.launch(**launch_options(playwright))


@pytest.fixture
def pages():
    with Pages() as pages:
        yield pages


@pytest.fixture
def url(pages, sample_site):
    return pages.deploy(sample_site)


@pytest.fixture
def new_seat(browser):
    """Opens a browser profile of its own, or another tab beside a seat."""
    contexts, seats = [], []

    def new_seat(beside=None, **options):
        if not beside:
            contexts.append(browser.new_context(**options))
        page = (beside.page.context if beside else contexts[-1]).new_page()
        seats.append(Seat(page))
        return seats[-1]

    yield new_seat
    for context in contexts:
        context.close()
    assert [error for seat in seats for error in seat.errors] == []


@pytest.fixture
def seat(new_seat):
    return new_seat()
