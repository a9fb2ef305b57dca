"""A table's WebSocket."""

import asyncio
from contextlib import suppress
from typing import Final

from starlette.websockets import WebSocket, WebSocketDisconnect

from timebandits.match.refusal import Refusal
from timebandits.server.connection import Connection
from timebandits.server.faults import log_fault
from timebandits.server.handlers.commands import handle
from timebandits.server.limits import LARGEST_BACKLOG, MESSAGES, Allowance
from timebandits.server.rooms import Rooms
from timebandits.web.devices import device_of, token_in

# Close codes.
REFUSED: Final = 4000  # tells a page not to try again
FAULT: Final = 1011
TOO_FAR_BEHIND: Final = 1013


async def serve_socket(rooms: Rooms, socket: WebSocket) -> None:
    await socket.accept()
    writer, token = Writer(socket), token_in(socket.cookies)
    page = Connection(
        device_of(token),
        writer.send,
        address=socket.client.host if socket.client else "",
        at_home=socket.scope["state"]["at_home"],
        wants_tips=socket.query_params.get("coach") == "1",
        token=token,
    )
    try:
        room = await rooms.join(socket.path_params["code"], page)
        try:
            allowance = Allowance(MESSAGES)
            while (got := await socket.receive())["type"] == "websocket.receive":
                allowance.spend()
                await handle(rooms, room, page, got.get("text") or got.get("bytes") or b"")
        finally:
            room.leave(page)
    except Refusal as refusal:
        page.refuse(refusal)
        await writer.close(REFUSED)
    except Exception as error:
        log_fault(error)
        await writer.close(FAULT)


async def turn_away(socket: WebSocket, refusal: Refusal) -> None:
    """A page cannot read why a handshake failed, so it is told on the socket."""
    await socket.accept()
    writer = Writer(socket)
    Connection("", writer.send).refuse(refusal)
    await writer.close(REFUSED)


class Writer:
    """Sends in order without being awaited, so that a slow page holds up nobody else."""

    def __init__(self, socket: WebSocket) -> None:
        self._socket = socket
        self._waiting: list[bytes] = []
        self._backlog = 0
        self._close_code: int | None = None
        self._task: asyncio.Task[None] | None = None

    def send(self, message: bytes) -> None:
        if self._close_code:
            return
        self._waiting.append(message)
        self._backlog += len(message)
        if self._task is None:
            self._task = asyncio.create_task(self._write())
        elif self._backlog > LARGEST_BACKLOG:  # it does better to connect again
            self._waiting, self._close_code = [], TOO_FAR_BEHIND

    async def close(self, code: int) -> None:
        self._close_code = self._close_code or code
        await (self._task or self._write())

    async def _write(self) -> None:
        """If the page has gone, `_task` stays set, and nothing more is tried."""
        with suppress(WebSocketDisconnect, RuntimeError):
            while self._waiting:
                message = self._waiting.pop(0)
                self._backlog -= len(message)
                await self._socket.send_text(message.decode())
            if self._close_code:
                await self._socket.close(self._close_code)
            else:
                self._task = None
