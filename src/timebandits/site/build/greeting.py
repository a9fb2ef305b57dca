"""What a browser with no games would be told, so that the front page need not wait for Python."""

import asyncio
from typing import Any

from msgspec import Raw, json

from timebandits.site.browser.host import Host


class _NoGames:
    async def summaries(self) -> str:
        return "[]"

    async def read(self, codes: str) -> str:
        return "[]"

    async def think(self, job: bytes) -> bytes:
        return b""


def first_hello(settings: str) -> Raw:
    nothing: Any = _NoGames()
    answer = asyncio.run(Host(settings, nothing, nothing).request("POST", "hello", ""))
    return Raw(json.decode(answer)[1])
