"""Worker processes that stop in mid-game when their pool is closed, or its owner dies."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from contextlib import contextmanager, suppress
from typing import Any, Final

from threadpoolctl import threadpool_limits

_MOST_ON_WINDOWS: Final = 61  # ProcessPoolExecutor refuses more
# Held by a worker between tasks. One that left while sending a result would hang the pool.
_between_tasks: Final = threading.Lock()


@contextmanager
def worker_pool(jobs: int, for_own_bots: bool = False) -> Iterator[Callable[..., Future[Any]]]:
    """Gives the pool's `submit`.

    A user's bot may pick from a set, whose order follows the salt of Python's hashes. So its
    workers are new interpreters, which all have the same. A lone one has the keyboard too.
    """
    context = multiprocessing.get_context("spawn" if for_own_bots else None)
    keyboard = for_own_bots and jobs == 1
    reader, lifeline = multiprocessing.Pipe(duplex=False)
    if sys.platform == "win32":
        jobs = min(jobs, _MOST_ON_WINDOWS)
    pool = ProcessPoolExecutor(jobs, context, _start_worker, (reader, lifeline, keyboard))

    def submit(*call: Any) -> Future[Any]:
        with ctrl_c_put_off(), _one_salt():
            return pool.submit(_task, *call)

    with pool, reader, lifeline:
        yield submit


@contextmanager
def _one_salt() -> Iterator[None]:
    if "PYTHONHASHSEED" in os.environ:
        yield
        return
    os.environ["PYTHONHASHSEED"] = "0"
    try:
        yield
    finally:
        os.environ.pop("PYTHONHASHSEED", None)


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


def _start_worker(reader: Any, lifeline: Any, keyboard: bool) -> None:
    become_worker()
    if keyboard:  # for a debugger
        with suppress(OSError):
            sys.stdin = os.fdopen(0, closefd=False)
    lifeline.close()
    _between_tasks.acquire()
    threading.Thread(target=_leave_when_cut, args=(reader,), daemon=True).start()


def become_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for whoever started the workers
    threadpool_limits(1)
    sys.stdout = sys.stderr  # what a bot prints is no part of a report


def _leave_when_cut(reader: Any) -> None:
    with suppress(EOFError, OSError):
        reader.recv_bytes()
    _between_tasks.acquire(timeout=2)  # an idle worker may have no owner left to dismiss it
    os._exit(0)


def _task(function: Callable[..., Any], *arguments: Any) -> Any:
    _between_tasks.release()
    try:
        return function(*arguments)
    finally:
        _between_tasks.acquire()
