"""The app: the server's routes over HTTP, its socket, and the page."""

import io
from collections.abc import Awaitable, Callable

import segno
from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route, Router, WebSocketRoute

from timebandits.match.refusal import Reason, Refusal
from timebandits.server.api import ENDPOINTS, Call, Download, Endpoint, room_of
from timebandits.server.limits import check_size
from timebandits.server.rooms import Rooms
from timebandits.web.assets import ROUTES
from timebandits.web.devices import COOKIE, COOKIE_SECONDS, device_of, token_in
from timebandits.web.guard import HEALTH, apologise, json_response, refuse
from timebandits.web.sockets import SocketEndpoint


def make_app(rooms: Rooms) -> Router:
    """Each port puts its own Guard in front of this."""

    async def call_of(request: Request, token: str) -> Call:
        return Call(
            device_of(token),
            {**request.query_params, **request.path_params},
            await body_of(request),
            request.client.host if request.client else "",
            request.state.at_home,
        )

    def answering(endpoint: Endpoint) -> Callable[[Request], Awaitable[Response]]:
        async def answer(request: Request) -> Response:
            token = token_in(request.cookies)
            reply = await endpoint.answer(rooms, await call_of(request, token))
            if isinstance(reply, Download):
                attached = {"content-disposition": f'attachment; filename="{reply.name}"'}
                return Response(reply.data, headers=attached, media_type="application/json")
            response = json_response(reply)
            if request.method == "POST":
                secure = request.headers.get("origin", "").startswith("https:")
                response.set_cookie(COOKIE, token, COOKIE_SECONDS, secure=secure, httponly=True)
            return response

        return answer

    async def qr_code(request: Request) -> Response:
        room = await room_of(rooms, await call_of(request, token_in(request.cookies)))
        if (invitation := rooms.services.invitation(room.evening)) is None:
            raise Refusal("Friends cannot reach this server yet.", Reason.NO_TABLE)
        picture = io.BytesIO()
        segno.make_qr(invitation).save(picture, kind="svg", light="white", omitsize=True)
        return Response(picture.getvalue(), media_type="image/svg+xml")

    async def health(_request: Request) -> Response:
        await rooms.services.store.has_finished_a_game("")  # the disk's thread and its file answer
        return PlainTextResponse("ok\n")

    app = Starlette(
        routes=[
            *(Route(each.path, answering(each), methods=[each.method]) for each in ENDPOINTS),
            Route("/api/tables/{code}/qr.svg", qr_code),
            Route(HEALTH, health),
            *ROUTES,
        ],
        middleware=[Middleware(GZipMiddleware, compresslevel=5)],
        exception_handlers={Refusal: refuse, Exception: apologise},
    )
    app.state.rules = rooms.known_rules  # for the faces of the cards
    app.state.services = rooms.services
    # Beside the app, since each of its layers, all for HTTP, would cost every socket memory.
    socket = WebSocketRoute("/ws/{code}", SocketEndpoint(rooms))
    return Router([socket], default=app, redirect_slashes=False)


async def body_of(request: Request) -> bytes:
    body = b""
    try:
        async for chunk in request.stream():
            body += chunk
            check_size(body)
    except ClientDisconnect:
        raise Refusal("The request was cut short.", Reason.MALFORMED) from None
    return body
