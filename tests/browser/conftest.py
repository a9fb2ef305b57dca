from contextlib import ExitStack

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.chromium import launch
from tests.browser.venue import Venue
from tests.browser.visitor import PATIENCE_MS

expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="module")
def chromium():
    """Not for the session: while Playwright is open, no other test could run an event loop."""
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture
def venue(chromium, tmp_path):
    """Fails the test if any page logged an error, which a breach of its security policy does."""
    with ExitStack() as cleanup:
        venue = Venue(chromium, tmp_path / "data", cleanup)
        yield venue
        assert [error for visitor in venue.visitors for error in visitor.errors] == []
