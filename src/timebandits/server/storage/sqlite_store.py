"""A Store on SQLite, which never holds up the event loop."""

import asyncio
import logging
import sqlite3
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Final, TypeVar

from timebandits.errors import UserError
from timebandits.match.refusal import Reason, Refusal
from timebandits.server.storage import reading, writing
from timebandits.server.storage.database import Database
from timebandits.server.storage.files import is_damage, lacks_room
from timebandits.server.store import ChapterWon, Saved, Summary

T = TypeVar("T")
DELETED_AT_ONCE: Final = 500
log = logging.getLogger(__name__)


class SqliteStore:
    """A commit begins at once if the disk is idle. What comes during it shares the next one."""

    def __init__(self, folder: Path) -> None:
        self._database = Database(folder)
        self.codes = self._database.codes
        self._thread = ThreadPoolExecutor(1, "disk")
        self._batch: list[Saved] = []
        self._waiting: list[asyncio.Future[None]] = []
        self._writer: asyncio.Task[None] | None = None

    async def save(self, *matches: Saved) -> None:
        done = asyncio.get_running_loop().create_future()
        self._batch += matches
        self._waiting.append(done)
        self._writer = self._writer or asyncio.create_task(self._write())
        await done

    async def load(self, code: str) -> tuple[str, str]:
        return await self._run("read", reading.texts, code)

    async def album(self, key: str) -> str:
        return await self._run("read", reading.album, key)

    async def games_of(self, device: str, skip: int, most: int) -> list[Summary]:
        return await self._run("read", reading.games_of, device, skip, most)

    async def counted_games_of(self, device: str) -> list[Summary]:
        return await self._run("read", reading.counted_games_of, device)

    async def last_of(self, evening: str) -> str | None:
        return await self._run("read", reading.last_of, evening)

    async def has_finished_a_game(self, device: str) -> bool:
        return await self._run("read", reading.has_finished_a_game, device)

    async def journey_of(self, device: str) -> list[ChapterWon]:
        return await self._run("read", reading.journey_of, device)

    async def add_to_journey(self, device: str, *steps: ChapterWon) -> None:
        await self._run("save", writing.add_to_journey, device, steps)

    async def has_an_unfinished_game(self) -> bool:
        return await self._run("read", reading.has_an_unfinished_game)

    async def set_listed(self, code: str, device: str, listed: bool) -> bool:
        return await self._run("save", writing.set_listed, code, device, listed)

    async def idle_after(self, hours: int, lobby_hours: float, game_hours: float) -> list[str]:
        return await self._run("save", writing.idle_after, hours, lobby_hours, game_hours)

    async def expire(self, codes: Sequence[str]) -> list[tuple[str, str, float]]:
        return await self._run("save", writing.expire, codes)

    async def delete(self, codes: Sequence[str]) -> None:
        for start in range(0, len(codes), DELETED_AT_ONCE):  # so that moves get their turn
            await self._run("save", writing.delete, codes[start : start + DELETED_AT_ONCE])

    async def empty_the_log(self) -> None:
        await self._run("save", writing.empty_the_log)

    async def close(self) -> None:
        if self._writer:
            await self._writer
        self._thread.shutdown()
        self._database.close()

    async def _write(self) -> None:
        while self._waiting:
            batch, waiting = self._batch, self._waiting
            self._batch, self._waiting = [], []
            failure = None
            try:
                await self._run("save", writing.commit, batch)
            except Exception as error:
                failure = error
            for done in waiting:
                if not done.cancelled():
                    done.set_exception(failure) if failure else done.set_result(None)
        self._writer = None

    async def _run(self, action: str, work: Callable[..., T], *arguments: object) -> T:
        loop = asyncio.get_running_loop()
        try:
            return await loop.run_in_executor(self._thread, self._database.run, work, *arguments)
        except (sqlite3.Error, UserError) as error:
            damaged = isinstance(error, sqlite3.Error) and is_damage(error)
            log.error("Cannot %s (%s). %s", action, error, self._database.advice if damaged else "")
            raise _refusal(action, error, damaged) from None


def _refusal(action: str, error: Exception, damaged: bool) -> Refusal:
    start = f"The server could not {action} that"
    if damaged:
        advice = "Its host can run `timebandits repair`."
        return Refusal(f"{start}: its database is damaged. {advice}", Reason.DAMAGED)
    full = isinstance(error, sqlite3.Error) and lacks_room(error)
    cause = " Its disk may be full." if full else ""
    return Refusal(f"{start} ({error}).{cause} Nothing is lost.", Reason.FAILED)
