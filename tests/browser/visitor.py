"""Someone at a browser."""

import os
import re
import time
from contextlib import contextmanager
from copy import copy
from datetime import datetime
from pathlib import Path

from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import TimeoutError as PlaywrightTimeout
from playwright.sync_api import expect

from tests import chance
from tests.browser.line import Line, RoutedLine

CODE = "BBBBBB"
PATIENCE_MS = int(os.environ.get("BROWSER_PATIENCE_MS", 60_000))
MOVE = "[data-move]:enabled:visible"
PAUSE_MS = 350  # for which the page ignores a second tap
_HERE = Path(__file__).parent
CLOSE_BRIEFINGS = _HERE / "close_briefings.js"
_LOST_CONNECTION = ("WebSocket connection", "net::ERR_")
_SHOWS = """(element, [text, isPattern]) =>
  isPattern ? new RegExp(text).test(shownText(element)) : shownText(element).includes(text)"""
_GRAVE_FAULTS = """async () => (await axe.run({ resultTypes: ["violations"] })).violations
  .filter(({ impact }) => impact === "serious" || impact === "critical")
  .map(({ id, nodes }) => [id, nodes[0].html.slice(0, 200)])"""

expect.set_options(timeout=PATIENCE_MS)


def now():
    return datetime.fromtimestamp(time.time() + chance.clock_ahead)


class Visitor:
    """The page runs as shipped, unless a test asks for one of these.

    With `clock`, its timers are Playwright's: they keep real time until `page.clock` moves them.
    That clock hides `performance.getEntries`. With `routed`, `line` is a `RoutedLine`.
    """

    def __init__(self, context, clock=False, routed=False):
        self.errors = []
        self.forgiven = _LOST_CONNECTION
        context.set_default_timeout(PATIENCE_MS)
        context.add_init_script(path=_HERE / "instruments.js")
        context.add_init_script(path=CLOSE_BRIEFINGS)
        context.on("weberror", lambda failure: self.errors.append(failure.error.stack))
        context.on("console", self._logged)
        if clock or chance.clock_ahead:
            # Before the page loads, or it could not cancel the timers that it had set.
            context.clock.install(time=now())
            context.expose_function("skipPause", self.skip_pause)
        self._open(context, routed)

    def _open(self, context, routed=False):
        self.page = context.new_page()
        self.line = (RoutedLine if routed else Line)(self.page)

    def second_tab(self):
        tab = copy(self)
        tab._open(self.page.context)
        tab.page.goto(self.page.url)
        return tab

    def _logged(self, message):
        if message.type == "error" and not any(each in message.text for each in self.forgiven):
            self.errors.append(message.text)

    def __getitem__(self, selector):
        return self.page.locator(selector)

    def press(self, label):
        self.page.get_by_role("button", name=label).or_(
            self.page.get_by_role("link", name=label)
        ).first.click()

    def sees(self, text, within="body"):
        """Waits until these words, or a match for this pattern, are visible."""
        pattern = getattr(text, "pattern", None)
        try:
            self[within].wait_for_function(_SHOWS, arg=[pattern or " ".join(text.split()), pattern])
        except PlaywrightTimeout:
            shown = self[within].evaluate_all("all => all.map(shownText)")
            raise AssertionError(f"{text!r} is not visible in {within}: {shown}") from None

    def hears(self, text):
        """Waits until a screen reader has been told this."""
        expect(self["#announcer"]).to_contain_text(text)

    def passed_on(self, label):
        """The message that this button copies, in a browser with no share sheet."""
        self.page.evaluate("""() => addEventListener(
          "copy", (event) => { window.copied = event.target.value }, { once: true })""")
        self.press(label)
        self.sees("Copied.")
        return self.page.evaluate("window.copied")

    def hand(self):
        self["[data-hand]"].first.wait_for()
        return self["[data-hand]"].evaluate_all("cards => cards.map(card => card.dataset.hand)")

    def wait_until(self, condition):
        """Playwright reports events only during a call to it, so a test must not simply sleep."""
        deadline = time.monotonic() + PATIENCE_MS / 1000
        while not (result := condition()):
            assert time.monotonic() < deadline, "waited in vain"
            self.page.wait_for_timeout(25)
        return result

    def sent(self, kind):
        """The messages of one type that this page has sent since it loaded."""
        self.page.evaluate("0")  # its events come first
        return [message for message in self.line.sent if message["type"] == kind]

    def latest(self, kind):
        """The last message of this type that the page has received. Waits for the first."""
        self.page.evaluate("0")
        return self.wait_until(lambda: [it for it in self.line.received if it["type"] == kind])[-1]

    def skip_pause(self):
        """The one that stops a double tap. It needs `clock`."""
        self.page.clock.fast_forward(PAUSE_MS)

    @contextmanager
    def time_stopped(self):
        """None of the page's timers runs, unless `page.clock` moves it on. It needs `clock`."""
        moment = now()
        self.page.clock.set_fixed_time(moment)  # or it would be past by the next call
        self.page.clock.pause_at(moment)
        yield
        self.page.clock.resume()

    def start_tapping(self):
        self.page.evaluate("() => { window.tapping = tapToTheEnd() }")

    def taps(self):
        """Waits for the end of the game, and gives the label of each tap that it took."""
        return self.page.evaluate("window.tapping")

    def is_accessible(self):
        """Its words are words, and axe finds nothing serious."""
        assert not re.findall(r"\[object|undefined|NaN|\bnull\b", self["body"].inner_text())
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(AXE_SCRIPT)
        assert self.page.evaluate(_GRAVE_FAULTS) == []
