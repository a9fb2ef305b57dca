"""Processes for work that takes long, so that no table waits for another's thinking."""

import asyncio
import logging
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from typing import Final, TypeVar

from timebandits.match.refusal import Reason, Refusal

T = TypeVar("T")
MOST_PROCESSES: Final = max(1, min(8, (os.cpu_count() or 1) - 1))  # a core is left for the tables


class ProcessWorkers:
    """No process starts until there is work for it."""

    def __init__(self, in_background: bool = False) -> None:
        """In the background there is one process, which gives way to all others."""
        self._in_background = in_background
        self._pool: ProcessPoolExecutor | None = None
        self.jobs = 0

    async def run(self, work: Callable[..., T], *arguments: object) -> T:
        pool = self._pool = self._pool or ProcessPoolExecutor(
            1 if self._in_background else MOST_PROCESSES,
            multiprocessing.get_context("spawn"),
            _follow_the_server,
            (self._in_background,),
        )
        self.jobs += 1
        try:
            return await asyncio.wrap_future(pool.submit(work, *arguments))
        except (BrokenExecutor, OSError):
            if self._pool is pool:
                self._pool = None
                logging.getLogger(__name__).error("A worker has died, and will be replaced.")
            raise Refusal("The server's thinking was cut short.", Reason.FAILED) from None
        finally:
            self.jobs -= 1

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(cancel_futures=True)


def _follow_the_server(in_background: bool) -> None:
    """Leave Ctrl-C to the server, and end when it ends, however it ends."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if in_background and sys.platform != "win32":
        os.nice(10)
    threading.Thread(target=_exit_after_parent, daemon=True).start()


def _exit_after_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    os._exit(0)
