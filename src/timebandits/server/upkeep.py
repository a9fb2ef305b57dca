"""What a server does between moves."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Final

from timebandits.match.refusal import Refusal
from timebandits.server.faults import log_fault
from timebandits.server.rooms import Rooms
from timebandits.server.storage.sqlite_store import SqliteStore

DAY: Final = 24 * 3600
LOBBY_DAYS: Final = 30


async def keep_up(rooms: Rooms, store: SqliteStore, keep_days: float | None) -> None:
    async def sweep() -> None:
        rooms.sweep(rooms.services.clock())

    await asyncio.gather(
        every(min(1.0, rooms.options.patience), sweep),
        every(5, store.empty_the_log),
        every(3600, lambda: expire(rooms, store, keep_days, rooms.services.clock())),
    )


async def every(seconds: float, chore: Callable[[], Awaitable[None]]) -> None:
    while True:
        try:
            await chore()
        except Refusal:
            pass  # the store has logged its cause
        except Exception as error:
            log_fault(error)
        await asyncio.sleep(seconds)


async def expire(rooms: Rooms, store: SqliteStore, keep_days: float | None, now: float) -> None:
    """Idle lobbies go, and games too if the host has said how long to keep them."""
    games_since = 0 if keep_days is None else now - keep_days * DAY
    idle = await store.idle(now - LOBBY_DAYS * DAY, games_since)
    await rooms.delete([code for code in idle if code not in rooms.open])
