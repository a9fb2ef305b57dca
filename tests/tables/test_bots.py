"""A bot's pace says nothing of its hand, and its thinking holds up nobody else."""

import asyncio
import multiprocessing
import time

import pytest

from tests.engine.scene import HEIST, Scene
from tests.tables.room import BOT, play_out
from timebandits import Game
from timebandits.tables import autoplay
from timebandits.tables.thinking import THINKING_SECONDS
from timebandits.tables.workers import MOST_PROCESSES

HARD = ("Vega", "hard")


def seconds_until_asked(room, seats, game):
    started = time.monotonic()
    (ada,) = room.deal(game, *seats)
    room.run_until(lambda: ada.ask)
    return time.monotonic() - started, ada


def test_a_bots_turn_comes_all_at_once_after_a_pause_that_its_hand_does_not_change(
    room, monkeypatch
):
    pauses, pause_after = [], autoplay.pause_after
    monkeypatch.setattr(
        autoplay, "pause_after", lambda *seen: pauses.append(pause_after(*seen)) or pauses[-1]
    )
    room.venue.pace = 0.2
    stories = []
    for hand in (HEIST, "Wit"):
        scene = Scene("Ogres", hand).next_turn(1)
        seconds, ada = seconds_until_asked(room, ["Ada", BOT], scene.game)
        assert seconds > 0.2 * pauses[-1] - 0.002
        assert [message["type"] for message in ada.received] == ["table", "game", "game"]
        stories.append(len(ada.game["events"]))
    assert stories[0] > stories[1] and pauses[0] == pauses[1] and len(pauses) == 2


@pytest.mark.slow
def test_a_hard_bot_takes_all_of_its_time_even_when_it_can_only_pass(room):
    room.venue.pace = 0.001
    for _ in range(2):  # the second time, the worker is running already
        seconds, _ = seconds_until_asked(room, ["Ada", HARD], Scene("Ogres").next_turn(1).game)
        assert seconds > THINKING_SECONDS - 0.002


@pytest.mark.slow
def test_a_hard_bot_plays_a_whole_game(room):
    play_out(room.deal(Game(3, seed=2), "Ada", HARD, ("Rigel", "easy")))


def test_no_worker_starts_unless_it_is_needed(room):
    before = multiprocessing.active_children()
    play_out(room.deal(Game(2, seed=2), "Ada", BOT))
    assert set(multiprocessing.active_children()) <= set(before)


def wait_for(path):
    while not path.exists():
        time.sleep(0.02)


@pytest.mark.slow
def test_a_queue_of_thinking_bots_delays_no_other_table(room, tmp_path):
    async def occupy():
        jobs = range(MOST_PROCESSES + 3)
        return [asyncio.create_task(room.venue.bots.run(wait_for, tmp_path / "go")) for _ in jobs]

    jobs = room.run(occupy())
    try:
        (ada,) = room.deal(Scene(HEIST).game, "Ada", BOT)
        assert ada.send("hint", version=0)[0]["type"] == "hint"
        play_out([ada])
        assert not any(job.done() for job in jobs)
    finally:
        (tmp_path / "go").touch()
        room.run(asyncio.wait(jobs))


@pytest.mark.slow
def test_a_game_goes_on_after_its_worker_is_killed(room, monkeypatch):
    monkeypatch.setattr(autoplay, "RETRY_AFTER", 0)
    before = set(multiprocessing.active_children())
    (ada,) = room.deal(Game(2, seed=2), "Ada", HARD)
    ada.answer(len(ada.labels) - 1)
    workers = set(multiprocessing.active_children()) - before
    assert workers
    for worker in workers:
        worker.kill()
    play_out([ada])


def test_with_nobody_watching_a_game_waits(room):
    room.venue.pace = 1000
    (ada,) = room.deal(Scene().game, BOT, "Ada")
    assert room.find().autoplay.answering
    ada.leave()
    assert not room.find().autoplay.answering
