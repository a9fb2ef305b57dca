"""Saving and loading without holding up the event loop. Tables share commits."""

import asyncio
import logging
import sqlite3
from pathlib import Path
from time import monotonic
from typing import Final

from timebandits.tables.database import Batch, Database
from timebandits.tables.disk_thread import DiskThread, settle
from timebandits.tables.play import Play
from timebandits.tables.refusal import Reason, Refusal
from timebandits.tables.saved import Restored, damaged, moves_text, restore, setup_text
from timebandits.tables.setup import Setup

# How long a change waits for others to share its commit, which costs as much CPU as several moves.
GATHERING_SECONDS: Final = 0.006
log = logging.getLogger(__name__)


class Store:
    def __init__(self, folder: Path) -> None:
        self._database = Database(folder)
        self.codes = self._database.codes
        self._thread = DiskThread()
        self._batch = Batch()
        self._waiting: list[asyncio.Future[None]] = []
        self._due = 0.0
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
        if not self._waiting:
            self._due = monotonic() + GATHERING_SECONDS
        self._waiting.append(done)
        if self._writer is None:
            self._writer = asyncio.create_task(self._write())
        return done

    async def load(self, code: str) -> Restored:
        try:
            return restore(*await self._thread.call(lambda: self._database.read(code)))
        except sqlite3.Error:
            raise damaged() from None

    async def codes_of(self, device: str, most: int) -> list[str]:
        try:
            return await self._thread.call(lambda: self._database.codes_of(device, most))
        except sqlite3.Error as error:
            log.error("Cannot list a device's games: %s", error)
            return []

    async def close(self) -> None:
        if self._writer:
            await self._writer
        await self._thread.call(self._database.close)
        self._thread.close()

    async def _write(self) -> None:
        while self._waiting:
            await asyncio.sleep(self._due - monotonic())
            batch, waiting = self._batch, self._waiting
            self._batch, self._waiting = Batch(), []
            failure = await self._try_to_write(batch)
            for done in waiting:
                settle(done, None, Refusal(failure, Reason.FAILED) if failure else None)
        self._writer = None

    async def _try_to_write(self, batch: Batch) -> str:
        try:
            await self._thread.call(lambda: self._database.write(batch))
        except sqlite3.Error as error:
            self.codes -= batch.new
            log.error("Cannot save (%s). Games will wait until the disk has room.", error)
            return (
                f"The server could not save that ({error}). Its disk may be full. Nothing is lost."
            )
        return ""
