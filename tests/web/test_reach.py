"""Inviting friends over the Wi-Fi, which 127.0.0.2 stands for."""

import subprocess
import sys
from contextlib import closing
from types import SimpleNamespace

import ifaddr
import pytest
from click.testing import CliRunner

from tests.server.host import Host
from tests.web.device import Device
from tests.web.proxy import free_port
from tests.web.server import WIFI, Server, listens, serve_command
from timebandits.cli import main
from timebandits.errors import UserError
from timebandits.web.host_port import HostPort
from timebandits.web.lan import address
from timebandits.web.lan.address import wifi_address
from timebandits.web.reach import Reach, public_origin
from timebandits.web.routes import make_app

with_wifi = pytest.mark.skipif(sys.platform == "darwin", reason="macOS has no 127.0.0.2")


@pytest.mark.slow
@with_wifi
def test_the_host_opens_the_table_to_the_wifi_with_no_restart(folder):
    with Server(folder) as server:
        host, address = Device(server.url), f"http://{WIFI}:{server.port}"
        code = host.create()
        with host.open(code) as tab:
            table = tab.next("table")
            switch = table["wifi_switch"]
            assert table["invitation"] is None and not listens(WIFI, server.port)
            assert host.get(f"/api/tables/{code}/qr.svg").status == 404
            assert "http://127.0.0.1:*" in host.get("/").headers["content-security-policy"]
            assert host.request("POST", "/wifi").status == 404
            for method, origin in (("GET", server.url), ("POST", "http://elsewhere.test")):
                assert host.request(method, "/wifi", url=switch, Origin=origin).status == 403
            opened = host.request("POST", "/wifi", url=switch)
            assert opened.json == {"address": address}
            assert opened.headers["access-control-allow-origin"] == server.url
            assert tab.next("table")["invitation"] == f"{address}/t/{code}"
            phone = Device(address)
            assert phone.hello()["host_port"] is None
            assert b"<svg" in phone.get(f"/api/tables/{code}/qr.svg").body
            with phone.open(code) as friend:
                friend.send("sit", name="Bo")
                tab.next("table", lambda table: len(table["seats"]) == 2)


@pytest.mark.slow
@with_wifi
def test_lan_prints_the_address_and_a_qr_code(folder):
    with Server(folder, "--lan") as server:
        address = f"http://{WIFI}:{server.port}"
        assert address in server.output and "▄" in server.output
        assert Device(address).hello()["address"] == address


@with_wifi
def test_an_invitation_follows_the_laptop_from_one_network_to_the_next(tmp_path):
    network, reach = [None], Reach(free_port())
    with closing(Host(tmp_path)) as host:

        async def begin():
            return HostPort(host.rooms, reach, make_app(host.rooms), lambda: network[0], tmp_path)

        own = host.run(begin())
        wifi = own.wifi
        host.create()
        ada = host.open("Ada")
        with pytest.raises(UserError, match=r"cannot find a Wi-Fi.*--wifi-address"):
            host.run(wifi.open())
        network[0] = WIFI
        host.run(wifi.follow())
        assert ada.table["invitation"] is None
        host.run(wifi.open())
        network[0] = "127.0.0.3"
        host.run(wifi.follow())
        assert ada.table["invitation"].startswith("http://127.0.0.3:")
        assert listens("127.0.0.3", reach.port) and not listens(WIFI, reach.port)
        network[0] = None
        host.run(wifi.follow())
        assert ada.table["invitation"] is None
        host.run(own.close())


UNPLUGGED = "192.168.1.99"


@pytest.mark.parametrize(
    ("adapters", "chosen"),
    [
        ({"lo": "127.0.0.1", "docker0": "172.17.0.1", "wlp3s0": "10.0.0.7"}, "10.0.0.7"),
        ({"eth0": "10.9.0.2", "wlan0": "192.168.1.20", "tun0": "10.8.0.2"}, "192.168.1.20"),
        ({"Hyper-V Virtual Ethernet": "192.168.9.1", "Realtek GbE": "10.0.0.3"}, "10.0.0.3"),
        ({"en0": "169.254.3.3", "utun3": "10.8.0.2", "en5": ("fe80::1", 0, 0)}, None),
        ({"Intel Wi-Fi 6": UNPLUGGED, "Realtek GbE": "10.0.0.3"}, "10.0.0.3"),
        ({"Intel Wi-Fi 6": UNPLUGGED, "Realtek GbE": "0.0.0.0"}, None),
        ({"Microsoft Wi-Fi Direct Virtual Adapter #2": "192.168.137.1"}, "192.168.137.1"),
        ({"bridge100": "192.168.64.1", "bridge101": "192.168.2.1"}, "192.168.2.1"),
        ({"tailscale0": "100.64.0.1", "wlan0": "100.72.5.9"}, "100.72.5.9"),
    ],
)
def test_the_wifi_is_told_from_addresses_that_no_phone_can_reach(monkeypatch, adapters, chosen):
    found = [
        SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip)])
        for name, ip in adapters.items()
    ]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: found)
    monkeypatch.setattr(address, "can_bind", lambda ip: ip != UNPLUGGED)
    assert wifi_address() == chosen


def test_a_public_url_is_read_as_a_browser_would_write_it():
    assert public_origin(" HTTPS://Cards.Test:443/ ") == "https://cards.test"
    for url in (
        "cards.test",
        "ftp://cards.test",
        "http://cards.test/play",
        "http://a:b",
        "http://",
    ):
        with pytest.raises(UserError, match="--public-url"):
            public_origin(url)


def test_friends_are_never_invited_to_their_own_loopback():
    with pytest.raises(UserError, match="no other device can reach"):
        address.chosen_address("127.0.0.1")


@pytest.mark.parametrize("option", ["--pace", "--patience"])
def test_a_time_that_is_no_number_is_refused(folder, option):
    command = serve_command(folder, option, "nan")
    refused = subprocess.run(command, capture_output=True, text=True, timeout=60, check=False)
    assert f"{option} must be a number" in refused.stderr


def test_nor_is_a_site_built_with_such_a_pace(tmp_path):
    refused = CliRunner().invoke(main, ["site", "--pace", "nan", "-o", str(tmp_path)])
    assert "--pace must be a number" in refused.stderr
