"""A command with an id gets exactly one message with that id, and gets it last."""

from random import Random

import pytest

from tests.browser.stories import badly_played, heist_in_hand
from tests.server.host import BOT


def replies(page, kind, **fields):
    told = page.send(kind, id="mine", **fields)
    return [message["type"] for message in told if message.get("id") == "mine"]


def test_a_command_with_no_reply_of_its_own_is_done_after_the_table_has_changed(host):
    host.create()
    ada, bo = host.open("Ada"), host.open("Bo")
    table, done = ada.send("add_bot", id=7)
    assert len(table["seats"]) == 2 and done == {"type": "done", "id": 7}
    assert not any("id" in message for message in bo.received)
    assert [message["type"] for message in ada.send("add_bot")] == ["table"]


@pytest.mark.parametrize(
    ("kind", "fields", "reply"),
    [
        ("answer", {"version": 0, "offer": 0}, "done"),
        ("answer", {"version": 99, "offer": 0}, "refused"),
        ("answer", {"version": "soon"}, "refused"),
        ("no_such_command", {}, "refused"),
        ("hint", {"version": 0}, "hint"),
        ("hint", {"version": 99}, "refused"),
        ("warnings", {"version": 0}, "warnings"),
        ("move_seat", {"seat": 0}, "seat_code"),
        ("coach", {"on": False}, "done"),
        ("ping", {}, "pong"),
    ],
)
def test_each_reply_in_play_names_its_request(host, kind, fields, reply):
    (ada,) = host.deal(heist_in_hand(), "Ada", BOT)
    assert replies(ada, kind, **fields) == [reply]


def test_each_reply_afterwards_names_its_request(host):
    (ada,) = host.deal(badly_played(), "Ada", BOT)
    assert replies(ada, "review", seat=0, graph_first=True) == ["review"]
    assert "id" not in ada.send("review", seat=0)[-1], "a kept review is nobody's reply"
    assert replies(ada, "sum_up") == ["done"]
    assert replies(ada, "rematch") == ["goto"]


def test_the_hosts_dealer_makes_every_deal(host):
    def deal(seed):
        host.rooms.options = host.rooms.options.but(dealer=Random(seed))
        game = host.find(host.create(bots=["easy"] * 3, start=True)).match.progress.game
        return game.deck, game.height_order

    assert deal(1) == deal(1) != deal(2)
