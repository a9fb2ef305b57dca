"""Saving and loading without holding up the event loop. Tables share commits."""

import asyncio
import logging
import sqlite3
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Final, TypeVar

from timebandits.tables.database import Batch, Database
from timebandits.tables.play import Play
from timebandits.tables.refusal import Reason, Refusal
from timebandits.tables.saved import Restored, damaged, moves_text, restore, setup_text
from timebandits.tables.setup import Setup

T = TypeVar("T")
BETWEEN_COMMITS: Final = 0.004  # at least, so that a busy server shares each sync among tables
log = logging.getLogger(__name__)


class Store:
    def __init__(self, folder: Path) -> None:
        self._database = Database(folder)
        self.codes = self._database.codes
        self._thread = ThreadPoolExecutor(1, "store")
        self._batch = Batch()
        self._waiting: list[asyncio.Future[None]] = []
        self._writer: asyncio.Task[None] | None = None

    def put_setup(self, code: str, setup: Setup, play: Play | None) -> None:
        if code not in self.codes:
            self.codes.add(code)
            self._batch.new.add(code)
        self._batch.setups[code] = setup_text(setup, play)
        self._batch.holders[code] = {seat.device for seat in setup.seats if seat.device}

    def put_moves(self, code: str, play: Play) -> None:
        self._batch.moves[code] = moves_text(play)

    def commit(self) -> asyncio.Future[None]:
        """Done when all that was put since the caller last waited is on disk, or none of it is."""
        done = asyncio.get_running_loop().create_future()
        self._waiting.append(done)
        if self._writer is None:
            self._writer = asyncio.create_task(self._write())
        return done

    async def load(self, code: str) -> Restored:
        try:
            return restore(*await self._call(lambda: self._database.read(code)))
        except sqlite3.Error:
            raise damaged() from None

    async def codes_of(self, device: str, most: int) -> list[str]:
        try:
            return await self._call(lambda: self._database.codes_of(device, most))
        except sqlite3.Error as error:
            log.error("Cannot list a device's games: %s", error)
            return []

    async def close(self) -> None:
        if self._writer:
            await self._writer
        await self._call(self._database.close)
        self._thread.shutdown()

    def _call(self, work: Callable[[], T]) -> asyncio.Future[T]:
        return asyncio.get_running_loop().run_in_executor(self._thread, work)

    async def _write(self) -> None:
        while self._waiting:
            batch, waiting = self._batch, self._waiting
            self._batch, self._waiting = Batch(), []
            next_commit = asyncio.create_task(asyncio.sleep(BETWEEN_COMMITS))
            failure = await self._try_to_write(batch)
            for done in waiting:
                if done.cancelled():
                    continue
                if failure:
                    done.set_exception(Refusal(failure, Reason.FAILED))
                else:
                    done.set_result(None)
            await next_commit
        self._writer = None

    async def _try_to_write(self, batch: Batch) -> str:
        try:
            await self._call(lambda: self._database.write(batch))
        except sqlite3.Error as error:
            self.codes -= batch.new
            log.error("Cannot save (%s). Games will wait until the disk has room.", error)
            return (
                f"The server could not save that ({error}). Its disk may be full. Nothing is lost."
            )
        return ""
