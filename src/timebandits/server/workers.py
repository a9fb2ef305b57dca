"""Processes for work that takes long, so that no table waits for another's thinking."""

import asyncio
import logging
import os
import sys
from collections.abc import Callable, Iterable
from concurrent.futures import BrokenExecutor
from functools import partial
from typing import Final, TypeVar

from timebandits.bots.own_process import BotProcess, not_named
from timebandits.engine import Game, Move
from timebandits.match.bot_runs import bot_run
from timebandits.match.refusal import Reason, Refusal
from timebandits.processes import Pool

T = TypeVar("T")
MOST_PROCESSES: Final = max(1, min(8, (os.cpu_count() or 1) - 1))  # a core is left for the tables


class ProcessWorkers:
    def __init__(self, in_background: bool = False) -> None:
        """In the background there is one process, which gives way to all others."""
        self._in_background = in_background
        self._pool: Pool | None = None

    async def run(self, work: Callable[..., T], *arguments: object) -> T:
        if self._pool is None:
            self._pool = Pool(1, _give_way) if self._in_background else Pool(MOST_PROCESSES)
        pool = self._pool
        try:
            return await asyncio.wrap_future(pool.submit(work, *arguments))
        except (BrokenExecutor, OSError):
            if self._pool is pool:
                self.close()
                logging.getLogger(__name__).error("A worker has died, and will be replaced.")
            raise Refusal("The server's thinking was cut short.", Reason.FAILED) from None

    def close(self) -> None:
        pool, self._pool = self._pool, None
        if pool:
            pool.close()


class OwnBotWorkers:
    """The bots that the host has named, each in its own process. No other is ever imported."""

    def __init__(self, names: Iterable[str]) -> None:
        self._report = logging.getLogger(__name__).warning
        self._bots = {name: BotProcess(name, self._report) for name in dict.fromkeys(names)}
        self._missed: set[str] = set()
        self.names = tuple(name for name, bot in self._bots.items() if bot.is_working)

    async def run(self, name: str, game: Game) -> list[Move] | None:
        bot = self._bots.get(name)
        if bot is None and name not in self._missed:
            self._missed.add(name)
            self._report(not_named(name, "--bot"))
        if bot is None or not bot.is_working:
            return None
        # Python salts this hash anew in each process, so it tells the bot nothing of the deal.
        choose = partial(bot.choose, sitting=hash(tuple(game.deck)))
        return await asyncio.to_thread(bot_run, game.copy(), choose)

    def close(self) -> None:
        for bot in self._bots.values():
            bot.close()


def _give_way() -> None:
    if sys.platform != "win32":
        os.nice(10)
