"""The ports: loopback always, and the Wi-Fi once the host opens it."""

import asyncio
import errno
import os
import socket
from collections.abc import Callable
from typing import Final

from starlette.requests import Request
from starlette.types import Receive, Scope, Send

from timebandits.errors import UserError
from timebandits.tables.hall import Hall
from timebandits.tables.refusal import Reason, Refusal
from timebandits.web.guard import json_response, refusal_response
from timebandits.web.reach import LOOPBACK, Reach, origin

BACKLOG: Final = 2048


def bind(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), backlog=BACKLOG)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            cause = "another program is using that port. Choose another with --port"
        else:
            cause = os.strerror(error.errno) if error.errno else str(error)
        raise UserError(f"cannot listen on {host}:{port}: {cause}") from None


class Wifi:
    """Opens the table to the local network, with no restart.

    The switch has a port of its own, chosen by chance, on loopback. A proxy's requests can look
    exactly like the host's, but no proxy forwards to that port.
    """

    def __init__(
        self,
        hall: Hall,
        reach: Reach,
        find_address: Callable[[], str | None],
        new_connection: Callable[[], asyncio.Protocol],
    ) -> None:
        self._hall = hall
        self._reach = reach
        self._find_address = find_address
        self._new_connection = new_connection
        self._listener: asyncio.Server | None = None
        self._wanted = False
        self._changing = asyncio.Lock()
        self.switch = None if reach.public else bind(LOOPBACK, 0)
        self._switch_at = self.switch.getsockname() if self.switch else None
        self._announce()

    def is_for_switch(self, scope: Scope) -> bool:
        return self._switch_at is not None and tuple(scope["server"]) == self._switch_at

    async def answer_switch(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = Request(scope)
        page = request.headers.get("origin", "")
        if request.method != "POST" or not self._reach.is_home(page):
            response = refusal_response(Refusal("Only the host can open the table."))
        else:
            try:
                await self.open()
                response = json_response({"address": self._reach.address})
            except UserError as error:
                response = refusal_response(Refusal(f"The server {error}.", Reason.FAILED))
            response.headers["access-control-allow-origin"] = page
        await response(scope, receive, send)

    async def open(self) -> None:
        await self._move()
        if self._reach.wifi is None:
            raise UserError("cannot find a Wi-Fi or other local network: join one and try again")
        self._wanted = True

    async def follow(self) -> None:
        """Call often: a laptop that changes network must stop inviting to its old address."""
        if self._wanted:
            try:
                await self._move()
            except UserError:
                return  # the host sees the switch again, and pressing it gives the cause

    def close(self) -> None:
        if self._listener:
            self._listener.close()
        self._listener = self._reach.wifi = None

    async def _move(self) -> None:
        async with self._changing:
            address = await asyncio.to_thread(self._find_address)
            if address == self._reach.wifi:
                return
            self.close()
            try:
                if address:
                    self._listener = await asyncio.get_running_loop().create_server(
                        self._new_connection, sock=bind(address, self._reach.port), backlog=BACKLOG
                    )
                    self._reach.wifi = address
            finally:
                self._announce()

    def _announce(self) -> None:
        venue = self._hall.venue
        venue.address = self._reach.address
        at = self._switch_at
        venue.wifi_switch = f"{origin(*at)}/wifi" if at and not venue.address else None
        self._hall.announce()
