"""A thread for calls that block. An executor would do, at several times the CPU for each call."""

import asyncio
import threading
from collections.abc import Callable
from queue import SimpleQueue
from typing import Any, TypeVar

T = TypeVar("T")
_Job = tuple[Callable[[], object], asyncio.Future[Any]]


class DiskThread:
    """Calls are made one at a time, in the order in which they were asked for."""

    def __init__(self) -> None:
        self._jobs: SimpleQueue[_Job | None] = SimpleQueue()
        threading.Thread(target=self._work, name="disk", daemon=True).start()

    def call(self, work: Callable[[], T]) -> asyncio.Future[T]:
        done: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._jobs.put((work, done))
        return done

    def close(self) -> None:
        self._jobs.put(None)

    def _work(self) -> None:
        while job := self._jobs.get():
            work, done = job
            try:
                result, error = work(), None
            except Exception as raised:
                result, error = None, raised
            done.get_loop().call_soon_threadsafe(settle, done, result, error)


def settle(done: asyncio.Future[T], result: T, error: Exception | None) -> None:
    if done.cancelled():
        return
    if error:
        done.set_exception(error)
    else:
        done.set_result(result)
