"""A tunnel for friends anywhere. Its other end is a stand-in on loopback, never the real one."""

import asyncio
import signal
import subprocess
import sys
import time

import psutil
import pytest

from tests.web.device import Device
from tests.web.name_server import name_server
from tests.web.server import Server, listens, serve_command, wait_until
from timebandits.server import limits
from timebandits.web.tunnel import cloudflared, dns_wait

pytestmark = [pytest.mark.slow, pytest.mark.skipif(sys.platform != "linux", reason="127.0.0.9")]


def friend(run, source="127.0.0.9"):
    return Device(run["link"], via=run["port"], source=source)


def has_ended(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_share_prints_a_link_through_which_a_friend_plays(folder, tunnel, monkeypatch):
    monkeypatch.setenv("TUNNEL_LOGLEVEL", "debug")
    with Server(folder, "--share") as server:
        run = tunnel()
        assert f"Friends join at {run['link']}" in server.output and "▄" in server.output
        assert "TUNNEL_LOGLEVEL" not in run["given"] and run["target"] != server.port
        bo = friend(run)
        assert "Secure" in bo.request("POST", "/api/hello").headers["set-cookie"]
        code = bo.create(bots=["easy"], start=True)
        assert b"<svg" in bo.get(f"/api/tables/{code}/qr.svg").body
        with bo.open(code) as tab:
            assert tab.next("table")["invitation"] == f"{run['link']}/t/{code}"
            tab.play_to_the_end()

        eve, path = friend(run, "127.0.0.66"), f"/api/tables/{code}"
        eve.guess_until_refused()
        assert friend(run).get(path).status == 200
        # The tunnel's header counts on the tunnel's port alone.
        assert Device(server.url).get(path, **{"CF-Connecting-IP": "127.0.0.66"}).status == 200
        crowd = friend(run, "127.0.0.67")
        tables = [crowd.create() for _ in range(5)]
        tabs = [crowd.open(tables[n % 5]) for n in range(limits.TUNNEL_ADDRESS_SOCKETS)]
        with crowd.open(code) as late, friend(run).open(code) as welcome:
            assert late.next("refused")["reason"] == "limit" and welcome.next("table")
        for tab in tabs:
            tab.socket.close()


@pytest.mark.parametrize("ending", ["SIGINT", "SIGKILL"])
def test_the_tunnel_ends_with_the_server(folder, tunnel, ending):
    with Server(folder, "--share") as server:
        assert not has_ended(tunnel()["pid"])
        server.process.send_signal(getattr(signal, ending))
        server.process.wait(60)
        wait_until(lambda: has_ended(tunnel()["pid"]))
        assert server.output.endswith("Press Ctrl-C to stop.\n")


def test_the_button_starts_one_tunnel_and_a_new_one_when_that_is_lost(folder, tunnel, tmp_path):
    with Server(folder) as server:
        ada = Device(server.url)
        port, code = ada.hello()["host_port"], ada.create()

        def press(path):
            assert ada.request("POST", path, url=port).status == 200

        def told(state):
            return tab.next("table", lambda table: table["host"]["tunnel"] == state)

        with ada.open(code) as tab:
            assert told("off") and not (tmp_path / "bin" / "run.json").exists()
            press("/share")
            press("/share")
            assert told("open")["invitation"] == f"{tunnel()['link']}/t/{code}"
            family = psutil.Process(server.process.pid).children(recursive=True)
            assert sum("keeper.py" in " ".join(each.cmdline()) for each in family) == 1

            first = tunnel()
            psutil.Process(first["pid"]).kill()
            lost = told("lost")
            assert lost["invitation"] is None and "stopped" in lost["host"]["tunnel_trouble"]
            assert server.output.count("The link for friends is lost") == 1
            press("/share")
            assert first["link"] not in told("open")["invitation"]

            forgotten = 'ERR Register tunnel error error="Unauthorized: Tunnel not found"'
            (tmp_path / "bin" / "say").write_text(forgotten)
            assert "closed the tunnel" in told("lost")["host"]["tunnel_trouble"]
            press("/share")
            told("open")
            press("/share/stop")
            assert told("off")["invitation"] is None
            assert has_ended(tunnel()["pid"]) and not listens("127.0.0.1", tunnel()["target"])


def test_with_no_internet_share_gives_cloudflareds_own_cause(folder, tunnel, tmp_path):
    (tmp_path / "bin" / "offline").touch()
    ended = subprocess.run(serve_command(folder, "--share"), capture_output=True, text=True)
    assert (ended.returncode, ended.stderr.count("\n")) == (1, 1)
    assert "failed to request quick Tunnel" in ended.stderr and "Friends" not in ended.stdout


@pytest.mark.parametrize("connects", [False, True])
def test_a_tunnel_that_cannot_get_through_is_given_up(tunnel, tmp_path, monkeypatch, connects):
    if not connects:
        (tmp_path / "bin" / "blocked").touch()
    monkeypatch.setattr(cloudflared, "RECONNECT_SECONDS" if connects else "CONNECT_SECONDS", 1)
    links = []

    def lose_it(link):
        links.append(link)
        (tmp_path / "bin" / "say").write_text("INF Retrying connection in up to 2s connIndex=0")

    cause = asyncio.run(cloudflared.run(cloudflared.find_program(), "http://127.0.0.1:1", lose_it))
    assert "cannot reach Cloudflare" in cause and len(links) == connects


def when_shown(look):
    """What `look` gives at the moment when the link is shown."""

    async def share():
        shown = asyncio.get_running_loop().create_future()
        program, target = cloudflared.find_program(), "http://127.0.0.1:1"
        running = asyncio.create_task(
            cloudflared.run(program, target, lambda _: shown.set_result(look()))
        )
        await asyncio.wait([shown, running], return_when=asyncio.FIRST_COMPLETED)
        running.cancel()
        await asyncio.wait([running])
        return shown.result()

    return asyncio.run(share())


def test_it_gets_through_where_udp_is_blocked(tunnel, tmp_path):
    (tmp_path / "bin" / "no-udp").touch()
    assert when_shown(lambda: True)


def test_the_link_waits_for_its_name_and_no_cache_hears_that_it_is_missing(tunnel, monkeypatch):
    monkeypatch.setattr(dns_wait, "PAUSE", 0)
    name_server().denials = 3
    assert when_shown(lambda: name_server().denials) == 0
    assert not name_server().cached_as_missing


@pytest.mark.parametrize("network", ["closed", "diverted"])
def test_where_the_name_cannot_be_asked_for_it_is_given_time(tunnel, monkeypatch, network):
    monkeypatch.setattr(dns_wait, "BLIND_SECONDS", 0.5)
    name_server().denials, name_server().network = 1, network
    began = time.monotonic()
    asyncio.run(dns_wait.until_published("stand-in.trycloudflare.com"))
    assert time.monotonic() - began > 0.45 and not name_server().cached_as_missing


def test_without_the_program_share_and_its_button_say_how_to_install_it(
    folder, tmp_path, monkeypatch
):
    monkeypatch.setenv("PATH", str(tmp_path))
    ended = subprocess.run(serve_command(folder, "--share"), capture_output=True, text=True)
    assert (ended.returncode, ended.stdout) == (1, "") and "Install" in ended.stderr
    with Server(folder) as server:
        ada = Device(server.url)
        assert "Install" in ada.request("POST", "/share", url=ada.hello()["host_port"]).json["text"]
    assert "brew" in cloudflared.how_to_install("darwin")
    assert "winget" in cloudflared.how_to_install("win32")
