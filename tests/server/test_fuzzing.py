"""Whatever a socket sends is done or refused: it never breaks a table or shows a hand."""

import json
from contextlib import closing
from typing import get_args

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.engine.fuzzing import capped, fuzz, mangled, values
from tests.server.host import BOT, Host
from timebandits import Game
from timebandits.protocol import commands
from timebandits.server.storage.saved import restore

NAMES = st.sampled_from(["Ada", "Bo", "Vega", "easy", "threaten", "defend", ""]) | st.text()
NUMBERS = st.integers(-1, 7) | st.sampled_from([12, 13, 2**63, 10**30])
LIKELY = {
    **dict.fromkeys(["version", "offer", "seat", "index"], NUMBERS),
    **dict.fromkeys(["another", "hints", "on", "lobby"], st.booleans()),
    **dict.fromkeys(["shortest", "questions"], st.lists(NAMES, max_size=3)),
}
SLOW = (commands.AskHint, commands.AskReview)  # their checks have tests of their own


@st.composite
def messages(draw):
    kind = draw(
        st.sampled_from([each for each in get_args(commands.PageCommand) if each not in SLOW])
    )
    message = {"type": kind.__struct_config__.tag}
    for field in kind.__struct_fields__:
        if draw(st.integers(0, 5)):
            message[field] = draw(LIKELY.get(field, NAMES) if draw(st.integers(0, 9)) else values)
    data = json.dumps(message).encode()
    return data if draw(st.integers(0, 9)) else draw(mangled(data) | st.binary())


def moves_of(match):
    return match.progress and match.progress.game.moves


@pytest.mark.slow
@pytest.mark.parametrize("moves", [None, 0, -1], ids=["lobby", "playing", "over"])
@settings(fuzz, max_examples=40)
@given(st.lists(st.tuples(st.integers(0, 2), messages()), min_size=15, max_size=30))
def test_any_messages_leave_a_table_as_it_is_stored(tmp_path_factory, moves, script):
    game = Game(3, seed=1, height_order=[0, 1, 2])
    while moves == -1 and not game.is_over:
        game.play(game.legal_moves()[0])
    with closing(Host(tmp_path_factory.mktemp("fuzz"))) as host:
        if moves is None:
            host.create("Ada", bots=["easy"])
        else:
            host.deal(game, "Ada", "Bo", BOT)
        pages, table = [host.open(who) for who in ("Ada", "Bo", "Eve")], host.find()
        with capped(seconds=20):
            for who, data in script:
                host.do(table, lambda: pages[who].raw(data))  # noqa: B023
        assert not any(page.game and page.you for page in pages[2:] if moves is not None)
        held = table.match
        stored = restore(*host.run(host.store.load(table.code)), held.options, held.waiting_since)
        assert stored.but(progress=None) == held.but(progress=None)
        assert moves_of(stored) == moves_of(held)


@pytest.mark.parametrize(
    "data",
    [
        b"",
        b"\xff",
        b'{"type":"sit","name":"\xed\xa0\x80"}',
        b'{"type":"sit","name":"\\ud800"}',
        b'{"\xff":1,"type":"ping"}',
        b'{"x":' + b"[" * 4000,
        b'{"type":"answer","version":' + b"9" * 4000 + b',"offer":0.5}',
        b'{"type":"answer","version":0,"offer":-1}',
        b'{"type":"launch"}',
    ],
)
def test_a_malformed_message_gets_one_short_refusal(host, data):
    host.create()
    ada = host.open("Ada")
    host.run(ada.raw(data))
    assert [message["type"] for message in ada.received] == ["table", "refused"]
    assert ada.received[1]["reason"] == "malformed" and len(ada.received[1]["text"]) < 200
