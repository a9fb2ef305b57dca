"""A Hall on a real database, driven one step at a time, with pages that remember what they got."""

import asyncio
import json

from tests.web.stacked import setup_for, token_of
from timebandits.engine import PUBLISHED
from timebandits.tables.actions import act
from timebandits.tables.commands import NewTable
from timebandits.tables.hall import Hall
from timebandits.tables.play import Play
from timebandits.tables.store import Store
from timebandits.tables.venue import Venue
from timebandits.tables.watcher import Watcher
from timebandits.web.devices import device_of

BOT = ("Vega", "normal")


def device(name):
    return device_of(token_of(name))


class Room:
    def __init__(self, folder):
        self.folder = folder
        self._runner = asyncio.Runner()
        self.run = self._runner.run
        self._open(PUBLISHED)

    def _open(self, rules):
        self.venue = Venue(Store(self.folder), pace=0, patience=60)
        self.hall = Hall(self.venue, rules)

    def restart(self, rules=PUBLISHED):
        self.run(self.hall.close())
        self._open(rules)

    def close(self):
        self.run(self.hall.close())
        self._runner.close()

    def create(self, who="Ada", **wanted):
        self.code = self.run(self.hall.create(NewTable(who, **wanted), device(who), "home"))
        return self.code

    def deal(self, game, *seats, hints=False):
        """A table with this game, and a page for each person."""

        async def store():
            self.code = self.hall.put_new(setup_for(game, seats, hints), Play.begin(game), "", "")
            await self.venue.store.commit()

        self.run(store())
        return [self.open(seat) for seat in seats if isinstance(seat, str)]

    def find(self, code=None, who="Ada", address="home"):
        return self.run(self.hall.find(code or self.code, device(who), address))

    def open(self, who, code=None):
        return Page(self, self.find(code, who), who)

    def do(self, table, action):
        """Then let the server give its own answers, unless it is pausing before them."""

        async def step():
            if outcome := action():
                await outcome

        self.run(step())
        self.run_until(lambda: self.venue.pace or not table.autoplay.answering)

    def run_until(self, condition):
        async def wait():
            async with asyncio.timeout(120):
                while not condition():
                    await asyncio.sleep(0.001)

        self.run(wait())

    def wait_a_minute(self):
        table = self.find()
        self.do(table, lambda: self.hall.sweep(table.waiting_since + 60.001))


class Page:
    def __init__(self, room, table, who):
        self._room, self._table = room, table
        self.received, self.log, self.discards = [], [], []
        self.table = self.game = None
        self._watcher = Watcher(device(who), self._receive)
        room.do(table, lambda: table.join(self._watcher))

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
        return act(self._room.hall, self._table, self._watcher, data)

    def send(self, type, **fields):
        """The messages that follow."""
        before = len(self.received)
        self._room.do(self._table, lambda: self.command(type, **fields))
        return self.received[before:]

    def refusal(self, type, **fields):
        (reply,) = self.send(type, **fields)
        assert reply["type"] == "refused"
        return reply

    def leave(self):
        self._room.do(self._table, lambda: self._table.leave(self._watcher))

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


def at_once(room, *commands):
    async def together():
        await asyncio.gather(*commands)

    room.run(together())


def play_out(pages, choose=lambda page: 0):
    while asked := [page for page in pages if page.ask]:
        asked[0].answer(choose(asked[0]))
    assert pages[0].table["phase"] == "over"
