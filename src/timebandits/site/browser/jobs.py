"""Slow work, done in another web worker. It travels pickled, as it does between processes."""

import asyncio
import pickle
from collections.abc import Awaitable, Callable
from typing import Final, TypeVar

from timebandits.match.refusal import Reason, Refusal

T = TypeVar("T")
NOT_LOADED: Final = "The coach and the hard bots could not be loaded. Check your connection."


class Thinker:
    """The tables' side. `send` gives back what `work` does, or nothing if no worker could."""

    def __init__(self, send: Callable[[bytes], Awaitable[bytes]]) -> None:
        self._send = send
        self._turn = asyncio.Lock()  # a job that is cancelled while it waits is never sent

    async def run(self, work: Callable[..., T], *arguments: object) -> T:
        async with self._turn:
            outcome = await self._send(pickle.dumps((work, arguments)))
        if not outcome:
            raise Refusal(NOT_LOADED, Reason.FAILED)
        result: T
        result, error = pickle.loads(bytes(outcome))
        if error:
            raise error
        return result


def warm_up() -> None:
    """Load NumPy and the coach, so that the first job does not wait for them."""
    import timebandits.bots.hard
    import timebandits.coach  # noqa: F401


def work(job: bytes) -> bytes:
    function, arguments = pickle.loads(bytes(job))
    try:
        return pickle.dumps((function(*arguments), None))
    except Exception as error:
        return pickle.dumps((None, error))
