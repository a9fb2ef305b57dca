"""The server's rooms, for the one page that this worker belongs to."""

import asyncio
from dataclasses import replace
from functools import partial
from typing import Any, Final, NamedTuple, Protocol

from msgspec import Struct, json

from timebandits.art import CARD_PICTURES
from timebandits.engine.rules.data import rules_from_data
from timebandits.match.match import Options
from timebandits.match.refusal import Reason, Refusal
from timebandits.protocol.rules import rule_sets
from timebandits.server.connection import Connection
from timebandits.server.handlers.commands import handle
from timebandits.server.room import Room
from timebandits.server.rooms import Rooms
from timebandits.server.services import Services
from timebandits.site.browser import files, requests
from timebandits.site.browser.jobs import Thinker
from timebandits.site.browser.store import DEVICE, BrowserStore, Database

# A table's address looks like an invitation, so people send it to friends.
NOT_HERE: Final = (
    "That game is not in this browser. Games here stay on the device where they began, "
    "so a link cannot bring a friend to one."
)


class Page(Protocol):
    """static/js/workers/tables.js. A line is the page's number for one of its sockets."""

    def deliver(self, line: int, message: str) -> None: ...

    def refuse(self, line: int) -> None: ...

    async def think(self, thinker: str, job: bytes) -> bytes: ...


class BuiltWith(Struct):
    """Chosen when the site was built."""

    rules: dict[str, Any]
    pictures: dict[str, bytes]  # a designer's, which are no part of the rules' data
    pace: float


class _Visit(NamedTuple):
    room: Room
    connection: Connection


class Host:
    def __init__(self, settings: str, database: Database, page: Page) -> None:
        chosen = json.decode(settings, type=BuiltWith)
        self._page = page
        self._store = BrowserStore(database)
        bots, coaches = (Thinker(partial(page.think, name)) for name in ("bots", "coaches"))
        rules = replace(rules_from_data(chosen.rules), pictures=chosen.pictures)
        options = Options(rule_sets(rules))
        services = Services(self._store, bots, coaches, chosen.pace)
        self._rooms = Rooms(services, options)
        self._visits: dict[int, _Visit] = {}
        self._turn = asyncio.Lock()  # so that no command finds its room half replaced

    async def request(self, method: str, address: str, body: str) -> str:
        return json.encode(await requests.answer(self._rooms, method, address, body)).decode()

    def picture(self, rules_key: str, picture: str, name: str) -> str:
        rules = self._rooms.known_rules[rules_key]
        card = next(card for card in rules.cards if card.name == name)
        return CARD_PICTURES[picture](card, rules)

    async def export_games(self) -> str:
        return await files.export_games(self._store)

    async def open_file(self, name: str, data: bytes) -> str:
        opened = await files.open_file(self._store, self._rooms.options, name, bytes(data))
        for code in opened.changed:
            await self.reload(code)
        return json.encode({"code": opened.code, "text": opened.text}).decode()

    async def open(self, line: int, code: str, wants_tips: bool) -> None:
        async with self._turn:
            await self._store.summaries()
            await self._join(line, code, wants_tips)

    async def receive(self, line: int, message: str) -> None:
        async with self._turn:
            if visit := self._visits.get(line):
                await handle(self._rooms, *visit, message)

    async def close(self, line: int) -> None:
        async with self._turn:
            if visit := self._visits.pop(line, None):
                visit.room.leave(visit.connection)

    async def reload(self, code: str) -> None:
        """The stored game is no longer the one in its room, as when another tab has moved."""
        async with self._turn:
            if (room := self._rooms.open.get(code)) is None:
                return
            lines = [line for line, visit in self._visits.items() if visit.room is room]
            async with room.lock:  # a bot's move may be on its way to the store
                left = {line: self._visits.pop(line).connection for line in lines}
                for connection in left.values():
                    room.leave(connection)
                del self._rooms.open[code]
            for line, connection in left.items():
                await self._join(line, code, connection.wants_tips)

    async def _join(self, line: int, code: str, wants_tips: bool) -> None:
        def send(message: bytes) -> None:
            self._page.deliver(line, message.decode())

        connection = Connection(DEVICE, send, wants_tips=wants_tips)
        try:
            self._visits[line] = _Visit(await self._rooms.join(code, connection), connection)
        except Refusal as refusal:
            absent = refusal.reason is Reason.NO_TABLE
            connection.refuse(Refusal(NOT_HERE, Reason.NO_TABLE) if absent else refusal)
            self._page.refuse(line)
