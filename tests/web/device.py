"""A browser, as far as the protocol can tell."""

import http.client
import json
import re
import socket
import ssl
from dataclasses import dataclass
from urllib.parse import urlsplit

from websockets.sync.client import connect

PATIENCE = 60


@dataclass
class Reply:
    status: int
    headers: http.client.HTTPMessage
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)


class Device:
    def __init__(self, url, token=None, via=None, source="127.0.0.1", certificate=None):
        """`via` is the port on loopback that answers for `url`: by TLS, given its certificate."""
        self.url = url
        self.token = token
        self._via, self._source, self._certificate = via, source, certificate

    def request(self, method, path, body=None, url=None, **headers):
        link = http.client.HTTPConnection(urlsplit(url or self.url).netloc, timeout=PATIENCE)
        link.sock = self._connect(url or self.url)
        data = body if isinstance(body, bytes | None) else json.dumps(body)
        usual = self._cookie() | ({"Origin": self.url} if method == "POST" else {})
        link.request(method, path, data, usual | headers)
        response = link.getresponse()
        reply = Reply(response.status, response.headers, response.read())
        link.close()
        if cookie := reply.headers["set-cookie"]:
            self.token = cookie.split(";")[0].split("=")[1]
        return reply

    def get(self, path, **headers):
        return self.request("GET", path, **headers)

    def hello(self):
        return self.request("POST", "/api/hello").json

    def create(self, **wanted):
        return self.request("POST", "/api/tables", wanted).json["code"]

    def open(self, code, origin=None):
        address = f"ws://{urlsplit(self.url).netloc}/ws/{code}"
        options = {"sock": self._connect(self.url), "open_timeout": PATIENCE, "max_queue": None}
        headers = self._cookie()
        return Tab(
            connect(address, origin=origin or self.url, additional_headers=headers, **options)
        )

    def assert_is_served_a_game(self):
        """With its fonts and art, to the end."""
        page = self.get("/").body.decode()
        assets = re.search(r"/assets/\w+", page)[0]
        fonts = re.findall(r"[\w/.-]+\.woff2", self.get(f"{assets}/style.css").body.decode())
        assert fonts
        assert all(self.get(f"{assets}/{font}").body.startswith(b"wOF2") for font in fonts)
        assert "The Titanic" in page
        assert self.get(f"{assets}/back.svg").body.count(b"<path") > 10
        self.hello()
        with self.open(self.create(bots=["normal"], start=True)) as tab:
            assert tab.play_to_the_end()["board"]["winner"] in range(6)

    def guess_until_refused(self):
        """Wrong table codes, each said to come from a new address."""
        for number in range(2000):
            said = dict.fromkeys(("X-Forwarded-For", "CF-Connecting-IP"), f"2001:db8:{number}::1")
            if self.get("/api/tables/AAAAAA", **said).status == 429:
                return
        raise AssertionError("guessing has no limit")

    def _connect(self, url):
        place = urlsplit(url)
        address = ("127.0.0.1", self._via) if self._via else (place.hostname, place.port)
        link = socket.create_connection(address, PATIENCE, (self._source, 0))
        link.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
        if not self._certificate:
            return link
        tls = ssl.create_default_context(cafile=self._certificate)
        return tls.wrap_socket(link, server_hostname=place.hostname)

    def _cookie(self):
        return {"Cookie": f"timebandits={self.token}"} if self.token else {}


class Tab:
    def __init__(self, connection):
        self.socket = connection.__enter__()
        self.received = []

    def send(self, type, **fields):
        self.socket.send(json.dumps({"type": type, **fields}))

    def next(self, type, where=lambda message: True):
        while True:
            message = json.loads(self.socket.recv(PATIENCE))
            self.received.append(message)
            if message["type"] == type and where(message):
                return message

    def next_question(self):
        """The next `game` that asks this tab something, or else the end."""
        return self.next("game", lambda game: is_asked(game) or is_over(game))

    def answer(self, game, offer=0):
        self.send("answer", version=game["you"]["version"], offer=offer)

    def play_to_the_end(self):
        while not is_over(game := self.next_question()):
            self.answer(game)
        return game

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.socket.close()


def is_asked(game):
    return bool(game["you"] and game["you"]["ask"])


def is_over(game):
    return game["board"]["winner"] is not None


def handshake(path, host):
    """For tests that go on to misbehave, which no library would let them."""
    return (
        f"GET {path} HTTP/1.1\r\nHost: {host}\r\n"
        "Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n"
        "Sec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\n\r\n"
    ).encode()
