"""The command line, with a server whose deals repeat and whose replies can be late.

    python seeded_server.py CHANCE serve ...    (CHANCE is from tests/chance.py)

The product has no way to choose a deal, since whoever chose it would know every hand.
"""

import asyncio
import json
import sys
import time
from contextlib import suppress
from functools import partial
from itertools import cycle
from random import Random


def late(app, delays):
    """Each socket's messages stay in order, and the app does not wait for them."""

    async def late_app(scope, receive, send):
        clock, queue = asyncio.get_running_loop().time, asyncio.Queue()

        async def deliver():
            with suppress(OSError, RuntimeError):  # the page has gone
                while message := await queue.get():
                    await asyncio.sleep(message.pop("due") - clock())
                    await send(message)

        async def send_late(message):
            queue.put_nowait(message | {"due": clock() + next(delays)})

        if scope["type"] == "http" and scope["path"].startswith("/assets/"):
            return await app(scope, receive, send)
        delivering = asyncio.create_task(deliver())
        try:
            await app(scope, receive, send_late)
        finally:
            queue.put_nowait(None)
            await delivering

    return late_app


def main(arguments, seed, delays, clock_ahead):
    # Not at the top, since each of the server's workers imports this file.
    from timebandits import cli
    from timebandits.web import server

    server.Options = partial(server.Options, dealer=Random(seed))
    server.Services = partial(server.Services, clock=lambda: time.time() + clock_ahead)
    if delays:
        make_app = server.make_app
        server.make_app = lambda *given: late(make_app(*given), cycle(delays))
    cli.main(arguments, prog_name="timebandits")


if __name__ == "__main__":
    main(sys.argv[2:], **json.loads(sys.argv[1]))
