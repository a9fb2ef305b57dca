"""Hints, and all that a finished game leads to."""

import pytest
from msgspec import json

from tests.browser.stories import badly_played
from tests.engine.scene import HEIST, Scene
from tests.server.host import BOT, at_once, play_out
from timebandits import Game
from timebandits.engine.record import read_record
from timebandits.match.refusal import Refusal
from timebandits.server.api import record_of, replay_of


@pytest.fixture
def game():
    return Scene(HEIST).play("Time Holes, The Titanic, pass, Fine Wine").finish().game


def test_two_players_who_press_rematch_get_one_new_game(host, game):
    ada, bo = host.deal(game, "Ada", "Bo")
    assert host.open("Eve").refusal("rematch")
    at_once(host, ada.command("rematch"), bo.command("rematch"))
    code = ada.table["rematch"]
    assert ada.received[-1] == bo.received[-1] == {"type": "goto", "code": code}
    host.restart()
    assert host.open("Bo").send("rematch")[0]["code"] == code
    assert host.services.store.codes == {host.code, code}
    again = host.open("Bo", code)
    assert (again.names, again.table["phase"], again.you["seat"]) == (["Ada", "Bo"], "playing", 1)
    assert host.find(code).match.progress.game.deck != game.deck


def test_nothing_of_the_deal_is_given_out_until_the_game_is_over(host):
    ada, _ = host.deal(Game(2, seed=1), "Ada", "Bo")
    for download in (record_of, replay_of):
        with pytest.raises(Refusal, match="over"):
            host.call(download, code=host.code)
    assert ada.refusal("rematch") and ada.refusal("review", seat=0)
    assert ada.refusal("play_on", seat=1, index=0)


def test_the_record_opens_as_the_same_game(host, game):
    host.deal(game, "Ada", BOT)
    opened = read_record(host.call(record_of, code=host.code).data)
    assert (opened.game.moves, opened.game.deck) == (game.moves, game.deck)
    assert [(each.name, each.bot) for each in opened.participants] == [("Ada", None), BOT]


def test_the_replay_shows_every_hand_at_every_step(host, game):
    ada, _ = host.deal(game, "Ada", "Bo")
    frames = host.call(replay_of, code=host.code).frames
    assert [frame.event.n for frame in frames] == [event["n"] for event in ada.log]
    for frame in frames:
        then = game.rewound(frame.moves)
        assert frame.hands == [[card.name for card in then.hand(seat)] for seat in (0, 1)]
    assert json.decode(json.encode(frames[-1].board)) == ada.board
    assert frames[-1].standing == "Ada wins with 1 Treasure."


def test_playing_on_starts_from_that_move_against_bots(host, game):
    ada, _ = host.deal(game, "Ada", "Bo")
    again = host.open("Ada", ada.send("play_on", seat=0, index=1)[0]["code"])
    assert [seat["bot"] for seat in again.table["seats"]] == [None, "normal"]
    assert again.labels[0] == "Go to The Titanic"
    branch = host.find(again.table["code"]).match.progress.game
    assert branch.view(0) == game.rewound(1).view(0) and branch.deck != game.deck
    play_out([again])
    assert ada.refusal("play_on", seat=2, index=1) and ada.refusal("play_on", seat=0, index=999)


def test_playing_on_in_a_bots_seat_keeps_your_name_and_not_its_mistakes(host):
    game = badly_played()
    (ada,) = host.deal(game, BOT, "Ada")
    slip = max(ada.send("review", seat=0)[0]["slips"], key=lambda each: each["index"])
    again = host.open("Ada", ada.send("play_on", seat=0, index=slip["index"])[0]["code"])
    assert (again.names, again.you["seat"]) == (["Ada", "Rigel"], 0)
    play_out([again])
    assert host.find(again.table["code"]).match.stood_in == set(range(slip["index"]))
    assert all(each["index"] >= slip["index"] for each in again.send("review", seat=0)[0]["slips"])


def test_playing_on_in_a_friends_seat_gives_no_bot_a_persons_name(host, game):
    ada, _ = host.deal(game, "Ada", "Bo")
    for page, names in ((ada, ["Vega", "Ada"]), (host.open("Eve"), ["Vega", "Player"])):
        code = page.send("play_on", seat=1, index=1)[0]["code"]
        assert host.find(code).match.setup.names == names


def test_the_hosts_dealer_shuffles_for_playing_on(host, game):
    host.deal(game, "Ada", "Bo")

    def deck(name, seed):
        host.dealer.seed(seed)
        code = host.open(name).send("play_on", seat=0, index=1)[0]["code"]
        return host.find(code).match.progress.game.deck

    assert deck("Ada", 1) == deck("Bo", 1) != deck("Eve", 2)


def test_a_rematch_keeps_a_bot_in_the_seat_of_whoever_has_gone(host):
    ada, bo, cy = host.deal(Game(3, seed=1), "Ada", "Bo", "Cy")
    for seat, page in enumerate((ada, bo)):
        page.send("cover", seat=seat)
    play_out([cy])
    cy.leave()
    again = host.open("Ada", ada.send("rematch")[-1]["code"])
    assert [seat["covered"] for seat in again.table["seats"]] == [False, True, True]
    play_out([again])


def test_a_rematch_can_begin_in_a_lobby_to_drop_a_player_and_seat_a_watcher(host, game):
    ada, _ = host.deal(game, "Ada", "Bo")
    eve = host.open("Eve")
    ada.send("rematch", lobby=True)
    ada, eve = (host.open(who, eve.table["rematch"]) for who in ("Ada", "Eve"))
    ada.send("remove", name="Bo")
    eve.send("sit", name="Eve")
    eve.send("start")
    assert (ada.names, ada.table["phase"]) == (["Ada", "Eve"], "playing")


@pytest.mark.slow
def test_with_other_people_hints_are_a_table_setting(host):
    ada, _ = host.deal(Scene(HEIST).game, "Ada", "Bo")
    assert not ada.table["can_hint"] and "turned off" in ada.refusal("hint", version=0)["text"]
    for seats, setting in ((["Ada", "Bo"], True), (["Ada", BOT], False)):
        ada, *others = host.deal(Scene(HEIST).game, *seats, hints=setting)
        (hint,) = ada.send("hint", version=0)
        assert hint["label"] == ada.labels[hint["offer"]] and hint["reason"]
        for bo in others:
            assert "hint" not in [message["type"] for message in bo.received]
            assert bo.refusal("hint", version=bo.you["version"])


@pytest.mark.slow
def test_a_review_gives_the_chances_after_every_move_and_slips_to_play_on_from(host):
    game = Scene(HEIST).finish().game
    ada, _ = host.deal(game, "Ada", "Bo")
    (review,) = ada.send("review", seat=0)
    assert len(review["chances"]) == len(game.moves) + 1
    assert 1 <= len(review["slips"]) <= 3
    assert all(game.history[slip["index"]].seat == 0 for slip in review["slips"])
    assert ada.refusal("review", seat=5)
