"""The routes under /api, with no HTTP in between."""

import re
from typing import NamedTuple
from urllib.parse import parse_qsl, unquote

from msgspec import json

from timebandits.match.refusal import Reason, Refusal
from timebandits.protocol.messages import RefusedMessage
from timebandits.server.api import ENDPOINTS, Call, Download
from timebandits.server.rooms import Rooms
from timebandits.site.browser.store import DEVICE


class Response(NamedTuple):
    ok: bool
    body: str


async def answer(rooms: Rooms, method: str, address: str, body: str) -> Response:
    """`address` is what follows "/api/"."""
    path, _, query = f"/api/{address}".partition("?")
    try:
        for endpoint in ENDPOINTS:
            found = re.fullmatch(re.sub(r"\{(\w+)\}", r"(?P<\1>[^/]+)", endpoint.path), path)
            if found and endpoint.method == method:
                params = dict(parse_qsl(query))
                params |= {name: unquote(value) for name, value in found.groupdict().items()}
                reply = await endpoint.answer(rooms, Call(DEVICE, params, body.encode()))
                data = reply.data if isinstance(reply, Download) else json.encode(reply)
                return Response(True, data.decode())
        raise Refusal("That needs a server.", Reason.NO_TABLE)
    except Refusal as refusal:
        return Response(False, json.encode(RefusedMessage(refusal.reason, refusal.text)).decode())
