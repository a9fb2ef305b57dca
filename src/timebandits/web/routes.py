"""The HTTP side of docs/protocol.md."""

import io

import segno
from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Mount, Route

from timebandits.tables import afterwards, front_page
from timebandits.tables.commands import NEW_TABLE, read
from timebandits.tables.hall import Hall
from timebandits.tables.limits import LARGEST_MESSAGE
from timebandits.tables.refusal import Reason, Refusal
from timebandits.tables.table import Table
from timebandits.web.assets import ROUTES
from timebandits.web.devices import COOKIE, COOKIE_SECONDS, device_of, token_in
from timebandits.web.guard import json_response, refusal_response
from timebandits.web.reach import Reach


def make_app(hall: Hall, reach: Reach) -> Starlette:
    api = _Api(hall, reach)
    api_routes = [
        Route("/hello", api.hello, methods=["POST"]),
        Route("/tables", api.create, methods=["POST"]),
        Route("/tables/{code}", api.look_up),
        Route("/tables/{code}/qr.svg", api.qr_code),
        Route("/tables/{code}/replay", api.replay),
        Route("/tables/{code}/record", api.record),
        Route("/rules/{key}", api.rules),
    ]
    app = Starlette(
        routes=[Mount("/api", routes=api_routes), *ROUTES],
        middleware=[Middleware(GZipMiddleware, compresslevel=5)],
        exception_handlers={Refusal: _refuse},
    )
    app.state.rules = hall.known_rules  # for the faces of the cards
    return app


class _Api:
    def __init__(self, hall: Hall, reach: Reach) -> None:
        self._hall = hall
        self._reach = reach

    async def hello(self, request: Request) -> Response:
        token = token_in(request.cookies)
        is_host = self._reach.is_home(request.headers.get("origin"))
        greeting = await front_page.hello(self._hall, device_of(token), is_host)
        return _with_cookie(json_response(greeting), request, token)

    async def create(self, request: Request) -> Response:
        token = token_in(request.cookies)
        wanted = read(NEW_TABLE, await _body(request) or b"{}")
        code = await self._hall.create(wanted, device_of(token), _address(request))
        return _with_cookie(json_response({"code": code}), request, token)

    async def look_up(self, request: Request) -> Response:
        return json_response({"code": (await self._table(request)).code})

    async def qr_code(self, request: Request) -> Response:
        invitation = self._hall.venue.invitation((await self._table(request)).code)
        if invitation is None:
            raise Refusal("Friends cannot reach this server yet.", Reason.NO_TABLE)
        picture = io.BytesIO()
        segno.make_qr(invitation).save(picture, kind="svg", light="white", omitsize=True)
        return Response(picture.getvalue(), media_type="image/svg+xml")

    async def replay(self, request: Request) -> Response:
        return json_response(afterwards.replay(await self._table(request)))

    async def record(self, request: Request) -> Response:
        table = await self._table(request)
        download = {"content-disposition": f'attachment; filename="time-bandits-{table.code}.json"'}
        return Response(afterwards.record(table), headers=download, media_type="application/json")

    async def rules(self, request: Request) -> Response:
        rules = self._hall.known_rules.get(request.path_params["key"])
        if rules is None:
            raise Refusal("There are no such rules.", Reason.NO_TABLE)
        return json_response(front_page.rules_in_words(rules))

    async def _table(self, request: Request) -> Table:
        device = device_of(token_in(request.cookies))
        return await self._hall.find(request.path_params["code"], device, _address(request))


def _address(request: Request) -> str:
    return request.client.host if request.client else ""


async def _body(request: Request) -> bytes:
    body = b""
    try:
        async for chunk in request.stream():
            body += chunk
            if len(body) > LARGEST_MESSAGE:
                raise Refusal(f"A message may be {LARGEST_MESSAGE} bytes at most.", Reason.LIMIT)
    except ClientDisconnect:
        raise Refusal("The request was cut short.", Reason.MALFORMED) from None
    return body


def _with_cookie(response: Response, request: Request, token: str) -> Response:
    secure = request.headers.get("origin", "").startswith("https:")
    response.set_cookie(COOKIE, token, COOKIE_SECONDS, secure=secure, httponly=True)
    return response


async def _refuse(_request: Request, refusal: Exception) -> Response:
    assert isinstance(refusal, Refusal)
    return refusal_response(refusal)
