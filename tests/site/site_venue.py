"""The site, standing in for the server in the browser tests."""

from msgspec import to_builtins

from tests.browser.venue import Venue
from tests.site.built import built
from tests.site.seeded_host import SeededHost
from tests.site.static_host import BLANK
from timebandits import load_rules
from timebandits.server.storage.saved import to_save
from timebandits.site.browser.store import DEVICE

_PUT = """(rows) => new Promise((resolve) => {
  const opening = indexedDB.open("timebandits", 1);
  opening.onupgradeneeded = () => {
    const games = opening.result.createObjectStore("games", { keyPath: "code" });
    for (const row of rows) games.put(row);
  };
  opening.onsuccess = () => resolve(opening.result.close());
})"""


class SiteVenue(Venue):
    """A browser has the stored games of the person whose name it is given, and only their seat."""

    offline_copy = False  # it takes time that only some tests are about

    def __init__(self, chromium, folder, cleanup):
        super().__init__(chromium, folder, cleanup)
        self.server = self.host = cleanup.enter_context(SeededHost(built()))
        self._stored = {}

    def store_matches(self, matches):
        self._stored |= matches

    def serve(self, *options):
        """It is served already. Of the server's options, it takes only --rules."""
        if "--rules" in options:
            self.host.files = built(load_rules(options[options.index("--rules") + 1]))

    def address(self, path):
        """Of the page that the server has at this path."""
        return self.host.url + path.replace("/t/", "table.html?code=").lstrip("/")

    def admit(self, context, **how):
        self.host.coached = self.coached
        if not self.offline_copy:
            context.add_init_script("delete Navigator.prototype.serviceWorker")  # as on plain http
        return super().admit(context, **how)

    def _give_seats(self, visitor, name):
        visitor.page.goto(self.host.origin + BLANK)
        visitor.page.evaluate(_PUT, [self._row(code, name) for code in self._stored])

    def _row(self, code, name):
        match = self._stored[code]
        setup = match.setup.with_seat(match.setup.names.index(name), device=DEVICE)
        saved = to_save(code, match.but(setup=setup))
        return {"code": code, "revision": "first", **to_builtins(saved._asdict())}
