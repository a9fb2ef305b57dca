"""Nothing is told before it is on disk, and a fault of the disk loses nothing."""

import asyncio
import sqlite3
import threading
from contextlib import closing

import pytest

from tests.engine.scene import HEIST, Scene
from tests.server.files import run_sql
from tests.server.host import BOT, play_out
from timebandits import Game
from timebandits.match.refusal import Refusal
from timebandits.server import room
from timebandits.server.storage import writing
from timebandits.server.storage.database import Database


def test_a_commit_waits_for_the_disk(tmp_path):
    with closing(Database(tmp_path)) as opened:
        settings = ("journal_mode", "synchronous", "fullfsync")
        found = [opened._sql.execute(f"PRAGMA {each}").fetchone()[0] for each in settings]
    assert found == ["wal", 2, 1]


def test_nobody_hears_of_a_move_until_it_is_committed(host, monkeypatch):
    ada, bo = host.deal(Scene(HEIST).game, "Ada", "Bo")
    begun, go_on, write = threading.Event(), threading.Event(), writing.commit
    monkeypatch.setattr(writing, "commit", lambda *it: (begun.set(), go_on.wait(), write(*it)))

    async def begin():
        move = asyncio.create_task(ada.command("answer", version=0, offer=0))
        await asyncio.to_thread(begun.wait)
        return move

    move = host.run(begin())
    try:
        assert [page.board["question"] for page in (ada, bo, host.open("Ada"))] == ["travel"] * 3
    finally:
        go_on.set()
    host.run(asyncio.wait([move]))
    assert bo.ask


def test_a_commit_begins_at_once_and_the_moves_that_come_during_it_share_the_next(
    host, monkeypatch
):
    pages = [host.deal(Scene(HEIST).game, "Ada", "Bo")[0] for _ in range(10)]
    batches, write = [], writing.commit
    go_on = threading.Event()
    monkeypatch.setattr(
        writing, "commit", lambda *it: (batches.append(it[1]), go_on.wait(), write(*it))
    )

    async def one_by_one():
        moves = []
        for page in pages:
            moves.append(asyncio.create_task(page.command("answer", version=0, offer=0)))
            for _ in range(3):
                await asyncio.sleep(0)
        go_on.set()
        await asyncio.wait(moves)

    host.run(one_by_one())
    assert [len(batch) for batch in batches] == [1, 9]


def test_an_answer_from_before_a_restart_is_not_made_twice(host):
    ada, _ = host.deal(Scene(f"{HEIST}, Og").game, "Ada", "Bo")
    ada.answer(0)
    host.restart()
    back = host.open("Ada")
    assert back.you == ada.you and back.you["undo"]
    assert back.refusal("answer", version=0, offer=0)["reason"] == "stale"


def test_a_full_disk_refuses_clearly_and_the_game_goes_on_when_there_is_room(host):
    sql = host.services.store._database._sql
    host.create()
    ada = host.open("Ada")
    sql.execute("PRAGMA max_page_count = 1")  # no more than it has
    with pytest.raises(Refusal, match="disk is full"):
        for _ in range(100):
            host.create(bots=["easy"], start=True)
    made = {code for (code,) in run_sql(host.folder, "SELECT code FROM setups")}
    assert host.services.store.codes == made
    sql.execute("PRAGMA max_page_count = 100000")
    ada.send("add_bot")
    ada.send("start")
    play_out([ada])


def test_a_bot_whose_move_cannot_be_saved_says_so_and_tries_again(host, monkeypatch):
    monkeypatch.setattr(room, "RETRY_SECONDS", 0)
    (ada,) = host.deal(Scene(HEIST).game, "Ada", BOT)
    outcomes, write = iter([True, False]), writing.commit

    def flaky(sql, batch):
        if not next(outcomes, True):
            raise sqlite3.OperationalError("disk I/O error")
        write(sql, batch)

    monkeypatch.setattr(writing, "commit", flaky)
    assert [told["reason"] for told in ada.tap("Heist") if "reason" in told] == ["failed"]
    play_out([ada])


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE games SET moves = replace(moves, 'Fine Wine', 'Kings Ransom') WHERE code = ?",
        "UPDATE games SET moves = substr(moves, 1, 30) WHERE code = ?",
        "UPDATE setups SET body = replace(body, 'Bo', 'Al') WHERE code = ?",
        "UPDATE setups SET body = CAST(x'fffe00' AS TEXT) WHERE code = ?",
        "UPDATE setups SET body = 7 WHERE code = ?",
        "DELETE FROM setups WHERE code = ?",
    ],
)
def test_a_damaged_game_reports_it_and_every_other_plays_on(host, damage):
    host.deal(Scene(HEIST).game, "Ada", "Bo")[0].tap("Heist")
    broken = host.code
    host.deal(Game(2, seed=1), "Ada", BOT)
    run_sql(host.folder, damage, broken)
    host.restart()
    with pytest.raises(Refusal, match="damaged"):
        host.find(broken)
    games = host.hello().games
    assert [game.phase for game in games] == ["playing", "damaged"]
    assert games[1].names == ["Ada", "Bo"] and games[1].updated
    play_out([host.open("Ada")])
