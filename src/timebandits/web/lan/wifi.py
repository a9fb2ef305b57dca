"""Opening the table to the local network, with no restart."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Final

from starlette.types import ASGIApp

from timebandits.errors import UserError
from timebandits.web.entrances import Entrance
from timebandits.web.listeners import Listener, bind, listen
from timebandits.web.reach import Reach

MARK: Final = "server.was-on-wifi"


class Wifi:
    def __init__(
        self,
        app: ASGIApp,
        reach: Reach,
        announce: Callable[[], None],
        find_address: Callable[[], str | None],
        folder: Path,
    ) -> None:
        self.offers_to_reopen = False
        self._app = app
        self._reach = reach
        self._announce = announce
        self._find_address = find_address
        self._mark = folder / MARK
        self._listener: Listener | None = None
        self._wanted = reach.listens_everywhere
        self._changing = asyncio.Lock()

    def recall(self, game_unfinished: bool) -> None:
        """Phones may be waiting since the last run. Only the host may let them in again."""
        if game_unfinished and self._mark.exists() and not self._wanted:
            self.offers_to_reopen = True
            self._announce()
        else:
            self.stay_closed()

    def stay_closed(self) -> None:
        self.offers_to_reopen = False
        if not self._wanted:
            with suppress(OSError):
                self._mark.unlink()
        self._announce()

    async def open(self) -> None:
        await self._move()
        if self._reach.wifi is None:
            raise UserError(
                "cannot find a Wi-Fi or other local network: join one and try again, "
                "or give this machine's address on it with --wifi-address"
            )
        self._wanted, self.offers_to_reopen = True, False
        with suppress(OSError):  # a full disk is no reason to keep friends out
            self._mark.touch()
        self._announce()

    async def follow(self) -> None:
        """Call often: a laptop that changes network must stop inviting to its old address."""
        if self._wanted:
            with suppress(UserError):  # the host sees the switch again, which gives the cause
                await self._move()

    async def close(self) -> None:
        if self._listener:
            await self._listener.close()

    async def _move(self) -> None:
        async with self._changing:
            reach, address = self._reach, await asyncio.to_thread(self._find_address)
            if address == reach.wifi:
                return
            await self.close()
            self._listener = reach.wifi = None
            try:
                if address and not (reach.listens_everywhere or address == reach.listens_on):
                    port = bind(address, reach.port, "--wifi-address")
                    self._listener = listen(self._app, port, reach, Entrance())
                reach.wifi = address
            finally:
                self._announce()
