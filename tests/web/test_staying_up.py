"""What a server needs on a machine of its own: an address, a pulse, a log and a clock."""

import asyncio
import logging
import socket
import sqlite3
import subprocess
import sys
from contextlib import ExitStack, closing, suppress

import pytest

from tests.server.host import Host
from tests.web.device import Device, handshake
from tests.web.forked_server import ForkedServer
from tests.web.proxy import free_port
from tests.web.server import listens, wait_until
from timebandits.errors import UserError
from timebandits.match.refusal import Refusal
from timebandits.server import limits
from timebandits.server.faults import described
from timebandits.server.storage import reading
from timebandits.server.workers import ProcessWorkers
from timebandits.web import listeners
from timebandits.web.entrances import Entrance, trusted_proxy
from timebandits.web.reach import LOOPBACK, Reach
from timebandits.web.routes import make_app
from timebandits.web.server import OneLine

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="needs all of 127.0.0.0/8")
REQUEST = b"GET /healthz HTTP/1.1\r\nHost: localhost\r\n\r\n"


@pytest.mark.slow
@on_linux
def test_a_platform_sets_the_address_and_the_port_and_takes_the_pulse(folder, monkeypatch):
    monkeypatch.setenv("PORT", str(port := free_port()))
    options = ["--no-browser", "--host", "127.0.0.3", "--data", folder]
    with subprocess.Popen([sys.executable, "-m", "timebandits", "serve", *options]) as server:
        try:
            wait_until(lambda: listens("127.0.0.3", port))
            platform = Device(f"http://127.0.0.3:{port}")
            assert platform.get("/healthz", Host="probe.internal").body == b"ok\n"
            assert platform.get("/", Host="probe.internal").status == 403
            assert platform.hello()["host_port"] is None and not listens(LOOPBACK, port)
        finally:
            server.kill()


def test_on_every_address_the_server_answers_to_numbers_but_to_no_strange_name():
    reach = Reach(8383, listens_on="0.0.0.0", wifi="192.168.1.20")
    reach.check("10.1.2.3:8383", "http://10.1.2.3:8383")
    assert (reach.home, reach.address) == ("http://127.0.0.1:8383", "http://192.168.1.20:8383")
    for each, name in ((reach, "rebound.test"), (Reach(8383), "10.1.2.3")):
        with pytest.raises(Refusal):
            each.check(name, None)


@pytest.fixture
def host(tmp_path):
    """In this process, so that it can be made impatient, or to fail."""
    with closing(Host(tmp_path, ProcessWorkers)) as host, listeners.bind(LOOPBACK, 0) as port:

        async def listen():
            entrance = Entrance(most_sockets=3)
            return listeners.listen(make_app(host.rooms), port, Reach(80), entrance)

        listener, host.at = host.run(listen()), port.getsockname()
        host.get = lambda path: host.run(
            asyncio.to_thread(Device(f"http://{LOOPBACK}:{host.at[1]}", "c" * 43).get, path)
        )
        yield host
        host.run(listener.close())


def is_closed(link):
    link.setblocking(False)
    with suppress(BlockingIOError):
        with suppress(ConnectionError):
            while link.recv(1 << 16):
                pass
        return True
    return False


@pytest.mark.parametrize(
    "sent",
    [
        b"",
        b"\r\n",
        REQUEST[:-2],
        REQUEST + REQUEST[:9],
        b"POST /api/tables HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\n{",
    ],
)
def test_a_half_sent_request_times_out_but_a_quiet_socket_does_not(host, monkeypatch, sent):
    monkeypatch.setattr(limits, "ANSWER_SECONDS", 0.1)
    room = host.find(host.create())
    with socket.create_connection(host.at) as page:
        page.sendall(handshake(f"/ws/{host.code}", "localhost"))
        host.run_until(lambda: room.connections)
        monkeypatch.setattr(limits, "REQUEST_SECONDS", 0.3)
        monkeypatch.setattr(limits, "ANSWER_SECONDS", 3600)
        with socket.create_connection(host.at) as link:
            link.sendall(sent)
            host.run_until(lambda: is_closed(link))
        assert not is_closed(page)


def test_neither_a_trickle_nor_a_torrent_of_headers_goes_on_for_ever(host, monkeypatch):
    for seconds, piece in ((0.3, b"a"), (3600, b"a" * 8192)):
        monkeypatch.setattr(limits, "REQUEST_SECONDS", seconds)
        with socket.create_connection(host.at) as link:
            link.sendall(REQUEST[:-2] + b"X-Long: ")

            def cut_off(link=link, piece=piece):
                with suppress(OSError):
                    link.send(piece)
                return is_closed(link)

            host.run_until(cut_off)


@on_linux
def test_one_address_has_only_its_share_of_connections(host, monkeypatch):
    monkeypatch.setattr(limits, "REQUEST_SECONDS", 3600)
    with ExitStack() as links:
        *held, late = [
            links.enter_context(socket.create_connection(host.at, source_address=("127.0.0.66", 0)))
            for _ in range(4)
        ]
        host.run_until(lambda: is_closed(late))
        assert host.get("/healthz").status == 200 and not any(map(is_closed, held))


def test_the_pulse_fails_with_the_database(host, monkeypatch):
    def fail(*_):
        raise sqlite3.OperationalError("disk I/O error")

    monkeypatch.setattr(reading, "has_finished_a_game", fail)
    assert host.get("/healthz").status == 503


def test_a_bug_is_one_line_of_the_log_and_gives_nothing_away(host, monkeypatch, caplog):
    async def find(*_):
        raise KeyError("Fine Wine\n" + "c" * 43)

    monkeypatch.setattr(host.rooms, "find", find)
    reply = host.get("/api/tables/BBBBBB")
    assert reply.status == 503 and "default-src" in reply.headers["content-security-policy"]
    host.run_until(lambda: caplog.records)
    try:
        host.run(find())
    except KeyError:
        logging.getLogger("a library").exception("Cannot play Fine Wine")
    lines = [OneLine().format(record) for record in caplog.records]
    assert len(lines) == 2
    for line in lines:
        assert "KeyError" in line and "web/test_staying_up.py:" in line
        assert not any(secret in line for secret in ("\n", "Wine", "ccc"))


@pytest.mark.slow
def test_a_bug_in_a_worker_is_placed_too(host):
    with pytest.raises(UserError, match="Fine Wine") as raised:
        host.run(host.services.coaches.run(trusted_proxy, "Fine Wine"))
    line = described(raised.value)
    assert "web/entrances.py" in line.split(" < ")[0] and "Wine" not in line


@pytest.mark.slow
@on_linux
def test_a_server_that_was_on_the_wifi_with_a_game_unfinished_offers_to_reopen(folder):
    def offered_after_a_restart():
        server.kill()
        server.start()
        return ada.hello()["host"]["reopen_wifi"]

    with ForkedServer(folder) as server:
        ada = Device(server.url)

        def press(path):
            return ada.request("POST", path, url=ada.hello()["host_port"]).json

        press("/wifi")
        assert not offered_after_a_restart()
        Device(press("/wifi")["address"]).create(bots=["easy"], start=True)
        assert offered_after_a_restart() and ada.hello()["address"] is None
        assert "offers to reopen" in server.output
        assert press("/wifi")["address"] and not ada.hello()["host"]["reopen_wifi"]
        assert offered_after_a_restart()
        press("/wifi/not-now")
        assert not offered_after_a_restart()
