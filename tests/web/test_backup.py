"""`timebandits backup`, while games go on."""

import asyncio
import json
import shutil
import sqlite3
import stat
import sys
from contextlib import closing

import pytest
from click.testing import CliRunner
from websockets.asyncio.client import connect

from tests.server.host import Host
from tests.web.device import Device, is_asked
from tests.web.server import Server
from tests.web.stacked import match_for, store_matches, store_table, token_of
from timebandits import Game
from timebandits.cli import main
from timebandits.web.server import allow_many_sockets

TABLES = 500


def backup(folder, file):
    return CliRunner().invoke(main, ["backup", str(file), "--data", str(folder)])


async def play_through_a_backup(server, codes, file):
    """Each table's version as last acknowledged before the backup began, and after it ended."""
    versions, playing = {}, asyncio.Semaphore(0)

    async def play(code):
        cookie = {"Cookie": f"timebandits={token_of('Ada')}"}
        address = f"ws://127.0.0.1:{server.port}/ws/{code}"
        options = {"proxy": None, "open_timeout": 120, "ping_interval": None}
        async with connect(address, additional_headers=cookie, **options) as page:
            async for text in page:
                if (told := json.loads(text))["type"] == "game" and is_asked(told):
                    version = told["you"]["version"]
                    if version and not versions.get(code):
                        playing.release()
                    versions[code] = version
                    await asyncio.sleep(1)
                    await page.send(json.dumps({"type": "answer", "version": version, "offer": 0}))

    players = [asyncio.create_task(play(code)) for code in codes]
    async with asyncio.timeout(300):
        for _ in codes:
            await playing.acquire()
    before = dict(versions)
    command = ["-m", "timebandits", "backup", file, "--data", server.folder]
    process = await asyncio.create_subprocess_exec(sys.executable, *command)
    assert await process.wait() == 0
    while versions == before:
        await asyncio.sleep(0.05)
    for player in players:
        player.cancel()
    await asyncio.gather(*players, return_exceptions=True)
    return before


@pytest.mark.slow
def test_a_backup_during_play_at_500_tables_holds_every_move_made_before_it(folder, tmp_path):
    allow_many_sockets()
    seats = ["Ada", ("Vega", "easy")]
    games = {f"T{number:05}": match_for(Game(2, seed=number), seats) for number in range(TABLES)}
    store_matches(folder, games)
    with Server(folder) as server:
        acknowledged = asyncio.run(play_through_a_backup(server, games, tmp_path / "copy"))
        server.kill()
        assert server.output.endswith("Press Ctrl-C to stop.\n")
    (tmp_path / "restored").mkdir()
    shutil.copy(tmp_path / "copy", tmp_path / "restored" / "tables.sqlite3")
    with closing(Host(tmp_path / "restored")) as restored, closing(Host(folder)) as live:
        assert restored.store.codes == set(games)
        for code, version in acknowledged.items():
            then, later = (host.find(code).match.progress for host in (restored, live))
            assert then.version(0) >= version > 0
            assert then.game.moves == later.game.moves[: len(then.game.moves)]


def test_a_backup_is_one_private_file_and_replaces_only_an_earlier_one(folder, tmp_path):
    store_table(folder, "BBBBBB", Game(2, seed=1), ["Ada", "Bo"])
    (shelf := tmp_path / "shelf").mkdir()
    for _ in range(2):
        assert "Saved 1 game" in backup(folder, shelf / "nightly").output
    assert [file.name for file in shelf.iterdir()] == ["nightly"]
    assert sys.platform == "win32" or stat.S_IMODE((shelf / "nightly").stat().st_mode) == 0o600

    (shelf / "notes").write_text("mine")
    with closing(sqlite3.connect(shelf / "other")) as other:
        other.execute("CREATE TABLE recipes (name)")
    for file in (shelf / "notes", shelf / "other", folder / "tables.sqlite3"):
        held = file.read_bytes()
        assert backup(folder, file).exit_code == 1 and file.read_bytes() == held
    assert "folder" in backup(folder, shelf).output
    assert "cannot write" in backup(folder, shelf / "no" / "such").output
    assert "--data" in backup(shelf, tmp_path / "copy").output


def test_a_damaged_database_does_not_replace_a_good_backup(folder, tmp_path):
    store_table(folder, "BBBBBB", Game(2, seed=1), ["Ada", "Bo"])
    backup(folder, tmp_path / "copy")
    good, database = (tmp_path / "copy").read_bytes(), folder / "tables.sqlite3"
    database.write_bytes(good[:4096] + b"\xff" * (len(good) - 4096))
    assert "cannot back up" in backup(folder, tmp_path / "copy").output
    assert (tmp_path / "copy").read_bytes() == good


def test_a_backup_never_replaces_the_games_of_a_stopped_server(folder, tmp_path):
    store_table(folder, "BBBBBB", Game(2, seed=1), ["Ada", "Bo"])
    (other := tmp_path / "other").mkdir()
    games = other / "tables.sqlite3"
    for _ in range(2):  # until it is served, it is only a backup
        assert backup(folder, games).exit_code == 0
    with Server(other) as server:
        Device(server.url).create(name="Cy")
        server.process.terminate()
        server.process.wait()
    held = games.read_bytes()
    assert "server's own database" in backup(folder, games).output
    assert games.read_bytes() == held


@pytest.mark.parametrize("command", [["serve"], ["repair"], ["backup", "copy"]])
def test_a_backup_given_as_the_data_folder_is_told_how_to_restore_it(tmp_path, command):
    (file := tmp_path / "games.sqlite3").touch()
    refused = CliRunner().invoke(main, [*command, "--data", str(file)])
    assert refused.exit_code == 1 and "empty folder as tables.sqlite3" in refused.output
