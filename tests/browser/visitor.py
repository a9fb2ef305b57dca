"""Someone at a browser."""

import os
import re
from pathlib import Path

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

CODE = "BBBBBB"
PATIENCE_MS = int(os.environ.get("BROWSER_PATIENCE_MS", 60_000))
MOVE = "[data-move]:enabled:visible"
_HERE = Path(__file__).parent
_LOST_CONNECTION = ("WebSocket connection", "net::ERR_")


class Visitor:
    """A hurried one does without animations, and without the pause that stops a double tap."""

    def __init__(self, context, hurried):
        self.errors = []
        self.forgiven = _LOST_CONNECTION
        context.set_default_timeout(PATIENCE_MS)
        context.add_init_script(path=_HERE / "instruments.js")
        if hurried:
            context.add_init_script("window.hurried = true")
        context.on("weberror", lambda failure: self.errors.append(failure.error.stack))
        context.on("console", self._logged)
        self.page = context.new_page()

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
        expect(self[within]).to_contain_text(text, use_inner_text=True)

    def hand(self):
        self["[data-hand]"].first.wait_for()
        return self["[data-hand]"].evaluate_all("cards => cards.map(card => card.dataset.hand)")

    def sent(self, kind):
        """The messages of one type that this page has sent."""
        return [message for message in self.page.evaluate("sent") if message["type"] == kind]

    def start_tapping(self):
        self.page.evaluate("() => { window.tapping = tapToTheEnd() }")

    def taps(self):
        """Waits for the end of the game, and gives the label of each tap that it took."""
        return self.page.evaluate("window.tapping")

    def is_accessible(self):
        """Its words are words, and axe finds nothing serious."""
        assert not re.findall(r"\[object|undefined|NaN|\bnull\b", self["body"].inner_text())
        self.page.evaluate("unpainted.disabled = true")  # or axe would skip contrasts
        found = Axe().run(self.page).response["violations"]
        self.page.evaluate("unpainted.disabled = false")
        grave = [each for each in found if each["impact"] in ("serious", "critical")]
        assert [(each["id"], each["nodes"][0]["html"][:200]) for each in grave] == []
