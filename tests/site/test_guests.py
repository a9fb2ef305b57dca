"""What the host's worker lets a guest have. The channel itself is in test_friends.py."""

import asyncio
import json
from hashlib import sha256

import pytest
from msgspec import ValidationError
from msgspec import json as packed

from tests.site.memory import Shelf
from timebandits.engine import PUBLISHED
from timebandits.engine.rules.data import rules_to_data
from timebandits.match.refusal import Refusal
from timebandits.protocol.commands import PageCommand
from timebandits.protocol.messages import Message
from timebandits.protocol.replies import ReplayReply, RulesReply
from timebandits.server import limits
from timebandits.site.browser.guests import VERSION, Guest
from timebandits.site.browser.host import BuiltWith, Host
from timebandits.site.browser.store import DEVICE


class Browser:
    """The worker's Python, with its storage and its page in memory."""

    def __init__(self):
        self.rows, self.told, self.refused, self.now = Shelf(), {}, [], 1_800_000_000.0
        self.run = asyncio.Runner().run
        settings = packed.encode(BuiltWith(rules_to_data(PUBLISHED), {}, 0)).decode()
        self.host = Host(settings, self.rows, self)
        self.host._rooms.services.clock = lambda: self.now

    async def think(self, job):
        return b""

    def deliver(self, line, message):
        self.told[line].append(json.loads(message))

    def refuse(self, line):
        self.refused.append(line)

    def new_table(self, **wanted):
        _, body = json.loads(self.run(self.host.request("POST", "tables", json.dumps(wanted))))
        return json.loads(body)["code"]

    def open(self, code, pass_=""):
        self.told[line := len(self.told)] = []
        self.run(self.host.open(line, code, False, pass_))
        return line

    def send(self, line, kind, pass_="", **fields):
        self.run(self.host.receive(line, json.dumps({"type": kind, "id": 1, **fields}), pass_))
        return next(told for told in reversed(self.told[line]) if "id" in told)

    def get(self, pass_, path):
        return json.loads(self.run(self.host.guests_request(pass_, path)))

    def last(self, line, kind):
        return next(told for told in reversed(self.told[line]) if told["type"] == kind)

    def tick(self, seconds, reachable=True):
        for _ in range(seconds):
            self.now += 1
            self.run(self.host.keep_time(reachable))


def pass_for(evening, name="Bo"):
    return json.dumps({"evening": evening, "token": name.ljust(43, "_")})


@pytest.fixture
def browser():
    return Browser()


@pytest.fixture
def table(browser):
    """Ada's game with her guest Bo, dealt, with Bo to move."""
    code = browser.new_table(name="Ada")
    ada, bo = browser.open(code), browser.open(code, pass_for(code))
    browser.send(bo, "sit", pass_for(code), name="Bo")
    browser.send(ada, "settings", shortest=["Bo"])
    browser.send(ada, "start")
    return code, ada, bo


def test_a_guest_has_a_seat_and_a_hand_of_its_own(browser, table):
    _, ada, bo = table
    assert [seat["mine"] for seat in browser.last(bo, "table")["seats"]] == [False, True]
    hand = browser.last(ada, "game")["you"]["hand"]
    assert hand and not any(card in json.dumps(browser.told[bo]) for card in hand)


def test_another_game_of_the_hosts_looks_to_a_guest_like_no_game_at_all(browser, table):
    pass_, private = pass_for(table[0]), browser.new_table(bots=["easy"], start=True)
    real, unreal = browser.open(private, pass_), browser.open("XXXXXX", pass_)
    assert browser.refused == [real, unreal] and browser.told[real] == browser.told[unreal]
    for route in ("", "/replay", "/record", "/links?today=2027-01-15"):
        refusal = browser.get(pass_, f"tables/{private}{route}")
        assert not refusal[0] and refusal == browser.get(pass_, f"tables/XXXXXX{route}")


@pytest.mark.parametrize(
    "path", ["hello", "games", "games?skip=0", "your-record", "daily", "tables", "rules/../games"]
)
def test_a_guest_reaches_no_list_and_makes_no_table(browser, table, path):
    ok, body = browser.get(pass_for(table[0]), path)
    assert not ok and "Only the host" in body and len(browser.rows) == 1


def test_a_guest_gets_no_record_or_replay_of_a_game_in_play(browser, table):
    code = table[0]
    assert browser.get(pass_for(code), f"tables/{code}")[0]
    assert not browser.get(pass_for(code), f"tables/{code}/record")[0]
    assert not browser.get(pass_for(code), f"tables/{code}/replay")[0]
    assert "is over" in browser.get(pass_for(code), f"tables/{code}/links?today=2027-01-15")[1]


def test_a_guest_that_keeps_a_game_takes_no_export_from_the_host(browser, table):
    export = json.loads(browser.run(browser.host.export_games(rescue=True)))["file"]
    guest = Browser()
    opened = json.loads(guest.run(guest.host.keep_record(export.encode())))
    assert opened["text"].startswith("Cannot open this game") and not guest.rows


def test_a_token_is_good_for_one_evening_and_is_never_the_owners(browser, table):
    token = DEVICE.ljust(43, "_")
    assert len({Guest("BBBBBB", token).device, Guest("CCCCCC", token).device, DEVICE}) == 3
    with pytest.raises(ValidationError):
        browser.open(table[0], json.dumps({"evening": table[0], "token": DEVICE}))


def test_a_guest_is_under_the_servers_limits(browser, table, monkeypatch):
    monkeypatch.setattr(limits, "monotonic", lambda: 2.0**40)
    code, ada, bo = table
    with pytest.raises(Refusal, match="4096 bytes"):
        browser.send(bo, "claim", pass_for(code), code="1" * limits.LARGEST_MESSAGE)
    with pytest.raises(Refusal, match="Too many messages"):
        for _ in range(limits.MESSAGES.most + 1):
            browser.send(bo, "ping", pass_for(code))
    assert browser.send(ada, "ping")["type"] == "pong"


@pytest.mark.parametrize("absence", ["asleep", "offline"])
def test_waiting_for_the_host_counts_against_no_seat(browser, table, absence):
    _, ada, _ = table
    browser.tick(50)
    if absence == "asleep":
        browser.now += 120
    else:
        browser.tick(120, reachable=False)
    browser.tick(50)
    assert browser.send(ada, "cover", seat=1)["type"] == "refused"
    browser.tick(15)
    assert browser.last(ada, "table")["seats"][1]["can_cover"]


def test_a_table_that_was_left_long_ago_leaves_memory_even_with_no_guests(browser):
    first, second = (browser.new_table(name="Ada") for _ in range(2))
    for code in (first, second):
        line = browser.open(code)
        browser.now += 600
        browser.run(browser.host.close(line))
    assert list(browser.host._rooms.open) == [second]
    assert browser.last(browser.open(first), "table")["code"] == first


def test_whoever_changes_the_protocol_decides_whether_two_releases_can_still_talk():
    """If they cannot, raise VERSION. Either way, note the new digest here."""
    shapes = packed.schema_components([PageCommand, Message, ReplayReply, RulesReply])[1]
    fields = {name: list(shape.get("properties", ())) for name, shape in sorted(shapes.items())}
    assert (VERSION, sha256(repr(fields).encode()).hexdigest()[:12]) == (1, "761788f718f0")
