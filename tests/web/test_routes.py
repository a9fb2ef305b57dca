import os
import subprocess
import sys

import pytest

from tests.web.device import Device
from tests.web.server import wait_until
from timebandits.engine.record import read_record

pytestmark = pytest.mark.slow


def test_a_game_from_the_front_page_to_its_record(server):
    ada = Device(server.url)
    greeting = ada.hello()
    assert greeting["newcomer"] and greeting["games"] == []
    rules = ada.get(f"/api/rules/{greeting['rule_sets'][0]['key']}").json
    assert len(rules["cards"]) == 83 and rules["rulebook"][0]["paragraphs"]
    code = ada.create(name="Ada", bots=["normal", "easy"], start=True)
    assert ada.get(f"/api/tables/{code.lower()}").json == {"code": code}
    for download in ("record", "replay"):
        assert ada.get(f"/api/tables/{code}/{download}").status == 403
    with ada.open(f"{code}?coach=1") as tab:
        end = tab.play_to_the_end()
    assert any(told["you"]["tip"] for told in tab.received if told["type"] == "game")
    record = ada.get(f"/api/tables/{code}/record")
    assert "attachment" in record.headers["content-disposition"]
    assert read_record(record.body).game.winner == end["board"]["winner"]
    assert ada.get(f"/api/tables/{code}/replay").json["frames"][-1]["board"] == end["board"]
    assert ada.hello()["games"][0]["result"] == end["standing"]


def test_a_token_travels_only_in_a_cookie_that_scripts_cannot_read(server):
    ada = Device(server.url, token="guessable")
    reply = ada.request("POST", "/api/hello")
    assert {"httponly", "samesite=lax"} <= set(reply.headers["set-cookie"].lower().split("; "))
    assert len(ada.token) == 43
    code = ada.create(bots=["easy"], start=True)
    with ada.open(code) as tab:
        tab.next("game")
    stored = b"".join(path.read_bytes() for path in server.folder.glob("tables*"))
    assert code.encode() in stored and ada.token.encode() not in stored
    assert ada.token not in f"{tab.received} {ada.hello()} {ada.get(f'/t/{code}').body}"


def test_the_link_makes_a_spectator_of_anyone_else(server):
    code = Device(server.url).create(bots=["easy"], start=True)
    with Device(server.url).open(code) as tab:
        assert tab.next("game")["you"] is None


@pytest.mark.parametrize(
    ("method", "path", "body", "reason"),
    [
        ("GET", "/api/tables/AAAAAA", None, "no_table"),
        ("GET", "/api/tables/%00%ff/record", None, "no_table"),
        ("GET", "/api/rules/none", None, "no_table"),
        ("POST", "/api/tables", b"\xff{", "malformed"),
        ("POST", "/api/tables", {"bots": ["easy"] * 7}, "malformed"),
        ("POST", "/api/tables", {"bots": ["easy"] * 6}, "not_allowed"),
        ("POST", "/api/tables", {"bots": ["genius"]}, "not_allowed"),
        ("POST", "/api/tables", {"start": True}, "not_allowed"),
        ("POST", "/api/tables", {"name": "x" * 5000}, "limit"),
    ],
)
def test_a_bad_request_is_refused_with_its_cause(server, method, path, body, reason):
    reply = Device(server.url).request(method, path, body)
    assert reply.status >= 400 and reply.json["reason"] == reason and reply.json["text"]


@pytest.mark.skipif(sys.platform == "win32", reason="its browser is a shell script")
def test_the_bare_command_opens_a_browser_and_so_does_running_it_again(tmp_path):
    opened, browser = tmp_path / "opened", tmp_path / "browser"
    browser.write_text(f'#!/bin/sh\necho "$1" >> "{opened}"\n')
    browser.chmod(0o700)
    opened.touch()
    # Any free port, since the usual one may be somebody's game.
    bare = "from timebandits.cli import main; main([], default_map={'serve': {'port': 0}})"
    settings = os.environ | {"BROWSER": str(browser), "TIMEBANDITS_DATA": str(tmp_path / "data")}
    with subprocess.Popen([sys.executable, "-c", bare], env=settings) as first:
        try:
            url = wait_until(lambda: opened.read_text().strip())
            assert Device(url).create(bots=["easy"], start=True)
            again = subprocess.run([sys.executable, "-c", bare], env=settings, capture_output=True)
            assert f"already running at {url}".encode() in again.stderr
            wait_until(lambda: opened.read_text().split() == [url, url])
        finally:
            first.kill()
