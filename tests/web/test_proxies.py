"""Behind nginx as the docs set it up: whose address counts, and what stays the host's."""

import re
import shutil
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from ipaddress import ip_network

import pytest
from starlette.datastructures import Headers
from websockets.exceptions import InvalidStatus

from tests.web.device import Device
from tests.web.forked_server import ForkedServer
from tests.web.proxy import documented, documented_options, nginx, with_nginx
from tests.web.server import WIFI
from tests.web.stacked import store_table, token_of
from timebandits import Game
from timebandits.server import limits
from timebandits.web.entrances import Entrance

PUBLIC = "https://localhost"
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="needs all of 127.0.0.0/8")


@contextmanager
def proxied(folder, *options, settings=""):
    """The server, and a way to make visitors who come through nginx."""
    with ForkedServer(folder, *options) as server, nginx(folder.parent, server, settings) as port:

        def visitor(source="127.0.0.9", token=None):
            trusted = folder.parent / "fullchain.pem"
            return Device(PUBLIC, token, via=port, source=source, certificate=trusted)

        yield server, visitor


@pytest.mark.slow
@on_linux
@with_nginx
@pytest.mark.parametrize("settings", ["", "proxy_set_header Host $host;"])
def test_a_whole_game_is_played_through_nginx(tmp_path, folder, settings):
    with proxied(folder, *documented_options(PUBLIC), settings=settings) as (_, visitor):
        ada = visitor()
        assert ada.get("/").status == 200
        code = ada.create(bots=["easy"], start=True)
        with ada.open(code) as tab:
            assert tab.next("table")["invitation"] == f"{PUBLIC}/t/{code}"
            tab.send("move_seat", seat=0)
            seat_code = tab.next("seat_code")["code"]
        with ada.open(code) as tab:
            tab.play_to_the_end()
        with pytest.raises(InvalidStatus, match="403"):
            ada.open(code, "http://elsewhere.test")
    log = (tmp_path / "access.log").read_text()
    assert "/api/tables" in log and ada.token not in log and seat_code not in log


def until_refused(tab, type, **fields):
    for _ in range(200):
        tab.send(type, **fields)
        tab.send("ping")
        tab.next("pong")
        if any(told.get("reason") == "limit" for told in tab.received):
            return
    raise AssertionError(f"{type} has no limit")


@pytest.mark.slow
@on_linux
@with_nginx
def test_one_address_that_uses_up_its_shares_keeps_nobody_else_out(folder):
    store_table(folder, "BBBBBB", Game(seed=1, height_order=[0, 1]), ["Ada", "Bo"], hints=True)
    store_table(folder, "CCCCCC", Game(seed=1, height_order=[0, 1]), ["Eve", "Bo"], hints=True)
    with proxied(folder, *documented_options(PUBLIC)) as (_, visitor), ExitStack() as tabs:
        lobby = visitor().create()

        def eve(code, token=None):
            return tabs.enter_context(visitor("127.0.0.66", token).open(code))

        for code in (lobby, "BBBBBB"):
            watchers = [eve(code) for _ in range(limits.ADDRESS_SPECTATORS)]
            assert all(each.next("table") for each in watchers)
            assert "your address" in eve(code).next("refused")["text"]
        until_refused(watchers[0], "claim", code="1234567890123")
        until_refused(watchers[1], "ask_for_seat", seat=1)
        askers = [eve("CCCCCC", token_of("Eve")) for _ in range(limits.MOST_TABS)]
        version = askers[0].next_question()["you"]["version"]
        for tab in askers * limits.MOST_OWN_COACHING:
            tab.send("hint", version=version)
        visitor("127.0.0.66").guess_until_refused()

        cy = visitor("127.0.0.7")
        assert cy.get(f"/api/tables/{lobby}").status == 200 and cy.create()
        joining = tabs.enter_context(cy.open(lobby))
        joining.send("sit", name="Cy")
        joining.next("table", lambda table: table["seats"][-1]["mine"])
        old = tabs.enter_context(visitor("127.0.0.8", token_of("Ada")).open("BBBBBB"))
        old.send("move_seat", seat=0)
        new = tabs.enter_context(cy.open("BBBBBB"))
        new.send("claim", code=old.next("seat_code")["code"])
        asked = new.next_question()
        new.send("hint", version=asked["you"]["version"])
        new.answer(asked, new.next("hint")["offer"])
        assert new.next("game")["you"]["version"] != asked["you"]["version"]


@pytest.mark.slow
@on_linux
@pytest.mark.parametrize("options", [(), ("--trust-proxy", "127.0.0.5")])
def test_a_forwarded_header_from_anyone_but_a_trusted_proxy_changes_nothing(folder, options):
    with ForkedServer(folder, *options) as server:
        Device(server.url).guess_until_refused()  # each guess claims another address


@pytest.mark.slow
@pytest.mark.parametrize(
    ("options", "lines"),
    [
        (("--public-url", PUBLIC), 1),
        (("--trust-proxy", "127.0.0.5"), 1),
        (("--trust-proxy", "127.0.0.1"), 0),
    ],
)
def test_the_log_names_a_proxy_that_the_host_did_not_once(folder, options, lines):
    with ForkedServer(folder, *options) as server:
        Device(server.url).get("/healthz")
        assert "forwarded" not in server.output
        for _ in range(3):
            Device(server.url).get("/healthz", **{"X-Forwarded-For": "203.0.113.7"})
        assert server.output.count("forwarded by 127.0.0.1, which --trust-proxy") == lines


@pytest.mark.parametrize(
    ("peer", "forwarded", "counted"),
    [
        ("10.0.0.1", ["1.1.1.1, 192.0.2.7"], "192.0.2.7"),
        ("10.0.0.1", ["1.1.1.1", "192.0.2.7:5000"], "192.0.2.7"),
        ("::ffff:10.0.0.1", ["[2001:db8::1]:5000"], "2001:db8::/64"),
        ("10.0.0.1", ["192.0.2.7, unknown"], "10.0.0.1"),
        ("10.0.0.1", [], "10.0.0.1"),
        ("192.0.2.9", ["192.0.2.7"], "192.0.2.9"),
    ],
)
def test_only_the_last_entry_from_a_trusted_proxy_counts(peer, forwarded, counted):
    headers = Headers(raw=[(b"x-forwarded-for", line.encode()) for line in forwarded])
    assert Entrance(proxies=(ip_network("10.0.0.0/8"),)).visitor(peer, headers) == counted


def disguises(server, host_port):
    local = {"X-Forwarded-For": "127.0.0.1", "X-Real-IP": "127.0.0.1", "Forwarded": "for=127.0.0.1"}
    for at in (server.url, host_port):
        name = at.removeprefix("http://")
        yield {"Origin": at}
        yield {"Origin": at, "Host": name}
        yield {"Origin": at, "Host": name, "X-Forwarded-Host": name, **local}


@pytest.mark.slow
@on_linux
@with_nginx
@pytest.mark.parametrize("told_of_the_proxy", [True, False])
def test_nothing_that_is_the_hosts_is_reached_from_outside(folder, tunnel, told_of_the_proxy):
    store_table(folder, "BBBBBB", Game(2, seed=1), ["Ada", "Bo"])
    options = documented_options(PUBLIC) if told_of_the_proxy else []
    with proxied(folder, "--share", "--lan", "--patience", 0.05, *options) as (server, visitor):
        printed = re.search(r"own page is at (\S+)", server.output)
        host_port = printed[1] if told_of_the_proxy else Device(server.url).hello()["host_port"]
        ways = {
            "tunnel": Device(tunnel()["link"], via=tunnel()["port"]),
            "wifi": Device(f"http://{WIFI}:{server.port}"),
            "nginx": visitor(),
        }
        eve = ways["wifi"]
        eve.hello()
        with eve.open("BBBBBB") as tab:
            tab.send("ask_for_seat", seat=0)
            due = tab.next("table", lambda t: [r["awaits"] for r in t["requests"]] == ["host"])
            verdict = {"table": "BBBBBB", "number": due["requests"][0]["number"]}
            for way, device in ways.items():
                for headers in disguises(server, host_port):
                    for path in ("/wifi", "/wifi/not-now", "/share", "/share/stop", "/give"):
                        for target in (path, f"{host_port}{path}", f"/api{path}"):
                            status = device.request("POST", target, verdict, **headers).status
                            assert status in (403, 404), (way, headers, target)
                    if way != "nginx" or told_of_the_proxy:
                        hello = device.request("POST", "/api/hello", **headers).json
                        assert not any(map(hello.get, ("host", "host_port")))
            tab.send("agree", number=verdict["number"])
            assert tab.next("refused") and due["host"] is None

            host = Device(host_port)
            assert host.hello()["host"]["tunnel"] == "open" and host.get("/").status == 200
            assert host.request("POST", "/give", verdict, Origin=tunnel()["link"]).status == 403
            assert host.request("POST", "/give", verdict).status == 200
            assert tab.next("game")["you"]["seat"] == 0


@pytest.mark.skipif(not shutil.which("systemd-analyze"), reason="needs systemd")
def test_systemd_accepts_the_documented_unit(tmp_path):
    unit = tmp_path / "timebandits.service"
    unit.write_text(documented("ini").replace("/opt/timebandits/bin/timebandits", sys.executable))
    checked = subprocess.run(["systemd-analyze", "verify", unit], capture_output=True, text=True)
    assert checked.returncode == 0 and unit.name not in checked.stderr


def test_a_links_preview_names_its_picture_at_the_public_address(folder):
    with ForkedServer(folder, "--public-url", PUBLIC) as server:
        ada = Device(server.url)
        (picture,) = re.findall(r'"og:image" content="(.*?)"', ada.get("/t/BBBBBB").body.decode())
        assert picture.startswith(f"{PUBLIC}/assets/")
        assert ada.get(picture.removeprefix(PUBLIC)).headers["content-type"] == "image/jpeg"
