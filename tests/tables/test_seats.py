"""Leaving, coming back, walking away, sharing a device and changing it."""

import time

import pytest

from tests.engine.scene import HEIST, Scene
from tests.tables.room import BOT, device, play_out
from tests.web.stacked import setup_for
from timebandits import Game
from timebandits.tables import seating
from timebandits.tables.hall import IDLE_SECONDS


@pytest.fixture
def pair(room):
    return room.deal(Scene(HEIST).game, "Ada", "Bo")


def test_coming_back_gives_the_same_seat_and_the_current_position(room, pair):
    ada, bo = pair
    hand = bo.you["hand"]
    bo.leave()
    ada.tap("Heist")
    bo = room.open("Bo")
    assert (bo.you["hand"], bo.ask["prompt"]) == (hand, "Threaten Ada?")
    assert bo.story[-1] == "Ada steals Fine Wine!"


def test_a_second_tab_shows_the_game_too_and_is_no_spectator(room):
    (first,) = room.deal(Scene(f"{HEIST}, Og").game, "Ada", BOT)
    second = room.open("Ada")
    second.tap("Heist")
    assert first.game == second.game and first.table["alone"]


def test_after_a_minute_another_player_can_hand_a_seat_to_a_bot_and_its_owner_take_it_back(
    room, pair
):
    ada, bo = pair
    eve = room.open("Eve")
    assert "waiting" in bo.refusal("cover", seat=0)["text"]
    room.wait_a_minute()
    assert [page.table["seats"][0]["can_cover"] for page in (ada, bo, eve)] == [False, True, False]
    assert eve.refusal("cover", seat=0) and ada.refusal("cover", seat=1)
    bo.send("cover", seat=0)
    assert bo.ask and ada.table["seats"][0]["covered"]
    assert bo.refusal("take_back", seat=0)
    ada.send("take_back", seat=0)
    while bo.ask:
        bo.answer(len(bo.labels) - 1)
    assert ada.ask and not bo.table["seats"][0]["can_cover"]


def test_the_game_goes_on_when_its_maker_leaves(room, pair):
    ada, bo = pair
    ada.leave()
    room.wait_a_minute()
    bo.send("cover", seat=0)
    play_out([bo])


def test_a_seat_that_is_taken_back_gets_a_whole_minute_again(room, pair):
    ada, bo = pair
    room.venue.pace = 1000
    room.wait_a_minute()
    bo.send("cover", seat=0)
    ada.send("take_back", seat=0)
    assert ada.ask and bo.refusal("cover", seat=0)


def test_a_seat_moves_to_a_new_device_by_a_code_that_works_once(room, pair):
    ada, bo = pair
    hand, phone = ada.you["hand"], room.open("Phone")
    assert bo.refusal("move_seat", seat=0)
    code = ada.send("move_seat", seat=0)[0]["code"]
    assert code not in str(bo.received + phone.received)
    phone.send("claim", code=f"{code[:4]} {code[4:]}")
    assert phone.you["hand"] == hand and phone.story[0].startswith("You are")
    assert ada.you is None and ada.refusal("answer", version=0, offer=0)
    assert bo.refusal("claim", code=code)
    listed = [room.run(room.venue.store.codes_of(device(who), 9)) for who in ("Ada", "Phone")]
    assert listed == [[], [room.code]]


def test_a_seats_code_runs_out_and_cannot_be_guessed(room, pair, monkeypatch):
    ada, bo = pair
    monkeypatch.setattr(seating, "CODE_SECONDS", 0)
    assert "too old" in bo.refusal("claim", code=ada.send("move_seat", seat=0)[0]["code"])["text"]
    assert "limit" in [bo.refusal("claim", code="")["reason"] for _ in range(30)]


def test_a_shared_device_is_sent_a_hand_only_when_its_owner_asks(room):
    game = Scene(HEIST).game
    room.deal(game, "Ada", "Bo")
    table = room.find()
    room.do(
        table, lambda: table.save(setup_for(game, ["Ada", "Bo"]).with_seat(1, device=device("Ada")))
    )
    shared = room.open("Ada")
    assert (shared.you, shared.game["handover"]) == (None, 0)
    assert shared.refusal("answer", version=0, offer=0)
    shared.send("look", seat=0)
    assert "Fine Wine" in shared.you["hand"] and shared.game["handover"] is None
    shared.tap("Heist")
    assert (shared.you, shared.game["handover"]) == (None, 1)
    assert shared.story[-1] == "Ada steals Fine Wine!"
    assert not any(card.name in str(shared.received) for card in game.hand(1))
    shared.send("look", seat=0)
    shared.undo()
    assert shared.labels[0].startswith("Heist")
    assert shared.refusal("look", seat=2) and room.open("Eve").refusal("look", seat=0)


def test_a_device_takes_a_second_seat_only_by_saying_so(room):
    room.create()
    shared = room.open("Ada")
    assert shared.refusal("sit", name="Bo")
    shared.send("sit", name="Bo", another=True)
    shared.send("start")
    assert shared.you is None and not shared.table["alone"]


def test_an_idle_table_leaves_memory_and_comes_back_on_demand(room):
    (ada,) = room.deal(Game(2, seed=3), "Ada", BOT)
    ada.answer(0)
    room.do(room.find(), lambda: room.hall.sweep(time.monotonic() + IDLE_SECONDS))
    assert room.code in room.hall.tables
    ada.leave()
    room.hall.sweep(time.monotonic() + IDLE_SECONDS)
    assert room.hall.tables == {}
    back = room.open("Ada")
    assert (back.you, back.log) == (ada.you, ada.log)
