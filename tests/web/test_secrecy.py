"""All that a seat and a spectator receive is the same, whatever the cards that they cannot see."""

import json
import random
from contextlib import ExitStack

import pytest

from tests.web.device import Device, is_asked
from tests.web.forked_server import ForkedServer
from tests.web.server import PROGRAM, Server
from tests.web.stacked import match_for, store_table, tapped, token_of
from timebandits import Game
from timebandits.engine import sample_game

pytestmark = pytest.mark.slow
CODE = "SECRET"


def some_game(players):
    """Played by taps, until the deck is nearly empty."""
    chance, match = (
        random.Random(players),
        match_for(Game(players, seed=players), "ABCDEF"[:players]),
    )
    while match.progress.question.deck_size > 8:
        match = tapped(match, chance.randrange(len(match.progress.offers)))
    return match.progress.public


def with_other_unseen_cards(game):
    own = [card for card, seat in zip(game.deck, game.drawn_by, strict=False) if seat == 0]
    twins = (sample_game(game.view(0), seed, own) for seed in range(100))
    twin = next(twin for twin in twins if twin.hand(1) != game.hand(1))
    assert twin.view(0) == game.view(0)
    return twin


def recordings(folder, game, fidgeting):
    """What each seat and a spectator get as the game's moves are made, reloads and all.

    When fidgeting, the other seats go card by card, and take back what nobody has seen yet.
    """
    names = [f"P{seat}" for seat in range(game.players)]
    match, script = match_for(game.rewound(0), names), game.moves
    play = match.progress
    store_table(folder, CODE, play.game, names)
    with ForkedServer(folder) as server, ExitStack() as stack:
        devices = [Device(server.url, token_of(name)) for name in (*names, "Eve")]
        tabs = []
        for device in devices:
            tabs.append(stack.enter_context(device.open(f"{CODE}?coach=1")))
            tabs[-1].next("game")
        probes = {0: [], -1: []}

        def send(seat, type, **fields):
            latest = [told for told in settled(tabs[seat]) if told["type"] == "game"][-1]
            assert is_asked(latest)
            tabs[seat].send(type, version=latest["you"]["version"], **fields)
            tabs[seat].next("game")

        while len(play.game.moves) < len(script):
            seat, made = play.game.to_move, len(play.game.moves)
            fitting = [
                (len(offer.moves), index)
                for index, offer in enumerate(play.offers)
                if list(offer.moves) == script[made : made + len(offer.moves)]
            ]
            _, index = min(fitting) if fidgeting and seat else max(fitting)
            match = tapped(match, index)
            before, play = play, match.progress
            send(seat, "answer", offer=index)
            if play.public is before.public:
                if fidgeting and seat:
                    meanwhile = [probe(devices[who]) for who in probes]
                    send(seat, "undo")
                    assert [probe(devices[who]) for who in probes] == meanwhile
                    send(seat, "answer", offer=index)
            elif len(play.game.moves) % 7 == 0:
                for who, found in probes.items():
                    found.append(probe(devices[who]))
        found = {who: [*settled(tabs[who]), *probes.get(who, [])] for who in (0, 1, -1)}
        texts = {who: json.dumps([heard, server.output]) for who, heard in found.items()}
    return {
        who: text.replace(str(folder), "").replace(server.url, "") for who, text in texts.items()
    }


def settled(tab):
    tab.send("ping")
    tab.next("pong")
    return [told | {"wifi_switch": 0} for told in tab.received if told["type"] != "pong"]


def probe(device):
    """A second tab, its errors, the list of games, the page's source and the downloads."""
    with device.open(CODE) as tab:
        for attempt in ("hint", "undo", "answer"):
            tab.send(attempt, version=-1, **{"offer": 0} if attempt == "answer" else {})
            tab.next("refused")
        heard = settled(tab)
    games = [game | {"updated": 0} for game in device.hello()["games"]]
    paths = [f"/t/{CODE}", f"/api/tables/{CODE}/record", f"/api/tables/{CODE}/replay"]
    return [heard, games, [device.get(path).body.decode() for path in paths]]


@pytest.mark.parametrize("players", [2, 3, 6])
def test_a_seat_and_a_spectator_receive_nothing_that_depends_on_unseen_cards(tmp_path, players):
    game = some_game(players)
    first = recordings(tmp_path / "first", game, fidgeting=False)
    second = recordings(tmp_path / "second", with_other_unseen_cards(game), fidgeting=True)
    assert first[0] == second[0] and first[-1] == second[-1]
    assert first[1] != second[1] and first[0].count('"ask": {') > 5


def test_only_the_tests_own_server_deals_the_same_game_twice(tmp_path):
    def whole_game(name, program):
        with Server(tmp_path / name, program=program) as server:
            ada = Device(server.url)
            with ada.open(code := ada.create(bots=["random"], start=True)) as tab:
                tab.play_to_the_end()
            record = ada.get(f"/api/tables/{code}/record").json
        return record["deck"], record["moves"]

    assert whole_game("seeded", None) == whole_game("seeded again", None)
    assert whole_game("shipped", PROGRAM)[0] != whole_game("shipped again", PROGRAM)[0]
