"""Inviting friends: over the Wi-Fi, which 127.0.0.2 stands for, and through a real proxy."""

import os
import shutil
import socket
import subprocess
import sys
from contextlib import closing, contextmanager
from types import SimpleNamespace

import ifaddr
import pytest
from websockets.exceptions import InvalidStatus

from tests.server.host import Host
from tests.web.device import Device
from tests.web.server import WIFI, Server, wait_until
from timebandits.errors import UserError
from timebandits.web.lan.address import wifi_address
from timebandits.web.lan.wifi import Wifi
from timebandits.web.reach import Reach, public_origin
from timebandits.web.routes import make_app

NGINX = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
with_nginx = pytest.mark.skipif(not NGINX and not os.environ.get("CI"), reason="needs nginx")
with_wifi = pytest.mark.skipif(sys.platform == "darwin", reason="macOS has no 127.0.0.2")


def listens(host, port):
    with socket.socket() as probe:
        return probe.connect_ex((host, port)) == 0


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        return taken.getsockname()[1]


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
            assert phone.hello()["wifi_switch"] is None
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
            return Wifi(host.rooms, reach, make_app(host.rooms, reach), lambda: network[0])

        wifi = host.run(begin())
        host.create()
        ada = host.open("Ada")
        with pytest.raises(UserError, match="cannot find a Wi-Fi"):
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
        host.run(wifi.close())


@pytest.mark.parametrize(
    ("adapters", "chosen"),
    [
        ({"lo": "127.0.0.1", "docker0": "172.17.0.1", "wlp3s0": "10.0.0.7"}, "10.0.0.7"),
        ({"eth0": "10.9.0.2", "wlan0": "192.168.1.20", "tun0": "10.8.0.2"}, "192.168.1.20"),
        ({"Hyper-V Virtual Ethernet": "192.168.9.1", "Realtek GbE": "10.0.0.3"}, "10.0.0.3"),
        ({"en0": "169.254.3.3", "utun3": "10.8.0.2", "en5": ("fe80::1", 0, 0)}, None),
    ],
)
def test_the_wifi_is_told_from_addresses_that_no_phone_can_reach(monkeypatch, adapters, chosen):
    found = [
        SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip)])
        for name, ip in adapters.items()
    ]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: found)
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


@contextmanager
def nginx(folder, port, server, settings=""):
    temporary = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    (folder / "nginx.conf").write_text(f"""
        daemon off; master_process off; pid nginx.pid; events {{}}
        http {{
            access_log access.log; {" ".join(f"{each}_temp_path {each};" for each in temporary)}
            server {{
                listen 127.0.0.1:{port};
                location / {{
                    proxy_pass {server.url};
                    proxy_http_version 1.1;
                    proxy_set_header Upgrade $http_upgrade;
                    proxy_set_header Connection "upgrade";
                    {settings}
                }}
            }}
        }}""")
    with subprocess.Popen([NGINX, "-p", folder, "-c", "nginx.conf", "-e", "stderr"]) as proxy:
        try:
            wait_until(lambda: proxy.poll() is None and listens("127.0.0.1", port))
            yield
        finally:
            proxy.kill()


@pytest.mark.slow
@with_nginx
@pytest.mark.parametrize("settings", ["", "proxy_set_header Host $host;"])
def test_a_whole_game_is_played_through_nginx(tmp_path, folder, settings):
    port = free_port()
    public = f"http://localhost:{port}"
    with Server(folder, "--public-url", public) as server, nginx(tmp_path, port, server, settings):
        ada = Device(public)
        assert ada.get("/").status == 200
        assert ada.request("POST", "/api/hello", Origin=server.url).json.get("wifi_switch") is None
        code = ada.create(bots=["easy"], start=True)
        with ada.open(code) as tab:
            assert tab.next("table")["invitation"] == f"{public}/t/{code}"
            tab.play_to_the_end()
        with pytest.raises(InvalidStatus, match="403"):
            ada.open(code, "http://elsewhere.test")
    log = (tmp_path / "access.log").read_text()
    assert "/api/tables" in log and ada.token not in log


@pytest.mark.slow
@with_nginx
def test_nobody_becomes_the_host_through_a_proxy_that_the_server_was_not_told_of(tmp_path, folder):
    port = free_port()
    with Server(folder) as server, nginx(tmp_path, port, server):
        visitor = Device(f"http://127.0.0.1:{port}")
        assert "--public-url" in visitor.hello()["text"]
        assert visitor.request("POST", "/wifi", Origin=server.url).status == 404
        assert Device(server.url).hello()["address"] is None
