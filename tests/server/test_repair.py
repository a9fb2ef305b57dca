"""Damage to the file is named for what it is, and costs no game that can still be read."""

import shlex

import pytest
from click.testing import CliRunner

from tests.server.files import PAGE, change_page, pages_of, run_sql
from tests.server.host import BOT, play_out
from tests.web.stacked import match_for
from timebandits import Game
from timebandits.cli import main
from timebandits.errors import UserError
from timebandits.match.refusal import Refusal
from timebandits.server.storage.database import Database
from timebandits.server.storage.files import FILE_NAME

GAMES = 40
INDEXES = [
    "participants_by_device",
    *(f"sqlite_autoindex_{table}_1" for table in ("games", "setups", "participants")),
]


@pytest.fixture
def codes(host):
    """Of the games in a stopped host's database."""
    for seed in range(GAMES):
        host.put(match_for(Game(2, seed), ["Ada", BOT]))
    host.stop()
    return set(host.store.codes)


def zero(host, name):
    change_page(host.folder, pages_of(host.folder, name)[0], lambda _: bytes(PAGE))


def repair(folder):
    return CliRunner().invoke(main, ["repair", "--data", str(folder)])


def assert_all_play_on(host, codes):
    assert {game.code for game in host.hello().games if game.phase == "playing"} == codes
    assert all(host.find(code).match.progress for code in codes)
    host.create(bots=["easy"], start=True)
    play_out([host.open("Ada")])


@pytest.mark.parametrize("index", INDEXES)
def test_a_zeroed_index_is_rebuilt_at_the_start(host, codes, index, caplog):
    zero(host, index)
    damaged = (host.folder / FILE_NAME).read_bytes()
    host.start()
    assert "An index of the database" in caplog.text and "full" not in caplog.text
    assert (host.folder / "tables-damaged-1.sqlite3").read_bytes() == damaged
    assert_all_play_on(host, codes)


def test_an_index_that_is_damaged_while_the_server_runs_is_rebuilt_too(host, codes):
    host.start()
    zero(host, "participants_by_device")
    assert_all_play_on(host, codes)


@pytest.mark.parametrize("where", ["games", "setups", "participants", *INDEXES[1:]])
@pytest.mark.parametrize("bit", [1, 128])
def test_a_flipped_bit_in_a_tables_code_loses_nothing(host, codes, where, bit):
    code = host.code.encode()
    flipped = bytes([code[0] ^ bit]) + code[1:]
    for page in pages_of(host.folder, where):
        change_page(host.folder, page, lambda data: data.replace(code, flipped, 1))
    assert flipped in (host.folder / FILE_NAME).read_bytes()
    host.start()
    assert_all_play_on(host, codes)


@pytest.mark.parametrize("table", ["games", "setups", "participants"])
def test_repair_saves_every_readable_game_and_keeps_the_damaged_file(host, codes, table, caplog):
    page = pages_of(host.folder, table)[0]
    ((on_page,),) = run_sql(host.folder, "SELECT ncell FROM dbstat WHERE pageno = ?", page)
    lost = 0 if table == "participants" else min(on_page, GAMES)
    zero(host, table)
    host.start()
    assert "timebandits repair" in caplog.text
    host.stop()
    damaged = (host.folder / FILE_NAME).read_bytes()
    assert repair(host.folder).output.startswith(f"Saved {GAMES - lost or 'no'} games")
    assert (host.folder / "tables-damaged-1.sqlite3").read_bytes() == damaged
    assert "is sound" in repair(host.folder).output
    host.start()
    phases = [game.phase for game in host.hello().games]
    assert (phases.count("playing"), phases.count("damaged")) == (GAMES - lost, lost)


def test_until_a_repair_a_game_on_a_lost_page_names_the_cause_and_the_rest_play_on(host, codes):
    ((first,),) = run_sql(host.folder, "SELECT code FROM setups WHERE rowid = 1")
    zero(host, "setups")
    host.start()
    with pytest.raises(Refusal, match=r"database is damaged.*timebandits repair"):
        host.find(first)
    assert [game.phase for game in host.hello().games].count("playing") > GAMES / 2
    play_out([host.open("Ada")])


def test_repair_says_when_there_is_nothing_that_it_can_do(tmp_path):
    assert "there is no" in repair(tmp_path).output
    (tmp_path / FILE_NAME).write_bytes(b"a letter " * 99)
    assert "not a database" in repair(tmp_path).output
    assert "backup" in repair(tmp_path).output


def test_the_advice_can_be_typed_as_it_stands_and_saves_a_file_that_was_cut_short(host, codes):
    file = host.folder / FILE_NAME
    whole = file.read_bytes()
    for size in range(len(whole) - PAGE, PAGE, -PAGE * 3 // 4):
        file.write_bytes(whole[:size])
        with pytest.raises(UserError) as refusal:
            Database(host.folder)
        _, *command = shlex.split(str(refusal.value).split("`")[1])
        assert "Saved" in CliRunner().invoke(main, command).output
        (kept,) = host.folder.glob("tables-damaged-*")
        assert kept.read_bytes() == whole[:size]
        kept.unlink()
        saved = dict(run_sql(host.folder, "SELECT code, status FROM games"))
        assert saved.keys() <= codes
        if size == len(whole) - PAGE:
            assert list(saved.values()).count("playing") > GAMES / 2
        Database(host.folder).close()
