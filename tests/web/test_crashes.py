"""Kills, a full disk, and folders that cannot be used."""

import contextlib
import os
import random
import shutil
import signal
import subprocess
import sys
import threading
from http.client import HTTPException

import psutil
import pytest
from websockets.exceptions import WebSocketException

from tests.engine.scene import HEIST, Scene
from tests.web.device import Device, is_asked, is_over
from tests.web.forked_server import ForkedServer
from tests.web.server import Server, serve_command, wait_until
from tests.web.stacked import store_table, token_of
from timebandits import Game
from timebandits.engine.record import read_record

pytestmark = pytest.mark.slow
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="sets another process's limits")


class Player(threading.Thread):
    """Plays game after game as fast as it can, and checks each return against what it was told."""

    def __init__(self, url, stop):
        super().__init__(daemon=True)
        self.device, self.stop = Device(url), stop
        self.code, self.log, self.hands = None, [], {}
        self.moves, self.faults = 0, []

    def run(self):
        while not self.stop.is_set():
            try:
                self.code = self.code or self.device.create(bots=["random", "easy"], start=True)
                with self.device.open(self.code) as tab:
                    self.play(tab)
            except (OSError, EOFError, HTTPException, WebSocketException):
                self.stop.wait(0.05)
            except Exception as fault:
                self.faults.append(fault)
                return

    def play(self, tab):
        tab.next("table")
        game = tab.next("game")
        assert game["events"][: len(self.log)] == self.log
        while True:
            self.log = [told for told in self.log if told["n"] < game["since"]] + game["events"]
            if is_over(game):
                break
            if is_asked(game):
                self.hands[self.log[-1]["n"] + 1] = game["you"]["hand"]
                tab.answer(game, random.randrange(len(game["you"]["ask"]["offers"])))
            game = tab.next("game")
            self.moves += 1
        played = read_record(self.device.get(f"/api/tables/{self.code}/record").body).game
        for moves, hand in self.hands.items():
            assert [card.name for card in played.rewound(moves).hand(0)] == hand
        self.code, self.log, self.hands = None, [], {}


def test_twenty_kills_under_load_lose_no_acknowledged_move(folder):
    stop = threading.Event()
    with ForkedServer(folder) as server:
        players = [Player(server.url, stop) for _ in range(8)]

        def everyone_moves(times):
            goals = [player.moves + times for player in players]
            wait_until(
                lambda: all(
                    player.faults or player.moves >= goal
                    for player, goal in zip(players, goals, strict=True)
                )
            )

        try:
            for player in players:
                player.start()
            for kill in range(20):
                everyone_moves(3 + kill % 7)
                server.kill()
                server.start()
            everyone_moves(1)
        finally:
            stop.set()
        assert [fault for player in players for fault in player.faults] == []
        assert "over" in [game["phase"] for game in players[0].device.hello()["games"]]


def test_workers_die_with_a_server_that_is_killed(folder):
    store_table(folder, "BBBBBB", Game(seed=1, height_order=[1, 0]), ["Ada", ("Vega", "hard")])
    with Server(folder) as server, Device(server.url, token_of("Ada")).open("BBBBBB") as tab:
        tab.send("hint", version=tab.next_question()["you"]["version"])
        tab.next("hint")
        workers = psutil.Process(server.process.pid).children(recursive=True)
        assert len(workers) >= 2
        server.kill()
        wait_until(lambda: not any(map(is_alive, workers)))


def is_alive(process):
    with contextlib.suppress(psutil.NoSuchProcess):
        return process.status() != psutil.STATUS_ZOMBIE
    return False


@pytest.mark.skipif(sys.platform == "win32", reason="signals")
@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM])
def test_stopping_the_server_is_quiet_even_in_the_middle_of_a_game(folder, ending):
    with Server(folder) as server:
        ada = Device(server.url)
        with ada.open(ada.create(bots=["hard"], start=True)) as tab:
            tab.answer(tab.next_question())
            tab.next_question()
            server.process.send_signal(ending)
            assert server.process.wait(60) in (0, -signal.SIGTERM)
        assert server.output.endswith("Press Ctrl-C to stop.\n")


@pytest.mark.skipif(sys.platform == "win32", reason="signals")
def test_after_its_terminal_is_closed_every_game_is_in_the_one_file(folder, tmp_path):
    with Server(folder) as server:
        ada = Device(server.url)
        code = ada.create(bots=["easy"], start=True)
        server.process.send_signal(signal.SIGHUP)
        assert server.process.wait(60) == 0
    (tmp_path / "copy").mkdir()
    shutil.copy(folder / "tables.sqlite3", tmp_path / "copy")
    with Server(tmp_path / "copy") as server:
        assert Device(server.url, ada.token).hello()["games"][0]["code"] == code


@on_linux
def test_when_the_disk_takes_no_more_a_move_is_refused_and_nothing_is_lost(folder):
    store_table(folder, "BBBBBB", Scene(f"{HEIST}, Og").game, ["Ada", "Bo"])
    with Server(folder) as server:
        ada, process = Device(server.url, token_of("Ada")), psutil.Process(server.process.pid)
        with ada.open("BBBBBB") as tab:
            tab.answer(tab.next_question())
            asked = tab.next_question()
            usual = process.rlimit(psutil.RLIMIT_FSIZE)
            process.rlimit(psutil.RLIMIT_FSIZE, (2000, usual[1]))
            tab.answer(asked)
            assert "disk may be full" in tab.next("refused")["text"]
            assert ada.request("POST", "/api/tables").status == 503
            assert "Cannot save" in server.output and "Traceback" not in server.output
            process.rlimit(psutil.RLIMIT_FSIZE, usual)
            tab.answer(asked)
            asked = tab.next_question()
        server.kill()
        server.start()
        with ada.open("BBBBBB") as tab:
            assert tab.next_question()["you"] == asked["you"]


def refusal(folder, *options, before=()):
    command = [*before, *serve_command(folder, *options)]
    ended = subprocess.run(command, capture_output=True, text=True, timeout=120)
    assert (ended.returncode, ended.stdout, ended.stderr.count("\n")) == (1, "", 1), ended.stderr
    return ended.stderr


@on_linux
@pytest.mark.parametrize("locked", [".", "tables.sqlite3"])
def test_a_read_only_data_folder_is_named_and_left_as_it_was(folder, locked):
    store_table(folder, "BBBBBB", Game(2, seed=1), ["Ada", "Bo"])
    saved = (folder / "tables.sqlite3").read_bytes()
    (folder / "server.lock").touch()
    (folder / locked).chmod(0o500)
    # Root may write anywhere, unless it gives that up.
    as_a_user = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
    message = refusal(folder, before=as_a_user)
    assert str(folder) in message and "Permission denied" in message
    assert (folder / "tables.sqlite3").read_bytes() == saved


def test_a_data_folder_that_is_a_file_is_named(folder):
    folder.touch()
    assert f"cannot keep games in {folder}" in refusal(folder)


def test_a_second_server_says_where_the_first_is_and_leaves_it_alone(server, folder):
    for port in (0, server.port):
        assert f"already running at {server.url}" in refusal(server.folder, "--port", port)
    assert "Choose another with --port" in refusal(folder, "--port", server.port)
    assert Device(server.url).create()


@pytest.mark.parametrize(
    ("option", "value"),
    [
        ("--public-url", "cards.test/play"),
        ("--rules", "publishd"),
        ("--wifi-address", "kitchen"),
        ("--host", "kitchen"),
        ("--trust-proxy", "nginx"),
    ],
)
def test_a_bad_option_gets_one_line(folder, option, value):
    assert value in refusal(folder, option, value)
