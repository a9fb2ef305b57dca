"""Your games, and when a game is deleted."""

import time

import pytest

from tests.engine.scene import HEIST, Scene
from tests.server.files import run_sql
from tests.server.host import BOT, device
from tests.web.stacked import match_for
from timebandits.match.refusal import Refusal
from timebandits.server import api, limits
from timebandits.server.connection import Connection
from timebandits.server.storage import saved


@pytest.fixture
def finished():
    return Scene(HEIST).play("Time Holes, The Titanic, pass, Fine Wine").finish().game


def listed(host, who="Ada"):
    return [game.code for game in host.hello(who).games]


def test_a_row_gives_the_score_the_cards_left_the_rules_and_the_result(host, finished):
    host.deal(Scene().game, "Ada", "Bo")
    assert host.hello().newcomer
    host.deal(finished, "Ada", "Bo")
    host.create("Bo")
    greeting = host.hello()
    assert [
        (each.phase, each.your_move, each.scores, each.cards_left, each.rules, each.result)
        for each in greeting.games
    ] == [
        ("playing", True, [0, 0], 73, "published", ""),
        ("over", False, [1, 0], 0, "published", "You win with 1 Treasure."),
    ]
    assert not greeting.newcomer
    assert host.hello("Bo").games[1].result == "Ada wins with 1 Treasure."


def test_games_that_wait_for_you_come_first_however_old_and_the_rest_on_request(host):
    host.put(match_for(Scene().game, ["Ada", "Bo"]))
    waiting, lobbies = host.code, [host.create() for _ in range(60)]
    first, rest = host.hello(), host.call(api.games, skip="50")
    assert [game.code for game in first.games + rest.games] == [waiting, *reversed(lobbies)]
    assert (first.more, rest.more) == (True, False)
    with pytest.raises(Refusal, match="whole number"):
        host.call(api.games, skip="-1")


def test_a_list_replays_no_game(host, finished, monkeypatch):
    host.deal(finished, "Ada", "Bo")
    host.restart()
    monkeypatch.delattr(saved, "replayed")
    assert host.hello().games[0].result == "You win with 1 Treasure."


def test_a_list_changes_at_a_checkpoint_and_never_with_a_private_tap(host):
    ada, _ = host.deal(Scene(f"{HEIST}, Og").game, "Ada", "Bo")
    played, newer = host.code, host.create("Bo")

    def seen():
        columns = run_sql(host.folder, "SELECT status, active, scores, cards_left FROM games")
        return host.hello("Bo"), columns

    before = seen()
    for act in (lambda: ada.tap("Heist"), ada.undo, lambda: ada.tap("Heist")):
        act()
        assert seen() == before
    ada.send("pass_ahead", questions=["defend"])
    ada.send("move_seat", seat=0)
    assert seen() == before and listed(host, "Bo") == [newer, played]
    ada.tap("Steal Fine Wine")
    assert listed(host, "Bo") == [played, newer] and host.hello("Bo").games[0].scores == [1, 0]


def test_a_games_date_is_that_of_its_last_move_even_after_a_rematch(host, finished):
    host.put(match_for(finished, ["Ada", BOT]).but(active=1_000_000))
    host.open("Ada").send("rematch")
    again, over = host.hello().games
    assert over.updated == 1_000_000 and again.updated > time.time() - 600


def test_a_game_is_deleted_only_when_all_its_players_have_removed_it(host):
    ada, bo = host.deal(Scene(HEIST).game, "Ada", "Bo")
    for who in ("Eve", "Ada", "Ada"):
        host.call(api.remove_game, who, code=host.code)
    ada.tap("Heist")
    bo.send("move_seat", seat=1)
    assert (listed(host), listed(host, "Bo")) == ([], [host.code])
    host.call(api.remove_game, "Bo", code=host.code)
    assert "deleted" in bo.received[-1]["text"] and bo.answer(0)[0]["reason"] == "no_table"
    for table in ("games", "setups", "participants"):
        assert run_sql(host.folder, f"SELECT * FROM {table}") == []


def test_coming_back_to_a_removed_game_puts_it_back_on_the_list(host):
    host.deal(Scene().game, "Ada", "Bo")
    host.call(api.remove_game, code=host.code)
    host.run(host.rooms.join(host.code, Connection(device("Ada"), lambda _: None)))
    host.call(api.remove_game, "Bo", code=host.code)
    assert listed(host) == [host.code]


def test_only_so_many_closed_tables_stay_in_memory(host, monkeypatch):
    monkeypatch.setattr(limits, "MOST_IDLE_ROOMS", 3)
    codes = [host.find(host.create()).code for _ in range(10)]
    host.rooms.sweep(time.time())
    assert list(host.rooms.open) == codes[-3:]
