"""Sending to sockets without waiting, so that a slow page holds up nobody else."""

import asyncio
from collections import deque
from contextlib import suppress
from typing import Final

from starlette.websockets import WebSocket, WebSocketDisconnect

from timebandits.server.limits import LARGEST_BACKLOG

TOO_FAR_BEHIND: Final = 1013  # a close code


class Writers:
    """One task serves all that have something to send. If a page makes it wait, another takes over.

    A task for each message would be simpler, but a busy server would spend its time making them.
    """

    def __init__(self) -> None:
        self._ready: deque[Writer] = deque()
        self._tasks: set[asyncio.Task[None]] = set()
        self._has_spare = False

    def wake(self, writer: "Writer") -> None:
        self._ready.append(writer)
        self._start_a_spare()

    def _start_a_spare(self) -> None:
        if self._ready and not self._has_spare:
            self._has_spare = True
            task = asyncio.create_task(self._serve())
            self._tasks.add(task)
            task.add_done_callback(self._tasks.discard)

    async def _serve(self) -> None:
        self._has_spare = False
        while self._ready:
            writer = self._ready.popleft()
            self._start_a_spare()
            await writer.write()


class Writer:
    """One socket's messages, in order."""

    __slots__ = ("_backlog", "_busy", "_close_code", "_closed", "_socket", "_waiting", "_writers")

    def __init__(self, writers: Writers, socket: WebSocket) -> None:
        self._writers = writers
        self._socket = socket
        self._waiting: list[bytes] = []
        self._backlog = 0
        self._busy = False
        self._close_code: int | None = None
        self._closed: asyncio.Event | None = None

    def send(self, message: bytes) -> None:
        if self._close_code:
            return
        self._waiting.append(message)
        self._backlog += len(message)
        if not self._busy:
            self._busy = True
            self._writers.wake(self)
        elif self._backlog > LARGEST_BACKLOG:  # it does better to connect again
            self._waiting, self._close_code = [], TOO_FAR_BEHIND

    async def close(self, code: int) -> None:
        """After all that is waiting."""
        self._close_code = self._close_code or code
        if self._busy:
            self._closed = asyncio.Event()
            await self._closed.wait()
        else:
            await self.write()

    async def write(self) -> None:
        with suppress(WebSocketDisconnect, RuntimeError):  # the page has gone
            while self._waiting:
                message = self._waiting.pop(0)
                self._backlog -= len(message)
                await self._socket.send_text(message.decode())
            if self._close_code:
                await self._socket.close(self._close_code)
        self._busy = False
        if self._closed:
            self._closed.set()
