"""Opening the table to the local network, with no restart."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route
from starlette.types import ASGIApp

from timebandits.errors import UserError
from timebandits.match.refusal import Reason, Refusal
from timebandits.server.rooms import Rooms
from timebandits.web.guard import json_response, refusal_response
from timebandits.web.listeners import Listener, bind
from timebandits.web.reach import LOOPBACK, Reach, origin


class Wifi:
    """The switch has a port of its own, chosen by chance, on loopback.

    A proxy's requests can look exactly like the host's, but no proxy forwards to that port.
    """

    def __init__(
        self, rooms: Rooms, reach: Reach, app: ASGIApp, find_address: Callable[[], str | None]
    ) -> None:
        self._rooms = rooms
        self._reach = reach
        self._app = app
        self._find_address = find_address
        self._listener: Listener | None = None
        self._wanted = False
        self._changing = asyncio.Lock()
        self._switch: Listener | None = None
        self._switch_at: str | None = None
        if not reach.public:
            port = bind(LOOPBACK, 0)
            self._switch_at = f"{origin(*port.getsockname())}/wifi"
            route = Route("/wifi", self._pressed, methods=["GET", "POST"])
            self._switch = Listener(Starlette(routes=[route]), port)
        self._announce()

    async def open(self) -> None:
        await self._move()
        if self._reach.wifi is None:
            raise UserError("cannot find a Wi-Fi or other local network: join one and try again")
        self._wanted = True

    async def follow(self) -> None:
        """Call often: a laptop that changes network must stop inviting to its old address."""
        if self._wanted:
            with suppress(UserError):  # the host sees the switch again, which gives the cause
                await self._move()

    async def close(self) -> None:
        await asyncio.gather(*(each.close() for each in (self._listener, self._switch) if each))

    async def _pressed(self, request: Request) -> Response:
        page = request.headers.get("origin", "")
        if request.method != "POST" or not self._reach.is_home(page):
            return refusal_response(Refusal("Only the host can open the table."))
        try:
            await self.open()
            response = json_response({"address": self._reach.address})
        except UserError as error:
            response = refusal_response(Refusal(f"The server {error}.", Reason.FAILED))
        response.headers["access-control-allow-origin"] = page
        return response

    async def _move(self) -> None:
        async with self._changing:
            address = await asyncio.to_thread(self._find_address)
            if address == self._reach.wifi:
                return
            if self._listener:
                await self._listener.close()
            self._listener = self._reach.wifi = None
            try:
                if address:
                    self._listener = Listener(self._app, bind(address, self._reach.port))
                    self._reach.wifi = address
            finally:
                self._announce()

    def _announce(self) -> None:
        services = self._rooms.services
        services.address = self._reach.address
        services.wifi_switch = None if services.address else self._switch_at
        self._rooms.announce()
