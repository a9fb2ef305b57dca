"""Waiting until a new tunnel's name exists.

A resolver that is asked too soon remembers for half an hour that there is no such name, and so
spoils the link for everyone who uses it. So only the zone's own servers are asked.
"""

import asyncio
import os
from contextlib import suppress
from typing import Final

from dns import asyncquery, asyncresolver, flags, message
from dns.exception import DNSException

BLIND_SECONDS: Final = 20  # on a network that does not let them be asked
MOST_SECONDS: Final = 60
PAUSE: Final = 0.5


async def until_published(name: str) -> None:
    loop = asyncio.get_running_loop()
    blind_until = loop.time() + BLIND_SECONDS
    with suppress(TimeoutError):
        async with asyncio.timeout(MOST_SECONDS):
            if not await _seen_published(name):
                await asyncio.sleep(blind_until - loop.time())


async def _seen_published(name: str) -> bool:
    zone = name.partition(".")[2]
    with suppress(DNSException, OSError, EOFError):
        resolver = _resolver()
        for server in await resolver.resolve(zone, "NS"):
            address = (await resolver.resolve(server.target, "A"))[0].address
            # Some networks send every question to their own cache, which has no authority.
            if not (await _ask(address, resolver.port, zone, "SOA")).flags & flags.AA:
                return False
            while not (await _ask(address, resolver.port, name, "A")).answer:
                await asyncio.sleep(PAUSE)
        return True
    return False


async def _ask(address: str, port: int, name: str, kind: str) -> message.Message:
    """Over TCP, since UDP may be blocked."""
    question = message.make_query(name, kind, flags=flags.Flag(0))  # with no recursion
    return await asyncquery.tcp(question, address, timeout=5, port=port)


def _resolver() -> asyncresolver.Resolver:
    """The system's. Tests name a port on loopback instead, where every name server then is."""
    port = os.environ.get("TIMEBANDITS_DNS_PORT")
    resolver = asyncresolver.Resolver(configure=not port)
    if port:
        resolver.port, resolver.nameservers = int(port), ["127.0.0.1"]
    return resolver
