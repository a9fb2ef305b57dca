"""What every request and socket passes through: Host and Origin checks, and safe headers."""

from functools import partial
from typing import Final

from msgspec import json
from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import Request
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from timebandits.match.refusal import Reason, Refusal
from timebandits.protocol.messages import RefusedMessage
from timebandits.web.reach import LOOPBACK, Reach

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


def json_response(value: object, status: int = 200) -> Response:
    return Response(json.encode(value), status, media_type="application/json")


def refusal_response(refusal: Refusal) -> Response:
    return json_response(RefusedMessage(refusal.reason, refusal.text), STATUS[refusal.reason])


async def refuse(_request: Request, refusal: Exception) -> Response:
    assert isinstance(refusal, Refusal)
    return refusal_response(refusal)


class Guard:
    def __init__(self, app: ASGIApp, reach: Reach) -> None:
        self._app = app
        self._reach = reach

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = Headers(scope=scope)
        host = request.get("host", "")
        try:
            self._reach.check(host, request.get("origin"))
        except Refusal as refusal:
            await refusal_response(refusal)(scope, receive, send)
            return
        if scope["type"] == "http":
            send = partial(self._send_protected, send, host)
        await self._app(scope, receive, send)

    async def _send_protected(self, send: Send, host: str, message: Message) -> None:
        if message["type"] == "http.response.start":
            # Older Safari does not count a socket as 'self'.
            sockets = (f"http://{host}", self._reach.public)
            allowed = [each.replace("http", "ws", 1) for each in sockets if each]
            if self._reach.is_home(f"http://{host}") and not self._reach.public:
                allowed.append(f"http://{LOOPBACK}:*")  # the switch has a new port at each start
            headers = MutableHeaders(scope=message)
            headers.setdefault("content-security-policy", POLICY.format(" ".join(allowed)))
            headers.setdefault("cache-control", "no-store")
            headers["x-content-type-options"] = "nosniff"
            headers["referrer-policy"] = "same-origin"
        await send(message)
