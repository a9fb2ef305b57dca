"""All that is the host's alone. It has a port of its own, chosen by chance, on loopback.

A proxy's requests can look exactly like the host's, but no proxy forwards to that port.
"""

from collections.abc import Awaitable, Callable
from pathlib import Path

from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Mount, Route
from starlette.types import ASGIApp

from timebandits.errors import UserError
from timebandits.match.refusal import Reason, Refusal
from timebandits.protocol.commands import SeatDecision, read_body
from timebandits.protocol.messages import WaysInInfo
from timebandits.server.handlers.seats import decide
from timebandits.server.rooms import Rooms
from timebandits.web.devices import device_of, token_in
from timebandits.web.entrances import Entrance
from timebandits.web.guard import Guard, json_response, refusal_response
from timebandits.web.lan.wifi import Wifi
from timebandits.web.listeners import Listener, bind
from timebandits.web.reach import LOOPBACK, Reach, origin
from timebandits.web.routes import body_of
from timebandits.web.tunnel.tunnel import Tunnel

Action = Callable[[Request], Awaitable[None]]


class HostPort:
    def __init__(
        self,
        rooms: Rooms,
        reach: Reach,
        app: ASGIApp,
        find_wifi: Callable[[], str | None],
        folder: Path,
    ) -> None:
        self._rooms = rooms
        self._reach = reach
        self.wifi = Wifi(app, reach, self._announce, find_wifi, folder)
        self.tunnel = Tunnel(app, reach, self._announce)
        actions: dict[str, Action] = {
            "/wifi": lambda _: self.wifi.open(),
            "/wifi/not-now": self._stay_closed,
            "/share": self._share,
            "/share/stop": lambda _: self.tunnel.close(),
            "/give": self._give,
        }
        routes = [self._route(path, action) for path, action in actions.items()]
        # The page too, for a host whose usual port is behind a proxy.
        entrance = Entrance(at_home=True)
        whole = Starlette(routes=[*routes, Mount("", Guard(app, reach, entrance))])
        port = bind(LOOPBACK, 0)
        reach.host_port = port.getsockname()[1]
        self._listener = Listener(whole, port, entrance)
        self._announce()

    async def close(self) -> None:
        await self.tunnel.close()
        await self.wifi.close()
        await self._listener.close()

    def _route(self, path: str, action: Action) -> Route:
        async def answer(request: Request) -> Response:
            # Reaching this port makes a host. Origin keeps out other sites in the host's browser.
            page = request.headers.get("origin", "")
            if request.method != "POST" or not self._reach.is_own_page(page):
                return refusal_response(Refusal("Only the host can do that."))
            try:
                await action(request)
                response = json_response({"address": self._reach.address})
            except UserError as error:
                response = refusal_response(Refusal(f"The server {error}.", Reason.FAILED))
            except Refusal as refusal:
                response = refusal_response(refusal)
            response.headers["access-control-allow-origin"] = page
            response.headers["access-control-allow-credentials"] = "true"
            return response

        return Route(path, answer, methods=["GET", "POST"])

    async def _stay_closed(self, _request: Request) -> None:
        self.wifi.stay_closed()

    async def _share(self, _request: Request) -> None:
        self.tunnel.start()

    async def _give(self, request: Request) -> None:
        decision = read_body(SeatDecision, await body_of(request))
        host = device_of(token_in(request.cookies))
        room = await self._rooms.find(decision.table, host, "the host")
        async with room.lock:
            await decide(room, decision.number, host, decision.yes)

    def _announce(self) -> None:
        services, reach = self._rooms.services, self._reach
        services.address = reach.address
        services.host_port = origin(LOOPBACK, reach.host_port)
        services.host = WaysInInfo(
            self.wifi.offers_to_reopen, self.tunnel.state, self.tunnel.trouble
        )
        self._rooms.announce()
