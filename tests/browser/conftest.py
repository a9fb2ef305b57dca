from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.chromium import PHONE, launch
from tests.browser.visitor import CODE, PATIENCE_MS, Visitor
from tests.web.server import Server
from tests.web.stacked import store_table, token_of

expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="module")
def chromium():
    """Not for the session: while Playwright is open, no other test could run an event loop."""
    with sync_playwright() as playwright:
        yield launch(playwright)


class Venue:
    """One server, and the browsers that visit it."""

    def __init__(self, chromium, folder, cleanup):
        self.folder = folder
        self.visitors = []
        self._chromium = chromium
        self._cleanup = cleanup

    def store(self, game, seats, code=CODE, **settings):
        with ThreadPoolExecutor() as thread:  # this thread's event loop is Playwright's
            thread.submit(store_table, self.folder, code, game, seats, **settings).result()

    def serve(self, *options):
        self.server = self._cleanup.enter_context(Server(self.folder, *options))

    def visitor(self, name=None, path=f"/t/{CODE}", size=PHONE, hurried=True):
        """A browser of its own. With a name, it holds that person's stored seats."""
        motion = "reduce" if hurried else "no-preference"
        context = self._chromium.new_context(viewport=size, reduced_motion=motion)
        self._cleanup.callback(context.close)
        if name:
            cookie = {"name": "timebandits", "value": token_of(name), "url": self.server.url}
            context.add_cookies([cookie])
        visitor = Visitor(context, hurried)
        visitor.page.goto(path if "://" in path else self.server.url + path)
        self.visitors.append(visitor)
        return visitor

    def table(self, game, seats, *options, **settings):
        """Serves one stored game, and seats its first player."""
        self.store(game, seats)
        self.serve(*options)
        return self.visitor(seats[0], **settings)


@pytest.fixture
def venue(chromium, tmp_path):
    """Fails the test if any page logged an error, which a breach of its security policy does."""
    with ExitStack() as cleanup:
        venue = Venue(chromium, tmp_path / "data", cleanup)
        yield venue
        assert [error for visitor in venue.visitors for error in visitor.errors] == []
