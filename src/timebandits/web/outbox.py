"""Writes to sockets, made together at the end of a turn of the event loop.

A commit releases many tables' messages at once. Making them all and then sending them all takes
less CPU than going in and out of the kernel between each.
"""

import asyncio
from typing import Final

CLOSE: Final = b""  # as `websockets` says it


class Outbox:
    def __init__(self) -> None:
        self._waiting: list[tuple[asyncio.Transport, bytes]] = []

    def put(self, transport: asyncio.Transport, data: bytes) -> None:
        if not self._waiting:
            asyncio.get_running_loop().call_soon(self._write)
        self._waiting.append((transport, data))

    def _write(self) -> None:
        waiting, self._waiting = self._waiting, []
        for transport, data in waiting:
            if data == CLOSE:
                transport.close()
            elif not transport.is_closing():
                transport.write(data)
