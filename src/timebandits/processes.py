"""Worker processes that stop in mid-task when their pool is closed, or its owner dies."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from contextlib import contextmanager, suppress
from typing import Any, Final, TypeVar

T = TypeVar("T")
_MOST_ON_WINDOWS: Final = 61  # ProcessPoolExecutor refuses more
# Held by a worker between tasks. One that left while sending a result would hang the pool.
_between_tasks: Final = threading.Lock()


class Pool:
    """No process starts until there is work. Each then calls `prepare`, if that is given."""

    def __init__(
        self, size: int, prepare: Callable[[], object] | None = None, may_fork: bool = False
    ) -> None:
        context = multiprocessing.get_context(None if may_fork else "spawn")
        self._lifeline = multiprocessing.Pipe(duplex=False)
        size = min(size, _MOST_ON_WINDOWS) if sys.platform == "win32" else size
        self._pool = ProcessPoolExecutor(size, context, _start, (*self._lifeline, prepare))

    def submit(self, work: Callable[..., T], *arguments: object) -> Future[T]:
        with ctrl_c_put_off():
            return self._pool.submit(_task, work, *arguments)

    def close(self) -> None:
        for end in self._lifeline:
            end.close()
        self._pool.shutdown()


@contextmanager
def ctrl_c_put_off() -> Iterator[None]:
    """Submitting may fork, and Python drops a KeyboardInterrupt that lands in a fork's hooks.

    A spawned worker inherits the block, which covers it until it can ignore the signal.
    """
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    pressed = []
    usual = signal.signal(signal.SIGINT, lambda number, _frame: pressed.append(number))
    if sys.platform != "win32":
        blocked = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        if sys.platform != "win32":
            signal.pthread_sigmask(signal.SIG_SETMASK, blocked)
        signal.signal(signal.SIGINT, usual)
        if pressed:
            signal.raise_signal(signal.SIGINT)


def become_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for whoever started the workers
    sys.stdout = sys.stderr  # what a bot prints is no part of a report


def _start(reader: Any, writer: Any, prepare: Callable[[], object] | None) -> None:
    become_worker()
    writer.close()
    _between_tasks.acquire()
    threading.Thread(target=_leave_when_cut, args=(reader,), daemon=True).start()
    if prepare:
        prepare()


def _leave_when_cut(reader: Any) -> None:
    with suppress(EOFError, OSError):
        reader.recv_bytes()
    _between_tasks.acquire(timeout=2)  # an idle worker may have no owner left to dismiss it
    os._exit(0)


def _task(work: Callable[..., T], *arguments: object) -> T:
    _between_tasks.release()
    try:
        return work(*arguments)
    finally:
        _between_tasks.acquire()
