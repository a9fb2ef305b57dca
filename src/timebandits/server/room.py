"""A match with its open pages. All that it holds is stored already, so any of it may be shown."""

import asyncio
import time
from collections.abc import Iterable
from contextlib import suppress
from typing import Final

from msgspec import json

from timebandits.engine import Game, Move
from timebandits.match.apply import NOBODY, apply
from timebandits.match.automatic import automatic, goes_unwatched, pause_before
from timebandits.match.commands import AnswerFor, Arrive, MatchCommand
from timebandits.match.match import Match, Sender
from timebandits.match.refusal import Reason, Refusal
from timebandits.match.seating import awaited_seats
from timebandits.match.setup import SeatLost
from timebandits.protocol.game import game_messages
from timebandits.protocol.messages import NoticeMessage, ReviewMessage
from timebandits.protocol.table import table_messages
from timebandits.server.connection import Connection
from timebandits.server.faults import log_fault
from timebandits.server.limits import (
    ADDRESS_SPECTATORS,
    MOST_SPECTATORS,
    MOST_TABS,
    SEAT_CODES,
    Allowance,
)
from timebandits.server.seat_requests import SeatRequests
from timebandits.server.services import Services
from timebandits.server.storage.saved import to_save
from timebandits.server.store import Saved
from timebandits.server.thinking import choose

RETRY_SECONDS: Final = 3.0
DELETED: Final = "This game has been deleted."


class Room:
    def __init__(self, services: Services, code: str, match: Match) -> None:
        self.services = services
        self.code = code
        self.match = match
        self.lock = asyncio.Lock()  # held from reading the match until its change is stored
        self.connections: list[Connection] = []
        self.claims = Allowance(SEAT_CODES)
        self.used_at = self.services.clock()
        self.reviews: dict[tuple[int, int | None], ReviewMessage] = {}  # by seat, and who reads
        self.requests = SeatRequests(self.used_at)
        self.planned: tuple[Game, str] | None = None  # the automatic answer that is on its way
        self._answering: asyncio.Task[None] | None = None
        self._overdue: int | None = None

    @property
    def evening(self) -> str:
        """The code that invites people to this table and to all of its rematches."""
        return self.match.setup.evening or self.code

    async def join(self, connection: Connection) -> None:
        """It gets back any seat that a bot was minding, and is told what it may have missed."""
        device = connection.device
        missed = [loss.text for loss in self.match.setup.losses if loss.device == device]
        if missed or awaited_seats(self.match, device):
            async with self.lock:
                with suppress(Refusal):  # a full disk is no reason not to show the game
                    await self.apply(Arrive(), Sender(device))
        self._admit(connection)
        if missed:
            connection.tell(NoticeMessage(" ".join(missed), repeated=True))

    def _admit(self, connection: Connection) -> None:
        connection.hold(self.match.setup)
        others = self.connections
        if sum(other.device == connection.device for other in others) >= MOST_TABS:
            raise Refusal("This table is open in too many of your tabs.", Reason.LIMIT)
        if not connection.seats:
            watching = [other.address for other in others if not other.seats]
            if len(watching) >= MOST_SPECTATORS:
                raise Refusal("This table has all the spectators that it can hold.", Reason.LIMIT)
            if watching.count(connection.address) >= ADDRESS_SPECTATORS:
                raise Refusal("Too many are watching this table from your address.", Reason.LIMIT)
        others.append(connection)
        self.refresh(seats_too=True)

    def leave(self, connection: Connection) -> None:
        for job in connection.jobs:
            job.cancel()
        if connection in self.connections:
            self.connections.remove(connection)
            self.used_at = self.services.clock()
            if connection.seats:
                self.requests.note_leaving(connection.device, self.used_at)
            self.refresh(seats_too=True)

    async def apply(self, command: MatchCommand, sender: Sender = NOBODY) -> None:
        """Hold the lock."""
        await self.commit(*apply(self.match, command, self.services.clock(), sender))

    async def commit(self, match: Match, losses: Iterable[SeatLost], *also: Saved) -> None:
        """Store a change, and only then make it and tell everyone. Hold the lock."""
        before, store = self.match, self.services.store
        if self.code not in store.codes:
            raise Refusal(DELETED, Reason.NO_TABLE)
        await store.save(to_save(self.code, match, before), *also)
        self.take_up(match, losses)

    def take_up(self, match: Match, losses: Iterable[SeatLost] = ()) -> None:
        """Make a change that is stored already, and tell everyone. Hold the lock."""
        before, self.match = self.match, match
        reseated = match.setup is not before.setup
        if reseated:
            for connection in self.connections:
                connection.hold(match.setup)
        overdue, self._overdue = self._overdue, match.overdue(self.services.clock())
        self.refresh(reseated or match.phase != before.phase or overdue != self._overdue)
        for loss in losses:
            for connection in self.connections:
                if connection.device == loss.device:
                    connection.tell(NoticeMessage(loss.text))

    def refresh(self, seats_too: bool = False) -> None:
        """Tell each page whatever has changed for it."""
        self._plan()
        match = self.match
        if seats_too:
            self._tell_seats()
        if match.progress:
            asked, pages = None if self.planned else match.to_move, self.connections
            if self.planned and goes_unwatched(match, self.planned[1], self._has_spectators):
                pages = [page for page in pages if page.game_told]
            for connection, game in game_messages(match, match.progress, asked, pages):
                connection.tell(game)

    def check_patience(self, now: float) -> None:
        if (overdue := self.match.overdue(now)) != self._overdue or self.requests.pending:
            self._overdue = overdue
            self._tell_seats()

    async def start_waiting_afresh(self) -> None:
        """For a host that has been out of reach, which is no player's fault."""
        async with self.lock:
            now = self.services.clock()
            self.match = self.match.but(waiting_since=now)
            self.requests.start_waiting_afresh(now)

    def refuse_everyone(self, refusal: Refusal) -> None:
        for connection in self.connections:
            connection.refuse(refusal)

    def _tell_seats(self) -> None:
        services, requests = self.services, self.requests
        if requests.pending:
            requests.update(self.match, self.connections, self.services.clock())
        for to, table in table_messages(self.code, self.match, self._overdue, self.connections):
            table.invitation = services.invitation(self.evening)
            if to.at_home:
                table.wifi_switch, table.host = services.wifi_switch, services.host
            if requests.pending:
                table.requests = list(requests.told_to(to, self.connections))
            encoded = json.encode(table)
            if hash(encoded) != to.table_told:
                to.table_told = hash(encoded)
                to.send(encoded)

    @property
    def _has_spectators(self) -> bool:
        return not all(page.seats for page in self.connections)

    def _plan(self) -> None:
        """With nobody watching, a game waits."""
        match, pages = self.match, self.connections
        spectators = self._has_spectators
        how = automatic(match, spectators) if pages else None
        wanted = (match.progress.game, how) if match.progress and how else None
        if wanted != self.planned:
            if self._answering:
                self._answering.cancel()
            self.planned = wanted
            self._answering = None
            if how:
                pause = pause_before(match, spectators) * self.services.pace
                self._answering = asyncio.create_task(self._answer(match, how, pause))

    async def _answer(self, match: Match, how: str, pause: float) -> None:
        assert match.progress is not None
        due = time.monotonic() + pause
        while True:
            try:
                moves = await choose(self.services, match, how, self.connections[0].address)
                await asyncio.sleep(due - time.monotonic())
                # A change of plan must not come between a commit and the room's taking it up.
                return await asyncio.shield(self._make((match.progress.game, how), moves))
            except Refusal as refusal:
                self.refuse_everyone(refusal)
            except Exception as error:
                log_fault(error)
                self.refuse_everyone(Refusal("A bot could not choose its move.", Reason.FAILED))
            await asyncio.sleep(RETRY_SECONDS)

    async def _make(self, plan: tuple[Game, str], moves: list[Move]) -> None:
        async with self.lock:
            if self.planned == plan:
                await self.apply(AnswerFor(moves))
