"""A table's WebSocket.

uvicorn hands each upgraded connection straight to this class. Through ASGI, every socket would
need a task and a queue to wait on, and every message an await to send it.
"""

import asyncio
from collections.abc import Coroutine
from typing import Any, Final, cast
from urllib.parse import unquote

from starlette.requests import cookie_parser
from uvicorn.server import ServerState
from websockets.frames import DATA_OPCODES, CloseCode, Frame
from websockets.http11 import Request
from websockets.protocol import State
from websockets.server import ServerProtocol

from timebandits.tables.actions import act
from timebandits.tables.hall import Hall
from timebandits.tables.limits import LARGEST_BACKLOG, LARGEST_MESSAGE, MESSAGES, Allowance
from timebandits.tables.refusal import Reason, Refusal, log_fault
from timebandits.tables.table import Table
from timebandits.tables.watcher import Watcher
from timebandits.web.devices import device_of, token_in
from timebandits.web.frames import is_short_frame, short_text, text_frame
from timebandits.web.guard import STATUS
from timebandits.web.outbox import CLOSE, Outbox
from timebandits.web.reach import Reach

REFUSED: Final = 4000  # the close code that tells a page not to try again
QUIET_SECONDS: Final = 20  # two spells bring a ping, within the minute that proxies allow
CLOSING_SECONDS: Final = 2

_OPEN: Final = State.OPEN


class TableSocket(asyncio.Protocol):
    def __init__(
        self, hall: Hall, reach: Reach, outbox: Outbox, server_state: ServerState, **_: object
    ) -> None:
        self._hall = hall
        self._reach = reach
        self._outbox = outbox
        self._server = server_state
        self._wire = ServerProtocol(max_size=LARGEST_MESSAGE)
        self._allowance = Allowance(MESSAGES)
        self._at: tuple[Table, Watcher] | None = None
        self._fragments = b""
        self._between_messages = True  # until a read might have ended inside one
        self._quiet_spells = 0

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._transport.set_write_buffer_limits(LARGEST_BACKLOG)
        self._server.connections.add(self)  # type: ignore[arg-type]

    def connection_lost(self, _error: Exception | None) -> None:
        self._server.connections.discard(self)
        if self._at:
            (table, watcher), self._at = self._at, None
            table.leave(watcher)

    def data_received(self, data: bytes) -> None:
        self._quiet_spells = 0
        if self._at and self._between_messages:
            if (message := short_text(data)) is not None:
                self._receive(message)
                return
            self._between_messages = is_short_frame(data)
        self._wire.receive_data(data)
        for event in self._wire.events_received():
            if isinstance(event, Frame):
                self._receive(self._completed_by(event))
            elif isinstance(event, Request):
                self._start(self._open(event))
        self._flush()

    def pause_writing(self) -> None:
        """A page this far behind does better to connect again."""
        self._transport.abort()

    def shutdown(self) -> None:
        self._close(CloseCode.SERVICE_RESTART)
        self._outbox.put(self._transport, CLOSE)

    def check_alive(self) -> None:
        """Call every QUIET_SECONDS. A phone that has gone to sleep never says so."""
        self._quiet_spells += 1
        if self._quiet_spells > 2:
            self._transport.abort()
        elif self._quiet_spells == 2 and self._wire.state is _OPEN:
            self._wire.send_ping(b"")
            self._flush()

    async def _open(self, request: Request) -> None:
        headers = {name.lower(): value for name, value in request.headers.raw_items()}
        path, _, query = request.path.partition("?")
        try:
            self._reach.check(headers.get("host", ""), headers.get("origin"))
            if not path.startswith("/ws/"):
                raise Refusal("There is no socket here.", Reason.NO_TABLE)
        except Refusal as refusal:
            self._wire.send_response(self._wire.reject(STATUS[refusal.reason], refusal.text))
            self._flush()
            return
        watcher = Watcher(
            device_of(token_in(cookie_parser(headers.get("cookie", "")))),
            self._send,
            address=(self._transport.get_extra_info("peername") or [""])[0],
            is_host=self._reach.is_home(headers.get("origin")),
            wants_tips="coach=1" in query.split("&"),
        )
        try:
            try:
                table = await self._hall.find(unquote(path[4:]), watcher.device, watcher.address)
            finally:  # only now, so that no message can come before its table
                accepted = self._accept(request)
            if accepted:
                table.join(watcher)
                self._at = table, watcher
        except Refusal as refusal:
            watcher.refuse(refusal)
            self._close(REFUSED)

    def _accept(self, request: Request) -> bool:
        if self._transport.is_closing() or self._wire.state is not State.CONNECTING:
            return False
        response = self._wire.accept(request)
        self._wire.send_response(response)
        self._flush()
        return response.status_code == 101

    def _completed_by(self, frame: Frame) -> bytes | None:
        if frame.opcode not in DATA_OPCODES:
            return None
        message = self._fragments + frame.data
        self._fragments = b"" if frame.fin else message
        return message if frame.fin else None

    def _receive(self, message: bytes | None) -> None:
        """Every frame counts towards the limit, even one that completes no message."""
        if self._at is None or self._wire.state is not _OPEN:
            return
        table, watcher = self._at
        try:
            self._allowance.spend()
        except Refusal as refusal:
            watcher.refuse(refusal)
            self._close(REFUSED)
            return
        if message is not None:
            self._start(act(self._hall, table, watcher, message))

    def _send(self, message: bytes) -> None:
        if self._wire.state is not _OPEN:
            return
        if frame := text_frame(message):
            self._outbox.put(self._transport, frame)
        else:
            self._wire.send_text(message)
            self._flush()

    def _close(self, code: int) -> None:
        if self._wire.state is _OPEN:
            self._wire.send_close(code)
            self._flush()
        asyncio.get_running_loop().call_later(CLOSING_SECONDS, self._transport.abort)

    def _flush(self) -> None:
        for data in self._wire.data_to_send():
            self._outbox.put(self._transport, data)

    def _start(self, work: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(work)
        self._server.tasks.add(task)  # so that a shutdown waits for it
        task.add_done_callback(self._finished)

    def _finished(self, task: asyncio.Task[None]) -> None:
        self._server.tasks.discard(task)
        if not task.cancelled() and (error := task.exception()):
            log_fault(error)
            self._close(CloseCode.INTERNAL_ERROR)
