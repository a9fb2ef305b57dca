"""uvicorn waits for ever for the rest of a request, so its connections are given a clock.

Only the callbacks that asyncio and httptools document are used.
"""

import asyncio
from contextlib import suppress
from typing import Any

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from timebandits.match.refusal import Refusal
from timebandits.server import limits
from timebandits.web.entrances import Entrance, counted_as


def timed_protocol(entrance: Entrance) -> type[asyncio.Protocol]:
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
