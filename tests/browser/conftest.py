from contextlib import ExitStack

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.chromium import launch
from tests.browser.venue import Venue
from tests.browser.visitor import PATIENCE_MS
from tests.site.site_venue import SiteVenue

HOSTS = {"server": Venue, "site": SiteVenue}

expect.set_options(timeout=PATIENCE_MS)


def pytest_generate_tests(metafunc):
    if metafunc.definition.get_closest_marker("shared"):
        metafunc.parametrize("venue", HOSTS, indirect=True)


@pytest.fixture(scope="module")
def chromium():
    """Not for the session: while Playwright is open, no other test could run an event loop."""
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture
def venue(request, chromium, tmp_path):
    """Fails the test if any page logged an error, which a breach of its security policy does."""
    with ExitStack() as cleanup:
        host = HOSTS[getattr(request, "param", "server")]
        venue = host(chromium, tmp_path / "data", cleanup)
        yield venue
        assert [error for visitor in venue.visitors for error in visitor.errors] == []
