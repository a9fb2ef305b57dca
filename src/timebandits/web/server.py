"""Starting and stopping the whole server."""

import asyncio
import gc
import socket
import sys
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, Final, cast

import uvicorn
from starlette.types import Receive, Scope, Send

from timebandits.engine import Rules
from timebandits.tables.hall import Hall
from timebandits.tables.store import Store
from timebandits.tables.venue import Venue
from timebandits.web.folder_lock import note_address, only_server
from timebandits.web.guard import guarded
from timebandits.web.listeners import Wifi, bind
from timebandits.web.outbox import Outbox
from timebandits.web.reach import LOOPBACK, Reach, chosen_address, public_origin, wifi_address
from timebandits.web.routes import make_app
from timebandits.web.sockets import QUIET_SECONDS, TableSocket

NETWORK_CHECK_SECONDS: Final = 5
MOST_OPEN_FILES: Final = 65_536
SPARE_OBJECTS: Final = 100_000
OBJECTS_A_SOCKET: Final = 200


@dataclass(frozen=True)
class Options:
    folder: Path
    port: int
    rules: Rules
    lan: bool
    public_url: str | None
    wifi_address: str | None
    pace: float
    patience: float


def serve(options: Options, on_ready: Callable[[Reach], None]) -> None:
    """Until Ctrl-C."""
    public = None if options.public_url is None else public_origin(options.public_url)
    allow_many_sockets()
    with only_server(options.folder), bind(LOOPBACK, options.port) as listener:
        reach = Reach(listener.getsockname()[1], public)
        note_address(options.folder, reach.home)
        venue = Venue(Store(options.folder), options.pace, options.patience)
        with suppress(KeyboardInterrupt):
            _Server(Hall(venue, options.rules), reach, options, on_ready).run([listener])


class _Server(uvicorn.Server):
    def __init__(
        self, hall: Hall, reach: Reach, options: Options, on_ready: Callable[[Reach], None]
    ) -> None:
        self._hall = hall
        self._reach = reach
        self._lan = options.lan
        self._on_ready = on_ready
        self._app = guarded(make_app(hall, reach), reach, hall.venue)
        chosen = options.wifi_address and chosen_address(options.wifi_address)
        self._wifi = Wifi(hall, reach, lambda: chosen or wifi_address(), self._new_connection)
        config = uvicorn.Config(
            self._answer,
            interface="asgi3",
            ws=cast(Any, partial(TableSocket, hall, reach, Outbox())),
            lifespan="off",
            log_level="error",
            access_log=False,
            proxy_headers=False,
            server_header=False,
            timeout_graceful_shutdown=5,
        )
        super().__init__(config)

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        if self._lan:
            await self._wifi.open()
        await super().startup([each for each in (*(sockets or ()), self._wifi.switch) if each])
        self._chores = [
            asyncio.create_task(self._hall.keep_sweeping()),
            asyncio.create_task(_every(QUIET_SECONDS, self._check_sockets)),
            asyncio.create_task(_every(NETWORK_CHECK_SECONDS, self._wifi.follow)),
            asyncio.create_task(_every(1, self._pace_collector)),
        ]
        gc.freeze()
        await self._pace_collector()
        self._on_ready(self._reach)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        for chore in self._chores:
            chore.cancel()
        self._wifi.close()
        await super().shutdown(sockets)
        await self._hall.close()

    async def _answer(self, scope: Scope, receive: Receive, send: Send) -> None:
        app = self._wifi.answer_switch if self._wifi.is_for_switch(scope) else self._app
        await app(scope, receive, send)

    def _new_connection(self) -> asyncio.Protocol:
        protocol = cast(Callable[..., asyncio.Protocol], self.config.http_protocol_class)
        return protocol(config=self.config, server_state=self.server_state, app_state={})

    async def _pace_collector(self) -> None:
        """Moves leave next to no cycles, and a search for them takes longer with every table.

        So it must not be set off by the objects of moves that are merely waiting for a commit.
        """
        gc.set_threshold(SPARE_OBJECTS + OBJECTS_A_SOCKET * len(self.server_state.connections))

    async def _check_sockets(self) -> None:
        for number, connection in enumerate(list[object](self.server_state.connections)):
            if isinstance(connection, TableSocket):
                connection.check_alive()
            if number % 50 == 0:
                await asyncio.sleep(0.005)  # moves go first


async def _every(seconds: float, chore: Callable[[], Awaitable[None]]) -> None:
    while True:
        await asyncio.sleep(seconds)
        await chore()


def allow_many_sockets() -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):  # macOS may refuse what its hard limit allows
            resource.setrlimit(
                resource.RLIMIT_NOFILE, (max(soft, min(hard, MOST_OPEN_FILES)), hard)
            )
