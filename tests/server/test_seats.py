"""Leaving, coming back, walking away, sharing a device and changing it."""

import time

import pytest

from tests.engine.scene import HEIST, Scene
from tests.server.host import BOT, device, play_out
from tests.web.stacked import match_for
from timebandits import Game
from timebandits.server.rooms import IDLE_SECONDS


@pytest.fixture
def pair(host):
    return host.deal(Scene(HEIST).game, "Ada", "Bo")


def test_coming_back_gives_the_same_seat_and_the_current_position(host, pair):
    ada, bo = pair
    hand = bo.you["hand"]
    bo.leave()
    ada.tap("Heist")
    bo = host.open("Bo")
    assert (bo.you["hand"], bo.ask["prompt"]) == (hand, "Threaten Ada?")
    assert bo.story[-1] == "Ada steals Fine Wine!"


def test_a_second_tab_shows_the_game_too_and_is_no_spectator(host):
    (first,) = host.deal(Scene(f"{HEIST}, Og").game, "Ada", BOT)
    second = host.open("Ada")
    second.tap("Heist")
    assert first.game == second.game and first.table["alone"]


def test_after_a_minute_another_player_can_hand_a_seat_to_a_bot_and_its_owner_take_it_back(
    host, pair
):
    ada, bo = pair
    eve = host.open("Eve")
    assert "waiting" in bo.refusal("cover", seat=0)["text"]
    host.wait_a_minute()
    assert [page.table["seats"][0]["can_cover"] for page in (ada, bo, eve)] == [False, True, False]
    assert eve.refusal("cover", seat=0) and ada.refusal("cover", seat=1)
    bo.send("cover", seat=0)
    assert bo.ask and ada.table["seats"][0]["covered"]
    assert bo.refusal("take_back", seat=0)
    ada.send("take_back", seat=0)
    while bo.ask:
        bo.answer(len(bo.labels) - 1)
    assert ada.ask and not bo.table["seats"][0]["can_cover"]


def test_the_game_goes_on_when_its_maker_leaves(host, pair):
    ada, bo = pair
    ada.leave()
    host.wait_a_minute()
    bo.send("cover", seat=0)
    play_out([bo])


def test_a_seat_that_is_taken_back_gets_a_whole_minute_again(host, pair):
    ada, bo = pair
    host.services.pace = 1000
    host.wait_a_minute()
    bo.send("cover", seat=0)
    ada.send("take_back", seat=0)
    assert ada.ask and bo.refusal("cover", seat=0)


def test_a_seat_moves_to_a_new_device_by_a_code_that_works_once(host, pair):
    ada, bo = pair
    hand, phone = ada.you["hand"], host.open("Phone")
    assert bo.refusal("move_seat", seat=0)
    code = ada.send("move_seat", seat=0)[0]["code"]
    assert code not in str(bo.received + phone.received)
    phone.send("claim", code=f"{code[:4]} {code[4:]}")
    assert phone.you["hand"] == hand and phone.story[0].startswith("You are")
    assert ada.you is None and ada.refusal("answer", version=0, offer=0)
    assert bo.refusal("claim", code=code)
    listed = [[game.code for game in host.hello(who).games] for who in ("Ada", "Phone")]
    assert listed == [[], [host.code]]


def sharing(host, game, *others):
    """The page of a device on which Ada and Bo both sit."""
    match = match_for(game, ["Ada", "Bo", *others])
    host.put(match.but(setup=match.setup.with_seat(1, device=device("Ada"))))
    return host.open("Ada")


@pytest.mark.parametrize("looking", [None, 0, 1])
def test_the_hand_left_on_a_shared_device_stays_down_when_the_other_seat_moves_away(host, looking):
    game = Scene(HEIST).game
    shared, phone = sharing(host, game), host.open("Phone")
    shared.send("look", seat=looking)
    code = shared.send("move_seat", seat=1)[0]["code"]
    heard = len(shared.received)
    phone.send("claim", code=code)
    assert "Fine Wine" not in str(shared.received[heard:])
    assert shared.received[-1]["text"] == "Bo's seat has moved to another device."
    host.restart()
    shared = host.open("Ada")
    assert (shared.you, shared.game["handover"], shared.table["shared"]) == (None, 0, True)
    shared.send("look", seat=0)
    assert "Fine Wine" in shared.you["hand"]
    shared.send("stop_sharing")
    assert host.open("Ada").ask and not shared.table["shared"]


@pytest.mark.parametrize("first", [0, 1])
def test_seats_that_come_from_a_shared_device_stay_face_down_until_their_owners_ask(host, first):
    game = Scene(HEIST).game
    old = sharing(host, game)
    codes = [old.send("move_seat", seat=seat)[0]["code"] for seat in (first, 1 - first)]
    new = host.open("New address")
    for code in codes:
        new.send("claim", code=code)
    assert not any(card.name in str(new.received) for card in (*game.hand(0), *game.hand(1)))
    new.send("look", seat=0)
    assert "Fine Wine" in new.you["hand"]


def test_the_last_seat_to_leave_a_shared_device_stays_face_down_too(host):
    old, phones = sharing(host, Scene(HEIST).game), [host.open("Phone"), host.open("Tablet")]
    for seat, phone in enumerate(phones):
        phone.send("claim", code=old.send("move_seat", seat=seat)[0]["code"])
        assert phone.you is None
        phone.send("stop_sharing")
        assert phone.you["seat"] == seat


@pytest.mark.parametrize(("typed", "names"), [("bo", ["Ada", "Bo"]), ("Cy", ["Ada", "Bo", "Cy"])])
def test_joining_a_lobby_by_name_to_bring_ones_seat_makes_no_second_seat(host, typed, names):
    host.create()
    bo, phone = host.open("Bo"), host.open("Phone")
    bo.send("sit", name="Bo")
    phone.send("sit", name=typed)
    phone.send("claim", code=bo.send("move_seat", seat=1)[0]["code"])
    assert phone.names == names and phone.table["seats"][1]["mine"]


@pytest.mark.parametrize("how", ["removed Bo", "has moved"])
def test_a_device_that_was_away_is_told_once_that_it_lost_its_seat(host, how):
    host.create()
    ada, bo = host.open("Ada"), host.open("Bo")
    bo.send("sit", name="Bo")
    code = bo.send("move_seat", seat=1)[0]["code"]
    bo.leave()
    ada.send("remove", name="Bo") if "removed" in how else ada.send("claim", code=code)
    host.restart()
    assert how in host.open("Bo").received[-1]["text"]
    assert [message["type"] for message in host.open("Bo").received] == ["table"]


def test_each_player_on_a_shared_device_reacts_as_themselves(host):
    shared, cy = sharing(host, Game(3, seed=1), "Cy"), host.open("Cy")
    shared.send("react", reaction="dismay", seat=1)
    assert cy.received[-1]["seat"] == 1 and shared.refusal("react", reaction="dismay", seat=2)


def test_a_hand_goes_down_when_another_seat_is_brought_to_its_device(host, pair):
    ada, bo = pair
    ada.send("claim", code=bo.send("move_seat", seat=1)[0]["code"])
    assert ada.you is None and "still" in ada.refusal("stop_sharing")["text"]


@pytest.mark.parametrize("done", ["End turn", "cover"])
def test_a_hand_on_a_shared_device_goes_down_when_its_owner_has_nothing_to_do(host, done):
    host.services.pace = 1000
    shared = sharing(host, Game(seed=1, height_order=[1, 2, 0]), "Cy")
    shared.send("look", seat=1)
    shared.send("cover", seat=1) if done == "cover" else shared.tap(done)
    assert (shared.you, shared.game["handover"]) == (None, None)


def test_a_seats_code_and_a_pass_set_ahead_outlast_the_pages_and_the_server(host, pair):
    _, bo = pair
    bo.send("pass_ahead", questions=["threaten"])
    code = bo.send("move_seat", seat=1)[0]["code"]
    host.restart()
    assert code not in str(host.run(host.store.load(host.code)))
    phone = host.open("Phone")
    phone.send("claim", code=code)
    assert (phone.you["seat"], phone.you["pass_ahead"]) == (1, ["threaten"])


def test_a_shared_device_is_sent_a_hand_only_when_its_owner_asks(host):
    game = Scene(HEIST).game
    shared = sharing(host, game)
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
    assert shared.refusal("look", seat=2) and host.open("Eve").refusal("look", seat=0)


def test_a_device_takes_a_second_seat_only_by_saying_so(host):
    host.create()
    shared = host.open("Ada")
    assert shared.refusal("sit", name="Bo")
    shared.send("sit", name="Bo", another=True)
    shared.send("start")
    assert shared.you is None and not shared.table["alone"]


def test_an_idle_table_leaves_memory_and_comes_back_on_demand(host):
    (ada,) = host.deal(Game(2, seed=3), "Ada", BOT)
    ada.answer(0)
    host.do(host.find(), lambda: host.rooms.sweep(time.time() + IDLE_SECONDS))
    assert host.code in host.rooms.open
    ada.leave()
    host.rooms.sweep(time.time() + IDLE_SECONDS)
    assert host.rooms.open == {}
    back = host.open("Ada")
    assert (back.you, back.log) == (ada.you, ada.log)
