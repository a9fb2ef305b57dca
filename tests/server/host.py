"""Rooms on a real database, driven one step at a time, with pages that remember what they got."""

import asyncio
import json
import pickle
import time
from random import Random

from tests import chance
from tests.web.stacked import match_for, token_of
from timebandits.engine import PUBLISHED
from timebandits.match.match import Options
from timebandits.protocol.rules import rule_sets
from timebandits.server import api
from timebandits.server.connection import Connection
from timebandits.server.handlers.commands import handle
from timebandits.server.rooms import Rooms
from timebandits.server.services import Services
from timebandits.server.storage.sqlite_store import SqliteStore
from timebandits.web.devices import device_of

BOT = ("Vega", "normal")


def device(name):
    return device_of(token_of(name))


class Here:
    """Workers in this process. They note each job, and start it only while the gate is open."""

    def __init__(self, in_background=False):
        self.begun, self.gate = [], asyncio.Event()
        self.gate.set()

    async def run(self, work, *arguments):
        self.begun.append(work.__name__)
        await asyncio.sleep(0)
        await self.gate.wait()
        work, arguments = as_if_sent((work, arguments))
        return as_if_sent(work(*arguments))

    def close(self):
        pass


def as_if_sent(value):
    return pickle.loads(pickle.dumps(value))


class Host:
    def __init__(self, folder, workers=Here):
        """Give it ProcessWorkers to test those. Each costs the start of a Python."""
        self._workers = workers
        self.folder = folder
        self._runner = asyncio.Runner()
        self.run = self._runner.get_loop().run_until_complete  # Runner.run is slow to begin
        self.clock = time.time
        self.dealer = Random(chance.seed)
        self.start()

    def start(self, rules=PUBLISHED):
        self.store = SqliteStore(self.folder)
        self.services = Services(self.store, self._workers(), self._workers(), pace=0)
        self.services.clock = lambda: self.clock()
        self.services.reviewers = self._workers(in_background=True)
        self.rooms = Rooms(self.services, Options(rule_sets(rules), dealer=self.dealer))

    def stop(self):
        self.run(self.store.close())
        self.services.bots.close()
        self.services.coaches.close()
        self.services.reviewers.close()

    def restart(self, rules=PUBLISHED):
        self.stop()
        self.start(rules)

    def close(self):
        self.stop()
        self._runner.close()

    def call(self, endpoint, who="Ada", body=b"", **params):
        return self.run(endpoint(self.rooms, api.Call(device(who), params, body, "home")))

    def hello(self, who="Ada"):
        return self.call(api.hello, who)

    def create(self, who="Ada", **wanted):
        self.code = self.call(api.create, who, json.dumps({"name": who, **wanted}).encode()).code
        return self.code

    def put(self, match):
        self.code = self.run(self.rooms.create(match, "", ""))

    def deal(self, game, *seats, hints=False):
        """A table with this game, and a page for each person."""
        self.put(match_for(game, seats, hints))
        return [self.open(seat) for seat in seats if isinstance(seat, str)]

    def find(self, code=None, who="Ada", address="home"):
        return self.run(self.rooms.find(code or self.code, device(who), address))

    def open(self, who, code=None, address=None, at_home=False):
        return Page(self, self.find(code, who), who, address, at_home)

    def do(self, room, action):
        """Then let the server give its own answers, unless it is pausing before them."""

        async def step():
            if outcome := action():
                await outcome

        self.run(step())
        self.run_until(lambda: self.services.pace or not room.planned)

    def run_until(self, condition):
        async def wait():
            async with asyncio.timeout(120):
                while not condition():
                    await asyncio.sleep(0.001)

        self.run(wait())

    def wait_a_minute(self):
        room = self.find()
        room.match = room.match.but(waiting_since=room.match.waiting_since - 60.001)
        self.do(room, lambda: self.rooms.sweep(self.clock()))


class Page:
    def __init__(self, host, room, who, address, at_home):
        self._host, self._room = host, room
        self.received, self.log, self.discards = [], [], []
        self.table = self.game = None
        self._connection = Connection(
            device(who), self._receive, address or who, at_home, token=token_of(who)
        )
        host.do(room, lambda: room.join(self._connection))

    def _receive(self, data):
        message = json.loads(data)
        self.received.append(message)
        if message["type"] == "table":
            self.table = message
        elif message["type"] == "game":
            self.game = message
            kept = [event for event in self.log if event["n"] < message["since"]]
            self.log = kept + message["events"]
            self.discards = self.discards[: message["discards_since"]] + message["discards"]

    def command(self, type, **fields):
        """Not yet begun, so that several can be made to arrive together."""
        return self.raw(json.dumps({"type": type, **fields}).encode())

    def raw(self, data):
        return handle(self._host.rooms, self._room, self._connection, data)

    def send(self, type, **fields):
        """The messages that follow."""
        before = len(self.received)
        self._host.do(self._room, lambda: self.command(type, **fields))
        self._host.run_until(lambda: not self._connection.jobs)
        return self.received[before:]

    def refusal(self, type, **fields):
        (reply,) = self.send(type, **fields)
        assert reply["type"] == "refused"
        return reply

    def leave(self):
        self._host.do(self._room, lambda: self._room.leave(self._connection))

    def tap(self, label):
        (index,) = [at for at, each in enumerate(self.labels) if each.startswith(label)]
        return self.answer(index)

    def answer(self, index):
        return self.send("answer", version=self.you["version"], offer=index)

    def undo(self):
        return self.send("undo", version=self.you["version"])

    @property
    def you(self):
        return self.game["you"]

    @property
    def ask(self):
        return self.you and self.you["ask"]

    @property
    def labels(self):
        return [offer["label"] for offer in self.ask["offers"]]

    @property
    def board(self):
        return self.game["board"]

    @property
    def story(self):
        return [event["text"] for event in self.log if "text" in event]

    @property
    def names(self):
        return [seat["name"] for seat in self.table["seats"]]


def at_once(host, *commands):
    async def together():
        await asyncio.gather(*commands)

    host.run(together())


def play_out(pages, choose=lambda page: 0):
    while asked := [page for page in pages if page.ask]:
        asked[0].answer(choose(asked[0]))
    assert pages[0].table["phase"] == "over"
