"""Hints, and all that a finished game leads to."""

import json

import pytest

from tests.engine.scene import HEIST, Scene
from tests.tables.room import BOT, at_once, device, play_out
from timebandits import Game
from timebandits.engine.record import read_record
from timebandits.tables.afterwards import record, replay
from timebandits.tables.front_page import hello
from timebandits.tables.refusal import Refusal


@pytest.fixture
def game():
    return Scene(HEIST).play("Time Holes, The Titanic, pass, Fine Wine").finish().game


def test_two_players_who_press_rematch_get_one_new_game(room, game):
    ada, bo = room.deal(game, "Ada", "Bo")
    assert room.open("Eve").refusal("rematch")
    at_once(room, ada.command("rematch"), bo.command("rematch"))
    code = ada.table["rematch"]
    assert ada.received[-1] == bo.received[-1] == {"type": "goto", "code": code}
    room.restart()
    assert room.open("Bo").send("rematch")[0]["code"] == code
    assert room.venue.store.codes == {room.code, code}
    again = room.open("Bo", code)
    assert (again.names, again.table["phase"], again.you["seat"]) == (["Ada", "Bo"], "playing", 1)
    assert room.find(code).play.game.deck != game.deck


def test_nothing_of_the_deal_is_given_out_until_the_game_is_over(room):
    ada, _ = room.deal(Game(2, seed=1), "Ada", "Bo")
    for download in (record, replay):
        with pytest.raises(Refusal, match="over"):
            download(room.find())
    assert ada.refusal("rematch") and ada.refusal("review", seat=0)
    assert ada.refusal("play_on", seat=1, index=0)


def test_the_record_opens_as_the_same_game(room, game):
    room.deal(game, "Ada", BOT)
    opened = read_record(record(room.find()))
    assert (opened.game.moves, opened.game.deck) == (game.moves, game.deck)
    assert [(each.name, each.bot) for each in opened.participants] == [("Ada", None), BOT]


def test_the_replay_shows_every_hand_at_every_step(room, game):
    ada, _ = room.deal(game, "Ada", "Bo")
    frames = replay(room.find()).frames
    assert [frame.event.n for frame in frames] == [event["n"] for event in ada.log]
    for frame in frames:
        then = game.rewound(frame.moves)
        assert frame.hands == [[card.name for card in then.hand(seat)] for seat in (0, 1)]
    assert json.loads(bytes(frames[-1].board)) == ada.board
    assert frames[-1].standing == "Ada wins with 1 Treasure."


def test_playing_on_starts_from_that_move_against_bots(room, game):
    ada, _ = room.deal(game, "Ada", "Bo")
    again = room.open("Ada", ada.send("play_on", seat=0, index=1)[0]["code"])
    assert [seat["bot"] for seat in again.table["seats"]] == [None, "normal"]
    assert again.labels[0] == "Go to The Titanic"
    play_out([again])
    assert ada.refusal("play_on", seat=2, index=1) and ada.refusal("play_on", seat=0, index=999)


def test_your_games_are_listed_newest_first(room, game):
    room.deal(Scene().game, "Ada", "Bo")
    assert room.run(hello(room.hall, device("Ada"), is_host=False)).newcomer
    room.deal(game, "Ada", "Bo")
    room.create("Bo")
    greeting = room.run(hello(room.hall, device("Ada"), is_host=False))
    assert [(each.phase, each.your_move, each.result) for each in greeting.games] == [
        ("over", False, "You win with 1 Treasure."),
        ("playing", True, ""),
    ]
    assert not greeting.newcomer


@pytest.mark.slow
def test_with_other_people_hints_are_a_table_setting(room):
    ada, _ = room.deal(Scene(HEIST).game, "Ada", "Bo")
    assert not ada.table["can_hint"] and "turned off" in ada.refusal("hint", version=0)["text"]
    for seats, setting in ((["Ada", "Bo"], True), (["Ada", BOT], False)):
        ada, *others = room.deal(Scene(HEIST).game, *seats, hints=setting)
        (hint,) = ada.send("hint", version=0)
        assert hint["label"] == ada.labels[hint["offer"]] and hint["reason"]
        for bo in others:
            assert "hint" not in [message["type"] for message in bo.received]
            assert bo.refusal("hint", version=bo.you["version"])


@pytest.mark.slow
def test_a_review_gives_the_chances_after_every_move_and_slips_to_play_on_from(room):
    game = Scene(HEIST).finish().game
    ada, _ = room.deal(game, "Ada", "Bo")
    (review,) = ada.send("review", seat=0)
    assert len(review["chances"]) == len(game.moves) + 1
    assert 1 <= len(review["slips"]) <= 3
    assert all(game.history[slip["index"]].seat == 0 for slip in review["slips"])
    assert ada.refusal("review", seat=5)
