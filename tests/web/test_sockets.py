"""Pages that go silent, stop reading or send in pieces, on a real socket in this process."""

import asyncio
import socket
from contextlib import closing
from functools import partial

import pytest
from uvicorn.server import ServerState
from websockets.frames import Frame, Opcode

from tests.tables.room import Room
from tests.web.device import handshake
from timebandits.tables.limits import LARGEST_BACKLOG
from timebandits.web.outbox import Outbox
from timebandits.web.reach import Reach
from timebandits.web.sockets import TableSocket

PING = b"\x89\x00"
PONG = b"\x8a\x80" + bytes(4)


@pytest.fixture
def room(tmp_path):
    with closing(Room(tmp_path)) as room:
        room.create()
        yield room


@pytest.fixture
def ends(room):
    """The server's end, and the page's."""
    ours, theirs = socket.socketpair()
    served = TableSocket(room.hall, Reach(80), Outbox(), ServerState())

    async def accept():
        await asyncio.get_running_loop().connect_accepted_socket(lambda: served, ours)

    with theirs:
        theirs.settimeout(60)
        room.run(accept())
        theirs.sendall(handshake(f"/ws/{room.code}", "localhost"))
        table = room.find()
        room.run_until(lambda: table.watchers)
        yield served, theirs


def test_a_phone_that_has_gone_to_sleep_is_noticed(room, ends):
    (served, page), table = ends, room.find()
    for _ in range(5):
        room.do(table, served.check_alive)
        room.do(table, served.check_alive)
        while not page.recv(4096).endswith(PING):
            pass
        page.sendall(PONG)
        room.run_until(lambda: served._quiet_spells == 0)
    assert table.watchers
    for _ in range(3):
        room.do(table, served.check_alive)
    room.run_until(lambda: not table.watchers)


def test_a_page_that_stops_reading_is_let_go(room, ends):
    table = room.find()
    (watcher,) = table.watchers
    room.do(table, lambda: watcher.send(bytes(20 * LARGEST_BACKLOG)))
    room.run_until(lambda: not table.watchers)


def frame(data, opcode=Opcode.TEXT, fin=True):
    return Frame(opcode, data, fin).serialize(mask=True)


ASKING = b'{"type":"ping"}'
WHOLE = frame(ASKING)
# The head of a ping, whose contents look like a message.
DISGUISED = b"\x89" + bytes([0x80 + len(WHOLE)]) + bytes(4)


@pytest.mark.parametrize(
    ("reads", "messages"),
    [
        ([WHOLE, PONG, WHOLE], 2),
        ([WHOLE + WHOLE, WHOLE], 3),
        ([WHOLE[:1], WHOLE[1:7], WHOLE[7:], WHOLE], 2),
        ([frame(ASKING[:5], fin=False), PONG, frame(ASKING[5:], Opcode.CONT), WHOLE], 2),
        ([frame(ASKING + b" " * padding) for padding in (110, 111, 112)], 3),
        ([DISGUISED, WHOLE, WHOLE], 1),
    ],
)
def test_messages_are_read_however_the_network_cuts_them(room, ends, reads, messages):
    (served, _), table, replies = ends, room.find(), []
    table.watchers[0].send = replies.append
    for data in reads:
        room.do(table, partial(served.data_received, data))
    room.run_until(lambda: not served._server.tasks)
    assert replies == [b'{"type":"pong"}'] * messages
