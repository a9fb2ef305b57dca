"""Opening the table to the internet, with no restart."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from ipaddress import ip_network
from typing import Final

from starlette.types import ASGIApp

from timebandits.errors import UserError
from timebandits.server.limits import TUNNEL_ADDRESS_SOCKETS
from timebandits.web.entrances import Entrance
from timebandits.web.listeners import Listener, bind, listen
from timebandits.web.reach import LOOPBACK, Reach, origin
from timebandits.web.tunnel import cloudflared

# It has a port of its own, so this header is believed from nobody else.
ENTRANCE: Final = Entrance(
    proxies=(ip_network(LOOPBACK),), header="cf-connecting-ip", most_sockets=TUNNEL_ADDRESS_SOCKETS
)
log = logging.getLogger(__name__)


class Tunnel:
    def __init__(self, app: ASGIApp, reach: Reach, announce: Callable[[], None]) -> None:
        self.state = "off"  # or "starting", "open" or "lost"
        self.trouble = ""
        self._app = app
        self._reach = reach
        self._announce = announce
        self._running: asyncio.Task[None] | None = None
        self._settled = asyncio.Event()
        self._awaited = False

    def start(self) -> None:
        """However often it is pressed, there is one tunnel."""
        if self.state in ("off", "lost"):
            program = cloudflared.find_program()
            self._become("starting")
            self._running = asyncio.create_task(self._run(program))

    async def open(self) -> None:
        """For a caller that reports the outcome itself."""
        self.start()
        self._awaited = True
        await self._settled.wait()
        self._awaited = False
        if self.state != "open":
            raise UserError(f"cannot share: {self.trouble}")

    async def close(self) -> None:
        running, self._running = self._running, None
        self._become("off")
        if running:
            running.cancel()
            with suppress(asyncio.CancelledError):
                await running

    async def _run(self, program: str) -> None:
        listener: Listener | None = None
        try:
            try:
                port = bind(LOOPBACK, 0)
                listener = listen(self._app, port, self._reach, ENTRANCE)
                cause = await cloudflared.run(program, origin(*port.getsockname()), self._opened)
            except (UserError, OSError) as error:
                cause = f"cloudflared could not be started: {error}"
            if not self._awaited:
                log.error("The link for friends is lost: %s. Get a new one at a table.", cause)
            self._become("lost", trouble=cause)
        finally:
            if listener:
                await listener.close()

    def _opened(self, link: str) -> None:
        if not self._awaited:
            log.info("Friends join at %s", link)
        self._become("open", link)

    def _become(self, state: str, link: str | None = None, trouble: str = "") -> None:
        self.state, self._reach.tunnel, self.trouble = state, link, trouble
        if state == "starting":
            self._settled.clear()
        else:
            self._settled.set()
        self._announce()
