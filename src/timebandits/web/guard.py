"""What every HTTP request passes through: the Host and Origin checks, and protective headers."""

from collections.abc import Awaitable, Callable
from typing import Final

from msgspec import json
from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from timebandits.tables.messages import Refused
from timebandits.tables.refusal import Reason, Refusal
from timebandits.tables.venue import Venue
from timebandits.web.reach import Reach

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
    return json_response(Refused(refusal.reason, refusal.text), STATUS[refusal.reason])


def guarded(
    app: ASGIApp, reach: Reach, venue: Venue
) -> Callable[[Scope, Receive, Send], Awaitable[None]]:
    async def guard(scope: Scope, receive: Receive, send: Send) -> None:
        request = Headers(scope=scope)
        host = request.get("host", "")
        try:
            reach.check(host, request.get("origin"))
        except Refusal as refusal:
            await refusal_response(refusal)(scope, receive, send)
            return

        async def send_protected(message: Message) -> None:
            if message["type"] == "http.response.start":
                # Older Safari does not count a socket as 'self'.
                sockets = (f"http://{host}", reach.public)
                allowed = [each.replace("http", "ws", 1) for each in sockets if each]
                allowed += [venue.wifi_switch] if venue.wifi_switch else []
                headers = MutableHeaders(scope=message)
                headers.setdefault("content-security-policy", POLICY.format(" ".join(allowed)))
                headers.setdefault("cache-control", "no-store")
                headers["x-content-type-options"] = "nosniff"
                headers["referrer-policy"] = "same-origin"
            await send(message)

        await app(scope, receive, send_protected)

    return guard
