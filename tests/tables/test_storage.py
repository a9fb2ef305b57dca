"""Nothing is told before it is on disk, and a fault of the disk loses nothing."""

import asyncio
import json
import shutil
import sqlite3
import threading
from contextlib import closing
from pathlib import Path

import pytest

from tests.engine.scene import HEIST, Scene
from tests.tables.room import BOT, Room, at_once, device, play_out
from timebandits import Game
from timebandits.errors import UserError
from timebandits.tables import autoplay
from timebandits.tables.database import FILE_NAME, Database
from timebandits.tables.front_page import hello
from timebandits.tables.refusal import Refusal

STORED = Path(__file__).with_name("stored")


def run_sql(folder, statement, *values):
    with closing(sqlite3.connect(folder / FILE_NAME)) as sql, sql:
        return sql.execute(statement, values).fetchall()


def test_a_commit_waits_for_the_disk(tmp_path):
    with closing(Database(tmp_path)) as database:
        settings = ("journal_mode", "synchronous", "fullfsync")
        found = [database._sql.execute(f"PRAGMA {each}").fetchone()[0] for each in settings]
    assert found == ["wal", 2, 1]


def test_nobody_hears_of_a_move_until_it_is_committed(room, monkeypatch):
    ada, bo = room.deal(Scene(HEIST).game, "Ada", "Bo")
    writing, go_on, write = threading.Event(), threading.Event(), Database.write
    monkeypatch.setattr(Database, "write", lambda *it: (writing.set(), go_on.wait(), write(*it)))

    async def begin():
        move = asyncio.create_task(ada.command("answer", version=0, offer=0))
        await asyncio.to_thread(writing.wait)
        return move

    move = room.run(begin())
    try:
        assert [page.board["question"] for page in (ada, bo, room.open("Ada"))] == ["travel"] * 3
    finally:
        go_on.set()
    room.run(asyncio.wait([move]))
    assert bo.ask


def test_tables_share_a_commit(room, monkeypatch):
    pages = [room.deal(Scene(HEIST).game, "Ada", "Bo")[0] for _ in range(10)]
    batches, write = [], Database.write
    monkeypatch.setattr(Database, "write", lambda *it: (batches.append(it[1]), write(*it)))
    at_once(room, *(page.command("answer", version=0, offer=0) for page in pages))
    assert [len(batch.moves) for batch in batches] == [10]


def test_an_answer_from_before_a_restart_is_not_made_twice(room):
    ada, _ = room.deal(Scene(f"{HEIST}, Og").game, "Ada", "Bo")
    ada.answer(0)
    room.restart()
    back = room.open("Ada")
    assert back.you == ada.you and back.you["undo"]
    assert back.refusal("answer", version=0, offer=0)["reason"] == "stale"


def test_a_full_disk_refuses_clearly_and_the_game_goes_on_when_there_is_room(room):
    sql = room.venue.store._database._sql
    room.create()
    ada = room.open("Ada")
    sql.execute("PRAGMA max_page_count = 1")  # no more than it has
    with pytest.raises(Refusal, match="disk is full"):
        for _ in range(100):
            room.create(bots=["easy"], start=True)
    made = {code for (code,) in run_sql(room.folder, "SELECT code FROM setups")}
    assert room.venue.store.codes == made
    sql.execute("PRAGMA max_page_count = 100000")
    ada.send("add_bot")
    ada.send("start")
    play_out([ada])


def test_a_bot_whose_move_cannot_be_saved_says_so_and_tries_again(room, monkeypatch):
    monkeypatch.setattr(autoplay, "RETRY_AFTER", 0)
    (ada,) = room.deal(Scene(HEIST).game, "Ada", BOT)
    outcomes, write = iter([True, False]), Database.write

    def flaky(database, batch):
        if not next(outcomes, True):
            raise sqlite3.OperationalError("disk I/O error")
        write(database, batch)

    monkeypatch.setattr(Database, "write", flaky)
    assert [told["reason"] for told in ada.tap("Heist") if "reason" in told] == ["failed"]
    play_out([ada])


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE moves SET body = replace(body, 'Fine Wine', 'Kings Ransom') WHERE code = ?",
        "UPDATE moves SET body = substr(body, 1, 30) WHERE code = ?",
        "UPDATE setups SET body = replace(body, 'Bo', 'Al') WHERE code = ?",
        "UPDATE setups SET body = CAST(x'fffe00' AS TEXT) WHERE code = ?",
        "UPDATE setups SET body = 7 WHERE code = ?",
        "DELETE FROM moves WHERE code = ?",
    ],
)
def test_a_damaged_game_reports_it_and_every_other_plays_on(room, damage):
    room.deal(Scene(HEIST).game, "Ada", "Bo")[0].tap("Heist")
    broken = room.code
    room.deal(Game(2, seed=1), "Ada", BOT)
    run_sql(room.folder, damage, broken)
    room.restart()
    with pytest.raises(Refusal, match="damaged"):
        room.find(broken)
    games = room.run(hello(room.hall, device("Ada"), is_host=False)).games
    assert [game.phase for game in games] == ["playing", "damaged"]
    play_out([room.open("Ada")])


def test_a_foreign_or_newer_database_is_named_and_left_alone(tmp_path):
    path = tmp_path / FILE_NAME
    run_sql(tmp_path, "PRAGMA user_version = 999")
    for contents, cause in ((path.read_bytes(), "newer"), (b"a letter " * 99, "not a database")):
        path.write_bytes(contents)
        with pytest.raises(UserError, match=f"{FILE_NAME}: .*{cause}"):
            Database(tmp_path)
        assert path.read_bytes() == contents


@pytest.mark.parametrize("sample", sorted(STORED.glob("*.sqlite3")), ids=lambda path: path.stem)
def test_a_database_from_an_earlier_release_opens_as_it_was(sample, tmp_path):
    """Never remake a sample. When the format changes, add one."""
    shutil.copy(sample, tmp_path / FILE_NAME)
    expected = json.loads(sample.with_suffix(".json").read_text("utf-8"))
    with closing(Room(tmp_path)) as room:
        games = room.run(hello(room.hall, device("Ada"), is_host=False)).games
        assert {game.code for game in games} == set(expected)
        for code, facts in expected.items():
            assert facts_of(room.find(code)) == facts
        (lobby,) = [game.code for game in games if game.phase == "lobby"]
        ada = room.open("Ada", lobby)
        ada.send("start")
        play_out([ada])


def facts_of(table):
    setup, play = table.setup, table.play
    facts = {
        "seats": [f"{seat.name}, {seat.bot}, {seat.covered}" for seat in setup.seats],
        "settings": [setup.rules.name, setup.hints, list(setup.shortest), setup.rematch],
    }
    if play:
        seats = range(play.game.players)
        facts["hands"] = [", ".join(sorted(map(str, play.game.hand(seat)))) for seat in seats]
        facts["moves"] = [len(play.game.moves), len(play.public.moves), play.undo_point(0)]
    return facts
