"""What a server does between moves."""

import asyncio
import logging
import math
from collections.abc import Awaitable, Callable
from itertools import chain, repeat
from typing import Final

from timebandits.match.refusal import Refusal
from timebandits.server.faults import log_fault
from timebandits.server.rooms import Rooms
from timebandits.server.storage.sqlite_store import DELETED_AT_ONCE, SqliteStore
from timebandits.text.words import counted

HOUR: Final = 3600
LOBBY_DAYS: Final = 30
log = logging.getLogger(__name__)


async def keep_up(rooms: Rooms, store: SqliteStore, keep_days: int | None) -> None:
    async def sweep() -> None:
        rooms.sweep(rooms.services.clock())

    hours_passed = chain([0], repeat(1))
    await asyncio.gather(
        every(min(1.0, rooms.options.patience), sweep),
        every(5, store.empty_the_log),
        every(HOUR, lambda: expire(rooms, store, keep_days, next(hours_passed))),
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


async def expire(rooms: Rooms, store: SqliteStore, keep_days: int | None, hours: int) -> None:
    """After so many more hours of running, idle lobbies go, and games if the host has said so.

    No date is read, so a clock that is wrong, or is put right, deletes nothing.
    """
    game_hours = math.inf if keep_days is None else 24 * keep_days
    idle = await store.idle_after(hours, 24 * LOBBY_DAYS, game_hours)
    for start in range(0, len(idle), DELETED_AT_ONCE):  # so that moves get their turn
        codes = [code for code in idle[start : start + DELETED_AT_ONCE] if code not in rooms.open]
        store.codes.difference_update(codes)
        for code, status, idle_hours in await store.expire(codes):
            kind = "lobby" if status == "lobby" else "game"
            days = counted(int(idle_hours) // 24, "day")
            log.info("Deleted the %s %s, idle for %s.", kind, code, days)
