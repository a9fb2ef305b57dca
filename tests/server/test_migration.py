"""A database from any release opens whole, and nobody else's is touched."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.server.files import change_page, pages_of, run_sql
from tests.server.host import Host, play_out
from timebandits.errors import UserError
from timebandits.match.undo import undo_point
from timebandits.server.storage import migrations
from timebandits.server.storage.database import Database
from timebandits.server.storage.files import FILE_NAME
from timebandits.server.upkeep import expire

STORED = Path(__file__).with_name("stored")
FIRST = STORED / "tables-1.sqlite3"


def facts_of(match):
    setup, progress = match.setup, match.progress
    facts = {
        "seats": [f"{seat.name}, {seat.bot}, {seat.covered}" for seat in setup.seats],
        "settings": [setup.rules.name, setup.hints, list(setup.shortest), setup.rematch],
    }
    if progress:
        game = progress.game
        facts["hands"] = [", ".join(sorted(map(str, game.hand(n)))) for n in range(game.players)]
        facts["moves"] = [len(game.moves), len(progress.public.moves), undo_point(match, 0)]
    return facts


def assert_whole(host, sample):
    expected = json.loads(sample.with_suffix(".json").read_text("utf-8"))
    assert {game.code for game in host.hello().games} == set(expected)
    assert {code: facts_of(host.find(code).match) for code in expected} == expected


@pytest.fixture
def old(tmp_path):
    shutil.copy(FIRST, tmp_path / FILE_NAME)
    return tmp_path


@pytest.mark.parametrize("sample", sorted(STORED.glob("*.sqlite3")), ids=lambda path: path.stem)
def test_a_database_from_an_earlier_release_opens_as_it_was(sample, tmp_path):
    """Never remake a sample. When the format changes, add one."""
    shutil.copy(sample, tmp_path / FILE_NAME)
    with closing(Host(tmp_path)) as host:
        assert_whole(host, sample)
        games = {game.phase: game for game in host.hello().games}
        assert " win" in games["over"].result and games["over"].cards_left == 0
        assert all(game.updated > 1_700_000_000 for game in games.values())
        ada = host.open("Ada", games["lobby"].code)
        ada.send("start")
        play_out([ada])


def test_a_seat_from_before_lasting_codes_gets_one(old):
    with closing(Host(old)) as host:
        ada, phone = host.open("Ada", "MJFSJN"), host.open("Phone", "MJFSJN")
        hand = ada.you["hand"]
        phone.send("claim", code=ada.send("move_seat", seat=0)[-1]["code"])
        assert phone.you["hand"] == hand


def test_a_migration_that_is_cut_short_leaves_the_old_database_whole(old, monkeypatch):
    def fail(*_):
        raise sqlite3.OperationalError("disk I/O error")

    with monkeypatch.context() as patch, pytest.raises(UserError, match="disk I/O error"):
        patch.setattr(migrations, "summarise", fail)
        Database(old)
    assert run_sql(old, "PRAGMA user_version") == [(1,)]
    with closing(Host(old)) as host:
        assert_whole(host, FIRST)


def test_a_game_that_was_damaged_before_the_migration_stays_on_its_players_list(old):
    run_sql(old, "UPDATE setups SET body = substr(body, 1, 99) WHERE code = 'MJFSJN'")
    with closing(Host(old)) as host:
        (damaged,) = [game for game in host.hello().games if game.phase == "damaged"]
        assert (damaged.code, damaged.updated) == ("MJFSJN", 0)


def test_a_flipped_bit_in_a_code_is_put_right_before_the_migration(old):
    for page in pages_of(old, "setups"):
        change_page(old, page, lambda data: data.replace(b"MJFSJN", b"\xcdJFSJN"))
    with closing(Host(old)) as host:
        assert_whole(host, FIRST)


@pytest.mark.parametrize("sample", sorted(STORED.glob("*.sqlite3")), ids=lambda path: path.stem)
def test_an_old_lobby_gets_its_thirty_days_from_the_migration(sample, tmp_path):
    shutil.copy(sample, tmp_path / FILE_NAME)
    with closing(Host(tmp_path)) as host:
        for hours, lobbies in ((30 * 24, 1), (1, 0)):
            host.run(expire(host.rooms, host.store, None, hours))
            assert [game.phase for game in host.hello().games].count("lobby") == lobbies


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ("CREATE TABLE recipes (name)", "another program's"),
        ("CREATE TABLE setups (name); PRAGMA user_version = 1", "another program's"),
        ("PRAGMA journal_mode = WAL; CREATE TABLE a (b); PRAGMA user_version = 2", "another"),
        ("PRAGMA application_id = 7", "another program's"),
        (f"PRAGMA application_id = {migrations.APPLICATION_ID}; PRAGMA user_version = 99", "newer"),
        (None, "not a database"),
    ],
)
def test_a_foreign_or_newer_database_is_named_and_left_byte_for_byte(tmp_path, script, cause):
    path = tmp_path / FILE_NAME
    if script:
        with closing(sqlite3.connect(path)) as sql:
            sql.executescript(script)
    else:
        path.write_bytes(b"a letter " * 99)
    contents = path.read_bytes()
    with pytest.raises(UserError, match=f"{FILE_NAME}: .*{cause}"):
        Database(tmp_path)
    assert path.read_bytes() == contents
