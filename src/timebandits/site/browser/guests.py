"""What a friend's page may have of this browser: the tables of one evening, and nothing else."""

import re
from collections.abc import Callable
from hashlib import sha256
from typing import Annotated, Final

from msgspec import Meta, Struct, json

from timebandits.match.refusal import Reason, Refusal
from timebandits.protocol.replies import Reply
from timebandits.protocol.rules import rules_key
from timebandits.server.api import NO_SUCH_RULES, Download
from timebandits.server.connection import Connection
from timebandits.server.limits import MESSAGES, Allowances, check_size
from timebandits.server.room import Room
from timebandits.server.rooms import Rooms
from timebandits.site.browser import requests

VERSION: Final = 1  # raise it when a guest's page and a host of different releases could not talk
MOST_GUESTS: Final = 30  # open pages, for one invitation
LONGEST_GAP: Final = 5.0  # seconds between two ticks of a host that is awake

_ROUTES: Final = re.compile(
    r"tables/(?P<code>\w+)(/replay|/record|/links\?today=[\d-]+)?|rules/(?P<key>\w+)"
)
_NOT_HERE: Final = "That game is no longer in the host's browser. Open the invitation again."


class Guest(Struct, frozen=True):
    """As JSON, this is its pass."""

    evening: str  # that its invitation is for
    token: Annotated[str, Meta(pattern=r"^[\w-]{43}$")]

    @property
    def device(self) -> str:
        """Good for this evening alone, and never the owner's, which is a word."""
        return sha256(f"{self.evening} {self.token}".encode()).hexdigest()[:32]

    def connection(self, send: Callable[[bytes], None]) -> Connection:
        """A browser is not told addresses, so the limits on an address are on a device."""
        return Connection(self.device, send, self.device, token=self.token, is_guest=True)


class Gate:
    def __init__(self, rooms: Rooms) -> None:
        self._rooms = rooms
        self._messages = Allowances(MESSAGES)
        self._ticked = 0.0

    def admitted(self, pass_: str, message: str = "") -> Guest:
        """Each call counts as one message on a server's socket."""
        guest = json.decode(pass_, type=Guest)
        self._messages[guest.device].spend()
        check_size(message.encode())
        return guest

    async def room(self, guest: Guest, code: str) -> Room:
        """Another evening's table is refused exactly as one that does not exist."""
        try:
            room = await self._rooms.find(code, guest.device, guest.device)
        except Refusal as refusal:
            if refusal.reason is Reason.LIMIT:
                raise
        else:
            if room.evening == guest.evening:
                return room
        raise Refusal(_NOT_HERE, Reason.NO_TABLE)

    async def route(self, guest: Guest, path: str) -> Reply | Download:
        route = _ROUTES.fullmatch(path)
        if route is None:
            raise Refusal("Only the host can do that.")
        if route["code"]:
            await self.room(guest, route["code"])
        else:
            self.check_rules(guest, route["key"])
        return await requests.route(self._rooms, "GET", path, device=guest.device)

    def check_rules(self, guest: Guest, key: str) -> None:
        rooms = [room for room in self._rooms.open.values() if room.evening == guest.evening]
        in_use = [rules_key(room.match.setup.rules) for room in rooms]
        if key not in in_use and key not in self._rooms.options.rule_sets:
            raise Refusal(NO_SUCH_RULES, Reason.NO_TABLE)

    async def keep_time(self, reachable: bool) -> None:
        """Call every second. While guests cannot reach the host, nobody keeps the table waiting."""
        now = self._rooms.services.clock()
        before, self._ticked = self._ticked, now
        if not reachable or now - before > LONGEST_GAP:
            for room in list(self._rooms.open.values()):
                await room.start_waiting_afresh()
        self._rooms.sweep(now)
        self._messages.forget_whole()
