"""A port with an app behind it.

uvicorn has no public way to limit how long a request may take to arrive, to share a process with
other servers, or to take a port back. So two of its classes are extended here, and its version is
capped. Before raising the cap, run tests/web and tests/platforms.
"""

import asyncio
import errno
import logging
import os
import socket
from contextlib import AbstractContextManager, nullcontext, suppress
from typing import Any, Final

import uvicorn
from starlette.types import ASGIApp
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from timebandits.errors import UserError
from timebandits.match.refusal import Refusal
from timebandits.server import limits
from timebandits.web.entrances import Entrance, counted_as
from timebandits.web.guard import Guard
from timebandits.web.reach import Reach

BACKLOG: Final = 2048
PING_SECONDS: Final = 20  # a phone that sleeps never says so, and proxies allow a quiet minute


def bind(host: str, port: int, option: str = "--host") -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server(
            (host, port), family=family, backlog=BACKLOG, dualstack_ipv6=host == "::"
        )
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            cause = "another program is using that port. Choose another with --port"
        elif error.errno == errno.EADDRNOTAVAIL:
            cause = f"that is not an address of this machine. Choose another with {option}"
        else:
            cause = os.strerror(error.errno) if error.errno else str(error)
        raise UserError(f"cannot listen on {host}:{port}: {cause}") from None


def listen(app: ASGIApp, port: socket.socket, reach: Reach, entrance: Entrance) -> "Listener":
    return Listener(Guard(app, reach, entrance), port, entrance)


class Listener:
    """Serves from now until it is closed."""

    def __init__(self, app: ASGIApp, port: socket.socket, entrance: Entrance) -> None:
        config = uvicorn.Config(
            app,
            http=_timed_protocol(entrance),
            lifespan="off",
            log_config=None,
            log_level="error",
            access_log=False,
            proxy_headers=False,
            server_header=False,
            backlog=BACKLOG,
            timeout_graceful_shutdown=5,
            ws="websockets-sansio",
            ws_max_size=limits.LARGEST_MESSAGE,
            ws_ping_interval=PING_SECONDS,
            ws_ping_timeout=PING_SECONDS,
            ws_per_message_deflate=False,  # it costs memory on every socket
        )
        logging.getLogger("uvicorn.error").addFilter(_is_the_servers_fault)
        self._server = _Server(config, port)
        self._task = asyncio.create_task(self._server.serve([port]))

    async def close(self) -> None:
        self._server.should_exit = True
        await self._task


class _Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, port: socket.socket) -> None:
        super().__init__(config)
        self.__port, self.__address = port, port.getsockname()[:2]

    async def on_tick(self, counter: int) -> bool:
        """On Windows, asyncio closes the port after one failed accept (cpython #93821)."""
        if self.__port.fileno() < 0:
            with suppress(UserError):  # the next tick tries again
                self.__port = bind(*self.__address)
                await self.startup([self.__port])
        return await super().on_tick(counter)

    def capture_signals(self) -> AbstractContextManager[None]:  # type: ignore[override]
        """There are several of these in one process, which stops them itself."""
        return nullcontext()


def _timed_protocol(entrance: Entrance) -> type[asyncio.Protocol]:
    """uvicorn would wait for ever for the rest of a request."""
    shares = limits.Shares(entrance.most_sockets)

    class Timed(HttpToolsProtocol):
        __clock: asyncio.TimerHandle | None = None
        __sharer: str | None = None
        __head: int | None = None  # the bytes of it so far, while it is arriving

        def connection_made(self, transport: Any) -> None:
            super().connection_made(transport)
            self.__line: asyncio.Transport = transport
            self.__allow(limits.REQUEST_SECONDS)
            peer = (transport.get_extra_info("peername") or [""])[0]
            if not entrance.stands_for_many(peer):
                with suppress(Refusal):
                    shares.take(counted_as(peer))
                    self.__sharer = counted_as(peer)
                    return
                transport.abort()

        def on_message_begin(self) -> None:
            super().on_message_begin()
            self.__head = 0
            self.__allow(limits.REQUEST_SECONDS)

        def on_headers_complete(self) -> None:
            super().on_headers_complete()
            self.__head = None

        def on_message_complete(self) -> None:
            super().on_message_complete()
            self.__allow(limits.ANSWER_SECONDS)

        def data_received(self, data: bytes) -> None:
            super().data_received(data)
            if self.__line.get_protocol() is not self:  # it has become a WebSocket
                self.__let_go()
            elif self.__head is not None:
                self.__head += len(data)
                if self.__head > limits.LARGEST_HEAD:
                    self.__line.abort()

        def connection_lost(self, exc: Exception | None) -> None:
            super().connection_lost(exc)
            self.__let_go()

        def __allow(self, seconds: float) -> None:
            if self.__clock:
                self.__clock.cancel()
            self.__clock = asyncio.get_running_loop().call_later(seconds, self.__line.abort)

        def __let_go(self) -> None:
            if self.__clock:
                self.__clock.cancel()
            if self.__sharer is not None:
                shares.give_back(self.__sharer)
            self.__clock = self.__sharer = None

    return Timed


def _is_the_servers_fault(record: logging.LogRecord) -> bool:
    """uvicorn logs a page's bad text as an error, so anyone could fill the log."""
    return not (record.exc_info and isinstance(record.exc_info[1], UnicodeDecodeError))
