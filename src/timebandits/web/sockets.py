"""A table's WebSocket."""

from typing import Final

from starlette.requests import HTTPConnection
from starlette.types import Receive, Scope, Send
from starlette.websockets import WebSocket

from timebandits.match.refusal import Refusal
from timebandits.server.connection import Connection
from timebandits.server.faults import log_fault
from timebandits.server.handlers.commands import handle
from timebandits.server.limits import MESSAGES, Allowance
from timebandits.server.rooms import Rooms
from timebandits.web.devices import device_of, token_in
from timebandits.web.writers import Writer, Writers

# Close codes.
REFUSED: Final = 4000  # tells a page not to try again
FAULT: Final = 1011


class SocketEndpoint:
    def __init__(self, rooms: Rooms) -> None:
        self._rooms = rooms
        self._writers = Writers()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        rooms, socket = self._rooms, WebSocket(scope, receive, send)
        await socket.accept()
        writer = Writer(self._writers, socket)
        page = _connection(HTTPConnection(scope), writer)
        scope["headers"].clear()  # a browser's take several KB, for as long as the socket is open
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


def _connection(request: HTTPConnection, writer: Writer) -> Connection:
    token = token_in(request.cookies)
    return Connection(
        device_of(token),
        writer.send,
        address=request.client.host if request.client else "",
        at_home=request.state.at_home,
        wants_tips=request.query_params.get("coach") == "1",
        token=token,
    )


async def turn_away(socket: WebSocket, refusal: Refusal) -> None:
    """A page cannot read why a handshake failed, so it is told on the socket."""
    await socket.accept()
    writer = Writer(Writers(), socket)
    Connection("", writer.send).refuse(refusal)
    await writer.close(REFUSED)
