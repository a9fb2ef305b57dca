"""The server's rooms, for the page that this worker belongs to and for its guests."""

import asyncio
from contextlib import suppress
from dataclasses import replace
from typing import Any, Final, NamedTuple, Protocol

from msgspec import Struct, json

from timebandits.art import CARD_PICTURES
from timebandits.engine import Rules
from timebandits.engine.rules.data import rules_from_data
from timebandits.match.match import Options
from timebandits.match.refusal import Reason, Refusal
from timebandits.pictures import PictureError, checked
from timebandits.protocol.replies import Reply
from timebandits.protocol.rules import rule_sets
from timebandits.server import api
from timebandits.server.connection import Connection
from timebandits.server.handlers.commands import handle
from timebandits.server.handlers.seats import decide
from timebandits.server.room import Room
from timebandits.server.rooms import Rooms
from timebandits.server.services import Services
from timebandits.server.storage.saved import restore
from timebandits.site.browser import files, requests
from timebandits.site.browser.guests import Gate, Guest
from timebandits.site.browser.jobs import Thinker
from timebandits.site.browser.store import DEVICE, BrowserStore, IndexedDb

# A table's address looks like an invitation, so people send it to friends.
NOT_HERE: Final = (
    "That game is not in this browser. To join a friend's table, ask them for the link that "
    "“Invite friends” gives."
)


class Page(Protocol):
    """static/js/workers/tables.js. A line is the page's number for one of its sockets."""

    def deliver(self, line: int, message: str) -> None: ...

    def refuse(self, line: int) -> None: ...

    def importing(self, done: int, games: int) -> None: ...

    async def think(self, job: bytes) -> bytes: ...


class Expansion(Struct):
    rules: dict[str, Any]
    pictures: dict[str, bytes]  # a designer's, which are no part of the rules' data

    def rule_sets(self) -> dict[str, Rules]:
        pictures = {card: checked(picture) for card, picture in self.pictures.items()}
        return rule_sets(replace(rules_from_data(self.rules), pictures=pictures))


class BuiltWith(Expansion):
    """Chosen when the site was built."""

    pace: float


class _Visit(NamedTuple):
    room: Room
    connection: Connection
    guest: Guest | None


class Host:
    def __init__(self, settings: str, database: IndexedDb, page: Page) -> None:
        chosen = json.decode(settings, type=BuiltWith)
        self._page = page
        self._store = BrowserStore(database)
        bots, coaches = Thinker(page.think), Thinker(page.think)
        options = Options(chosen.rule_sets())
        services = Services(self._store, bots, coaches, chosen.pace)
        self._rooms = Rooms(services, options)
        self._gate = Gate(self._rooms)
        self._visits: dict[int, _Visit] = {}
        self._turn = asyncio.Lock()  # so that no command finds its room half replaced

    async def request(self, method: str, address: str, body: str) -> str:
        return await requests.answered(requests.route(self._rooms, method, address, body))

    async def create_with(self, expansion: str, body: str) -> str:
        """As a request for a new table, under the rules that the workshop hands over."""
        return await requests.answered(self._created_with(expansion, body))

    async def _created_with(self, expansion: str, body: str) -> Reply:
        try:
            rules, *_ = json.decode(expansion, type=Expansion).rule_sets().values()
        except PictureError as error:
            raise Refusal(f"A card's picture {error}.", Reason.MALFORMED) from None
        except ValueError as error:
            raise Refusal(f"These rules cannot be played: {error}.", Reason.MALFORMED) from None
        return await api.create(self._rooms, api.Call(DEVICE, {}, body.encode(), DEVICE), rules)

    def picture(self, rules_key: str, picture: str, name: str) -> str:
        rules = self._rooms.known_rules[rules_key]
        card = next(card for card in rules.printed if card.name == name)
        return CARD_PICTURES[picture](card, rules)

    async def export_games(self, rescue: bool, drafts: str = "[]") -> str:
        exported = await files.export_games(self._store, rescue, drafts)
        return json.encode(exported._asdict()).decode()

    async def open_file(self, name: str, data: bytes) -> str:
        store, options, progress = self._store, self._rooms.options, self._page.importing
        return await self._told(await files.open_file(store, options, name, bytes(data), progress))

    async def keep_record(self, data: bytes, *own_seats: int) -> str:
        """It comes from a friend's browser, so it is never taken for an export."""
        store, options = self._store, self._rooms.options
        opened = await files.open_record(store, options, "this game", bytes(data), own_seats)
        return await self._told(opened)

    async def _told(self, opened: files.Opened) -> str:
        for code in opened.changed:
            await self.reload(code)
        return json.encode(opened._asdict()).decode()

    def settle(self, unsaved: str, stored: str) -> str:
        return files.settle(self._store, unsaved, stored)

    async def open(self, line: int, code: str, wants_tips: bool, pass_: str = "") -> None:
        """A guest's calls come with its pass. A Refusal that escapes from one ends its visit."""
        guest = self._gate.admitted(pass_) if pass_ else None
        async with self._turn:
            await self._store.learn_codes()
            await self._join(line, code, wants_tips, guest)

    async def receive(self, line: int, message: str, pass_: str = "") -> None:
        if pass_:
            self._gate.admitted(pass_, message)
        async with self._turn:
            if visit := self._visits.get(line):
                await handle(self._rooms, visit.room, visit.connection, message)

    async def guests_request(self, pass_: str, address: str) -> str:
        return await requests.answered(self._gate.route(self._gate.admitted(pass_), address))

    def guests_picture(self, pass_: str, rules_key: str, picture: str, name: str) -> str:
        self._gate.check_rules(self._gate.admitted(pass_), rules_key)
        return self.picture(rules_key, picture, name)

    def guests_echo(self, pass_: str) -> None:
        self._gate.admitted(pass_)

    async def keep_time(self, reachable: bool) -> None:
        async with self._turn:
            await self._gate.keep_time(reachable)

    async def decide(self, table: str, number: int, yes: bool) -> str:
        """On a request for a seat. Gives the cause, if that could not be done."""
        try:
            room = await self._rooms.find(table, DEVICE, "")
            async with self._turn, room.lock:
                await decide(room, number, DEVICE, yes)
        except Refusal as refusal:
            return refusal.text
        return ""

    async def close(self, line: int) -> None:
        async with self._turn:
            if visit := self._visits.pop(line, None):
                visit.room.leave(visit.connection)
            self._rooms.sweep(self._rooms.services.clock())  # without guests, nothing else does

    async def reload(self, code: str) -> None:
        """The stored game is no longer the one in its room, as when another tab has moved."""
        async with self._turn:
            if (room := self._rooms.open.get(code)) is None:
                return
            lines = [line for line, visit in self._visits.items() if visit.room is room]
            async with room.lock:  # a bot's move may be on its way to the store
                if await self._caught_up(room):
                    return
                left = {line: self._visits.pop(line) for line in lines}
                for visit in left.values():
                    room.leave(visit.connection)
                del self._rooms.open[code]
            for line, visit in left.items():
                await self._join(line, code, visit.connection.wants_tips, visit.guest)

    async def _caught_up(self, room: Room) -> bool:
        """If no move has changed, the pages stay, and so does the coach's work for them."""
        match = room.match
        with suppress(Refusal):
            stored = restore(*await self._store.load(room.code), match.options, match.waiting_since)
            if match.progress and stored.progress and match.progress.is_at(stored.progress):
                room.take_up(await self._rooms.with_pictures(stored.but(progress=match.progress)))
                return True
        return False

    async def _join(self, line: int, code: str, wants_tips: bool, guest: Guest | None) -> None:
        def send(message: bytes) -> None:
            self._page.deliver(line, message.decode())

        connection = guest.connection(send) if guest else Connection(DEVICE, send)
        connection.wants_tips = wants_tips
        try:
            if guest:
                await self._gate.room(guest, code)
            self._visits[line] = _Visit(await self._rooms.join(code, connection), connection, guest)
        except Refusal as refusal:
            absent = refusal.reason is Reason.NO_TABLE and not guest
            connection.refuse(Refusal(NOT_HERE, Reason.NO_TABLE) if absent else refusal)
            self._page.refuse(line)
