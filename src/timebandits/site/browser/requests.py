"""The routes under /api, with no HTTP in between."""

import re
from collections.abc import Awaitable
from urllib.parse import parse_qsl, unquote

from msgspec import json

from timebandits.match.refusal import Reason, Refusal
from timebandits.protocol.messages import RefusedMessage
from timebandits.protocol.replies import Reply
from timebandits.server.api import ENDPOINTS, Call, Download
from timebandits.server.rooms import Rooms
from timebandits.site.browser.store import DEVICE


async def route(
    rooms: Rooms, method: str, address: str, body: str = "", device: str = DEVICE
) -> Reply | Download:
    """`address` is what follows "/api/"."""
    path, _, query = f"/api/{address}".partition("?")
    for endpoint in ENDPOINTS:
        found = re.fullmatch(re.sub(r"\{(\w+)\}", r"(?P<\1>[^/]+)", endpoint.path), path)
        if found and endpoint.method == method:
            params = dict(parse_qsl(query))
            params |= {name: unquote(value) for name, value in found.groupdict().items()}
            return await endpoint.answer(rooms, Call(device, params, body.encode(), device))
    raise Refusal("That needs a server.", Reason.NO_TABLE)


async def answered(coming: Awaitable[Reply | Download]) -> str:
    """Whether it went well, and the body, as a list in JSON."""
    try:
        reply = await coming
        ok, body = True, reply.data if isinstance(reply, Download) else json.encode(reply)
    except Refusal as refusal:
        ok, body = False, json.encode(RefusedMessage.of(refusal))
    return json.encode([ok, body.decode()]).decode()
