"""What passes between a page and its table."""

import json
import re

_TABLE = re.compile(r"/ws/\w+")


class Line:
    """Only listens. It remembers the messages since the page last loaded."""

    def __init__(self, page):
        self._forget()
        page.on("domcontentloaded", lambda _: self._forget())
        self._attach(page)

    def _forget(self):
        self.sent, self.received = [], []
        self.sockets = 0  # that the page has tried to open

    def _attach(self, page):
        page.on("websocket", self._watch)
        page.on("console", self._note_on_the_site)

    def _watch(self, socket):
        if _TABLE.search(socket.url):
            self.sockets += 1
            socket.on("framesent", lambda text: self.sent.append(json.loads(text)))
            socket.on("framereceived", lambda text: self.received.append(json.loads(text)))

    def _note_on_the_site(self, logged):
        """It has no WebSocket, so tests/site/eavesdropping.js logs what passes."""
        match logged.text.split(" ", 2):
            case ["line", "opened"]:
                self.sockets += 1
            case ["line", "sent", text]:
                self.sent.append(json.loads(text))
            case ["line", "received", text]:
                self.received.append(json.loads(text))


class RoutedLine(Line):
    """To the server, by way of Playwright's routing, so that a test can interfere.

    Messages move only while the test is in a call to Playwright.
    """

    def __init__(self, page):
        self.held = []
        self.blocked = False  # while true, a new socket gets nowhere
        self._holds = lambda kind: False
        super().__init__(page)

    def hold(self, *kinds):
        """Keeps back what the page sends of these types, or of all but pings."""
        self._holds = lambda kind: kind in kinds if kinds else kind != "ping"

    def die_in_silence(self):
        """Nothing more that is sent on this socket arrives. The next socket works."""
        self._near.on_message(self._note_sent)

    def release(self):
        """Lets through what was held, and all that follows."""
        for message in self.lose():
            self._far.send(json.dumps(message))

    def lose(self):
        """Stops holding. What was held never arrives, and is returned."""
        lost, self.held, self._holds = self.held, [], lambda kind: False
        return lost

    def refuse(self, reason, text=""):
        """Answers what was held as the server might, and goes on holding."""
        refused, self.held = self.held, []
        for message in refused:
            self.deliver({"type": "refused", "id": message["id"], "reason": reason, "text": text})

    def deliver(self, message):
        """As if the server had sent it."""
        self._near.send(json.dumps(message))

    def cut(self):
        self._far.close()

    def _attach(self, page):
        page.route_web_socket(_TABLE, self._route)

    def _route(self, near):
        def from_page(text):
            message = self._note_sent(text)
            if self._holds(message["type"]):
                self.held.append(message)
            else:
                far.send(text)

        def from_server(text):
            self.received.append(json.loads(text))
            near.send(text)

        self.sockets += 1
        if not self.blocked:
            far = near.connect_to_server()
            near.on_message(from_page)
            far.on_message(from_server)
            self._near, self._far = near, far

    def _note_sent(self, text):
        self.sent.append(message := json.loads(text))
        return message
