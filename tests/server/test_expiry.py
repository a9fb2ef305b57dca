"""Idle games go by the hours that the server has run, and stay on their players' records."""

import asyncio
import logging
import time

import pytest

from tests.server.files import PAGE, change_page, pages_of, run_sql
from tests.server.host import BOT, play_out
from tests.web.stacked import match_for
from timebandits import Game
from timebandits.server import api, upkeep

DAY, YEAR = 24 * 3600, 365 * 24 * 3600


def run_for(host, days, keep_days=None):
    """With every page closed. Returns the phases of the games that are left."""
    host.rooms.open.clear()
    host.run(upkeep.expire(host.rooms, host.store, keep_days, round(days * 24)))
    return sorted(game.phase for game in host.hello().games)


def keep_up_until(host, keep_days, condition):
    async def serve():
        chores = asyncio.create_task(upkeep.keep_up(host.rooms, host.store, keep_days))
        async with asyncio.timeout(60):
            while not condition():
                await asyncio.sleep(0.001)
        chores.cancel()

    host.run(serve())


@pytest.fixture
def three(host):
    play_out(host.deal(Game(2, seed=1), "Ada", BOT))
    host.create()
    host.put(match_for(Game(2, seed=1), ["Ada", "Bo"]))
    return ["lobby", "over", "playing"]


def test_idle_lobbies_expire_and_games_only_if_the_host_says_so(host, three):
    assert run_for(host, 30, keep_days=90) == three
    assert run_for(host, 1 / 24) == run_for(host, 59, keep_days=90) == ["over", "playing"]
    host.restart()
    assert run_for(host, 9999) == ["over", "playing"]
    assert run_for(host, 0, keep_days=90) == [] and not host.store.codes


def test_a_move_starts_the_count_again(host, three):
    run_for(host, 80)
    (asked,) = [page for page in map(host.open, ["Ada", "Bo"]) if page.ask]
    asked.answer(0)
    assert run_for(host, 80, keep_days=90) == ["playing"]
    assert run_for(host, 11, keep_days=90) == []


@pytest.mark.parametrize(("then", "now"), [(0, YEAR), (-YEAR, 0)], ids=["ahead", "put right"])
def test_a_jump_of_the_clock_deletes_nothing(host, monkeypatch, then, now):
    host.clock = lambda: time.time() + then
    host.create()
    host.create(bots=["easy"], start=True)
    host.restart()
    host.clock = lambda: time.time() + now
    checks, expire = [], upkeep.expire

    async def noting(*arguments):
        checks.append(await expire(*arguments))

    monkeypatch.setattr(upkeep, "expire", noting)
    keep_up_until(host, 90, lambda: checks)
    assert len(host.hello().games) == 2


def test_a_running_server_counts_its_hours_and_logs_each_deletion(host, three, monkeypatch, caplog):
    caplog.set_level(logging.INFO)
    monkeypatch.setattr(upkeep, "HOUR", 0)
    games = [game.code for game in host.hello().games if game.phase != "lobby"]
    host.restart()
    keep_up_until(host, 1, lambda: len(caplog.messages) >= 2)
    assert sorted(caplog.messages) == [
        f"Deleted the game {code}, idle for 1 day." for code in sorted(games)
    ]


def test_a_streak_and_a_record_outlast_their_games_and_a_repair(host):
    began = time.time()
    for day in range(3):
        host.clock = lambda day=day: began + day * DAY
        host.code = host.call(api.daily, "Ada", b'{"name": "Ada"}').code
        play_out([host.open("Ada")])
    before = host.call(api.record_so_far)
    assert before.streak == 3 and before.tallies
    assert run_for(host, 2, keep_days=1) == []
    assert host.call(api.record_so_far) == before and not host.hello().newcomer
    assert not host.call(api.record_so_far, "Bo").tallies
    assert "Ada" not in str(run_sql(host.folder, "SELECT * FROM expired"))

    host.stop()
    change_page(host.folder, pages_of(host.folder, "expired_by_device")[0], lambda _: bytes(PAGE))
    host.start()
    assert (host.folder / "tables-damaged-1.sqlite3").exists()
    assert host.call(api.record_so_far) == before and not host.store.codes
