"""Host, Origin, the security policy, and the limits on a socket."""

import contextlib
import random
import socket

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from tests.web.device import Device, handshake
from tests.web.server import wait_until
from timebandits.server.limits import LARGEST_MESSAGE, MESSAGES

pytestmark = pytest.mark.slow


@pytest.fixture
def ada(server):
    device = Device(server.url)
    device.code = device.create()
    return device


def raw_socket(server, code, host="127.0.0.1"):
    link = socket.create_connection(("127.0.0.1", server.port), timeout=60)
    link.sendall(handshake(f"/ws/{code}", host))
    return link


def close_code(tab):
    with pytest.raises(ConnectionClosed) as closed:
        tab.next("nothing")
    return closed.value.rcvd and closed.value.rcvd.code


@pytest.mark.parametrize(
    "host", ["rebound.test", "127.0.0.1.rebound.test", "localhost@rebound.test", "localhost; x"]
)
def test_a_name_that_is_not_the_servers_is_refused(server, ada, host):
    reply = ada.get("/", Host=f"{host}:{server.port}")
    assert reply.status == 403 and "--public-url" in reply.json["text"]
    with raw_socket(server, ada.code, host) as link:
        assert b" 403 " in link.recv(100)
    assert ada.get("/", Host=f"localhost:{server.port}").status == 200


def test_someone_who_opens_it_by_such_a_name_reads_a_sentence(ada):
    reply = ada.get("/", Host="rebound.test", Accept="text/html,*/*")
    assert reply.status == 403 and reply.body.startswith(b"This server does not answer")


@pytest.mark.parametrize("origin", ["http://elsewhere.test", "http://127.0.0.1:1", "null"])
def test_another_site_can_neither_post_nor_open_a_socket(ada, origin):
    assert ada.request("POST", "/api/tables", Origin=origin).status == 403
    with pytest.raises(InvalidStatus, match="403"):
        ada.open(ada.code, origin)


@pytest.mark.parametrize("path", ["/", "/t/AAAAAA", "/api/tables/AAAAAA", "/nowhere"])
def test_every_answer_carries_the_security_policy(ada, path):
    headers = ada.get(path).headers
    policy = headers["content-security-policy"]
    assert "default-src 'self';" in policy and "frame-ancestors 'none'" in policy
    assert "unsafe" not in policy and headers["x-content-type-options"] == "nosniff"


def test_a_socket_to_no_table_is_told_so_and_not_to_try_again(ada):
    with ada.open("AAAAAA") as tab:
        assert tab.next("refused")["reason"] == "no_table"
        assert close_code(tab) == 4000


@pytest.mark.parametrize("pieces", [1, 2])
def test_a_message_past_the_limit_closes_its_socket(ada, pieces):
    with ada.open(ada.code) as tab:
        tab.socket.send(['{"type":', '"ping"}'.ljust(LARGEST_MESSAGE - 8)])
        tab.next("pong")
        with contextlib.suppress(ConnectionClosed):
            tab.socket.send([" " * (LARGEST_MESSAGE // pieces + 1)] * pieces)
        assert close_code(tab) == 1009


def test_a_flood_is_refused_and_its_table_plays_on(ada):
    with ada.open(ada.code) as flooder, ada.open(ada.code) as other:
        for _ in range(MESSAGES.most // 2):
            flooder.send("ping")
            flooder.next("pong")
        with contextlib.suppress(ConnectionClosed):
            for _ in range(MESSAGES.most * 4):
                flooder.send("ping")
        assert flooder.next("refused")["reason"] == "limit"
        other.send("add_bot")
        other.next("table", lambda table: len(table["seats"]) == 2)


def test_noise_on_a_socket_harms_nobody(server, ada):
    noise = random.Random(1)
    with ada.open(ada.code) as tab:
        for attempt in range(100):
            with raw_socket(server, ada.code) as link:
                if attempt % 3:
                    assert b" 101 " in link.recv(4096)
                frame = bytes([noise.choice([0x81, 0x82, 0x01, 0x80, 0x88, 0x89]), 0x80 + 20])
                link.sendall((frame if attempt % 2 else b"") + noise.randbytes(noise.randrange(60)))

        def nobody_is_left():
            with ada.open(ada.code) as fresh:
                return fresh.next("table")["spectators"] == 0

        wait_until(nobody_is_left)
        tab.send("ping")
        tab.next("pong")
