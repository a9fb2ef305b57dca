"""A bot's pace says nothing of its hand, and its thinking holds up nobody else."""

import asyncio
import multiprocessing
import time
from contextlib import closing

import pytest

from tests.engine.scene import HEIST, Scene
from tests.server.host import BOT, Host, play_out
from tests.web.stacked import match_for, tapped
from timebandits import Game
from timebandits.match.automatic import BEAT, LONGEST_PAUSE, pause_before
from timebandits.server import room
from timebandits.server.thinking import THINKING_SECONDS
from timebandits.server.workers import MOST_PROCESSES, ProcessWorkers

HARD = ("Vega", "hard")


@pytest.fixture
def host(tmp_path):
    with closing(Host(tmp_path, ProcessWorkers)) as host:
        yield host


def seconds_until_asked(host, seats, game):
    started = time.monotonic()
    (ada,) = host.deal(game, *seats)
    host.run_until(lambda: ada.ask)
    return time.monotonic() - started, ada


def test_a_bots_turn_comes_all_at_once_after_a_pause_that_its_hand_does_not_change(
    host, monkeypatch
):
    pauses = []
    monkeypatch.setattr(
        room, "pause_before", lambda *seen: pauses.append(pause_before(*seen)) or pauses[-1]
    )
    host.services.pace = 0.2
    stories = []
    for hand in (HEIST, "Wit"):
        scene = Scene("Ogres", hand).next_turn(1).next_turn(1)  # past the first round
        seconds, ada = seconds_until_asked(host, ["Ada", BOT], scene.game)
        assert seconds > 0.2 * pauses[-1] - 0.002
        assert [message["type"] for message in ada.received] == ["table", "game", "game"]
        stories.append(len(ada.game["events"]))
    assert stories[0] > stories[1] and pauses[0] == pauses[1] and len(pauses) == 2


def test_a_lone_player_waits_for_no_bot_until_their_first_answer_and_is_told_who_played(host):
    host.services.pace = 1000
    (ada,) = host.deal(Scene(players=3).game, BOT, ("Rigel", "easy"), "Ada")
    host.run_until(lambda: ada.game)
    assert ada.ask["note"].endswith("Vega and Rigel went first: see the log.")
    assert [message["type"] for message in ada.received] == ["table", "game"]
    while ada.ask:
        host.run(ada.command("answer", version=ada.you["version"], offer=len(ada.labels) - 1))
    assert pause_before(host.find().match) > 0


def test_a_lone_players_choice_gets_time_to_undo_and_only_then_does_a_bot_wait():
    def pause_after_ending_the_turn(hand, *others):
        game = Scene(hand, players=2 + len(others)).next_turn(0).game
        match = match_for(game, ["Ada", BOT, *others])
        while match.to_move == 0:
            match = tapped(match, len(match.progress.offers) - 1)
        return pause_before(match)

    assert pause_after_ending_the_turn(HEIST) >= 2
    assert pause_after_ending_the_turn("Wit") == BEAT
    in_company = {pause_after_ending_the_turn(hand, "Bo") for hand in (HEIST, "Wit")}
    assert len(in_company) == 1, "the pause would tell Bo that she had a choice"


def test_bots_that_go_first_keep_their_pauses_for_company_or_a_covered_seat():
    game = Scene(players=3).game
    alone = match_for(game, [BOT, ("Rigel", "easy"), "Ada"])
    covered = alone.but(setup=alone.setup.with_seat(2, covered=True))
    assert pause_before(alone) == 0
    assert pause_before(alone, spectators=True) == pause_before(covered) == LONGEST_PAUSE
    assert pause_before(match_for(game, [BOT, "Ada", "Bo"])) == LONGEST_PAUSE


@pytest.mark.slow
def test_a_hard_bot_takes_all_of_its_time_even_when_it_can_only_pass(host):
    host.services.pace = 0.001
    for _ in range(2):  # the second time, the worker is running already
        seconds, _ = seconds_until_asked(host, ["Ada", HARD], Scene("Ogres").next_turn(1).game)
        assert seconds > THINKING_SECONDS - 0.002


@pytest.mark.slow
def test_a_hard_bot_plays_a_whole_game(host):
    play_out(host.deal(Game(3, seed=2), "Ada", HARD, ("Rigel", "easy")))


def test_no_worker_starts_unless_it_is_needed(host):
    before = multiprocessing.active_children()
    play_out(host.deal(Game(2, seed=2), "Ada", BOT))
    assert set(multiprocessing.active_children()) <= set(before)


def wait_for(path):
    while not path.exists():
        time.sleep(0.02)


@pytest.mark.slow
def test_a_queue_of_thinking_bots_delays_no_other_table(host, tmp_path):
    async def occupy():
        jobs = range(MOST_PROCESSES + 3)
        return [
            asyncio.create_task(host.services.bots.run(wait_for, tmp_path / "go")) for _ in jobs
        ]

    jobs = host.run(occupy())
    try:
        (ada,) = host.deal(Scene(HEIST).game, "Ada", BOT)
        assert ada.send("hint", version=0)[0]["type"] == "hint"
        play_out([ada])
        assert not any(job.done() for job in jobs)
    finally:
        (tmp_path / "go").touch()
        host.run(asyncio.wait(jobs))


@pytest.mark.slow
def test_a_game_goes_on_after_its_worker_is_killed(host, monkeypatch):
    monkeypatch.setattr(room, "RETRY_SECONDS", 0)
    before = set(multiprocessing.active_children())
    (ada,) = host.deal(Game(2, seed=2), "Ada", HARD)
    ada.answer(len(ada.labels) - 1)
    workers = set(multiprocessing.active_children()) - before
    assert workers
    for worker in workers:
        worker.kill()
    play_out([ada])


def test_with_nobody_watching_a_game_waits(host):
    host.services.pace = 1000
    (ada,) = host.deal(Scene().next_turn(0).game, BOT, "Ada")
    assert host.find().planned
    ada.leave()
    assert not host.find().planned
