"""What every request and socket passes through: Host and Origin checks, and safe headers."""

import logging
from functools import partial
from typing import Final

from msgspec import json
from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocket

from timebandits.match.refusal import Reason, Refusal
from timebandits.protocol.messages import RefusedMessage
from timebandits.server.faults import log_fault
from timebandits.server.limits import Shares
from timebandits.web.entrances import Entrance, counted_as
from timebandits.web.reach import LOOPBACK, Reach
from timebandits.web.sockets import turn_away

HEALTH: Final = "/healthz"
STATUS: Final = {
    Reason.MALFORMED: 400,
    Reason.NOT_ALLOWED: 403,
    Reason.NO_TABLE: 404,
    Reason.STALE: 409,
    Reason.LIMIT: 429,
    Reason.DAMAGED: 500,
    Reason.FAILED: 503,
}
POLICY: Final = (
    "default-src 'self'; img-src 'self' data:; connect-src 'self' {}; object-src 'none'; "
    "base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)
_UNNAMED_PROXY: Final = (
    "A request was forwarded by %s, which --trust-proxy does not name. "
    "If that is your proxy, name it: until then all its visitors share one address's limits."
)
log = logging.getLogger(__name__)


def json_response(value: object, status: int = 200) -> Response:
    return Response(json.encode(value), status, media_type="application/json")


def refusal_response(refusal: Refusal) -> Response:
    return json_response(RefusedMessage.of(refusal), STATUS[refusal.reason])


async def refuse(_request: Request, refusal: Exception) -> Response:
    assert isinstance(refusal, Refusal)
    return refusal_response(refusal)


async def apologise(_request: Request, _error: Exception) -> Response:
    return refusal_response(Refusal("Something went wrong in the server.", Reason.FAILED))


class Guard:
    """One for each port. It tells the app whose address to count, and whether they are at home."""

    def __init__(self, app: ASGIApp, reach: Reach, entrance: Entrance) -> None:
        self._app = app
        self._reach = reach
        self._entrance = entrance
        self._sockets = Shares(entrance.most_sockets, "Too many tables are open at your address.")
        self._expects_a_proxy = entrance.expects_a_proxy

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            send, sharer = self._admit(scope, send)
        except Refusal as refusal:
            if scope["type"] == "websocket" and refusal.reason is Reason.LIMIT:
                await turn_away(WebSocket(scope, receive, send), refusal)
            elif "text/html" in Headers(scope=scope).get("accept", ""):  # a person will read it
                await PlainTextResponse(refusal.text, STATUS[refusal.reason])(scope, receive, send)
            else:
                await refusal_response(refusal)(scope, receive, send)
            return
        try:
            await self._app(scope, receive, send)
        except Exception as error:
            log_fault(error)
        finally:
            if sharer:
                self._sockets.give_back(sharer)

    def _admit(self, scope: Scope, send: Send) -> tuple[Send, str | None]:
        """Also returns the address whose share of sockets this has taken from, if any."""
        request, entrance = Headers(scope=scope), self._entrance
        host = request.get("host", "")
        if scope["path"] != HEALTH:  # a platform asks by a name of its own
            self._reach.check(host, request.get("origin"))
        peer = (scope["client"] or [""])[0]
        if self._expects_a_proxy and entrance.ignores_a_proxy(peer, request):
            self._expects_a_proxy = False  # said once, so that nobody can fill the log
            log.warning(_UNNAMED_PROXY, peer)
        visitor = entrance.visitor(peer, request)
        scope["client"], scope["state"]["at_home"] = (visitor, 0), entrance.at_home
        if scope["type"] == "http":
            return partial(self._send_protected, send, host), None
        if visitor == counted_as(peer) and entrance.stands_for_many(peer):
            return send, None
        self._sockets.take(visitor)
        return send, visitor

    async def _send_protected(self, send: Send, host: str, message: Message) -> None:
        if message["type"] == "http.response.start":
            # Older Safari does not count a socket as 'self'.
            sockets = (f"http://{host}", self._reach.public, self._reach.tunnel)
            allowed = [each.replace("http", "ws", 1) for each in sockets if each]
            if self._entrance.at_home:  # the host's port is a new one at each start
                allowed += [f"http://{LOOPBACK}:*", "http://localhost:*"]
            headers = MutableHeaders(scope=message)
            headers.setdefault("content-security-policy", POLICY.format(" ".join(allowed)))
            headers.setdefault("cache-control", "no-store")
            headers["x-content-type-options"] = "nosniff"
            headers["referrer-policy"] = "same-origin"
        await send(message)
