"""Pages that go silent, stop reading or send in pieces, on a real socket in this process."""

import socket
from contextlib import closing, suppress

import pytest
from websockets.frames import Frame, Opcode

from tests.server.host import Host
from tests.web.device import handshake
from timebandits.server.limits import LARGEST_BACKLOG
from timebandits.web import listeners
from timebandits.web.entrances import Entrance
from timebandits.web.reach import LOOPBACK, Reach
from timebandits.web.routes import make_app


@pytest.fixture
def host(tmp_path):
    with closing(Host(tmp_path)) as host:
        host.create()
        yield host


@pytest.fixture
def page(host):
    """A socket that has shaken hands, and does nothing more unless a test makes it."""
    port = listeners.bind(LOOPBACK, 0)

    async def listen():
        return listeners.listen(make_app(host.rooms), port, Reach(80), Entrance())

    listener, room = host.run(listen()), host.find()
    with socket.create_connection(port.getsockname(), timeout=60) as link:
        link.sendall(handshake(f"/ws/{host.code}", "localhost"))
        host.run_until(lambda: room.connections)
        yield link
    host.run(listener.close())


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(listeners, "PING_SECONDS", 0.2)


def test_a_phone_that_has_gone_to_sleep_is_noticed(host, impatient, page):
    room = host.find()
    host.run_until(lambda: not room.connections)


def test_a_page_that_stops_reading_is_not_kept_up_with_but_told_to_connect_again(host, page):
    room, heard = host.find(), bytearray()
    (connection,) = room.connections
    for _ in range(100):
        host.do(room, lambda: connection.send(b"a" * (LARGEST_BACKLOG // 2)))
    page.setblocking(False)

    def closed():
        with suppress(BlockingIOError):
            heard.extend(page.recv(1 << 20))
        return heard.endswith(b"\x88\x02" + (1013).to_bytes(2))

    host.run_until(closed)
    assert len(heard) < 20 * LARGEST_BACKLOG


def test_a_message_is_read_however_the_network_cuts_it(host, page):
    room, replies = host.find(), []
    room.connections[0].send = replies.append
    parts = [Frame(Opcode.TEXT, b'{"type"', fin=False), Frame(Opcode.CONT, b':"ping"}')]
    for byte in b"".join(part.serialize(mask=True) for part in parts):
        host.do(room, lambda: page.sendall(bytes([byte])))  # noqa: B023
    host.run_until(lambda: replies)
    assert replies == [b'{"type":"pong"}']
