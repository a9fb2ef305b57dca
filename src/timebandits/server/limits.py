"""How much is too much. docs/hosting.md states these."""

import asyncio
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic
from typing import Final, NamedTuple
from weakref import WeakValueDictionary

from timebandits.match.refusal import Reason, Refusal


class Rate(NamedTuple):
    """Up to `most` at once, refilling steadily over `seconds`."""

    most: int
    seconds: float
    complaint: str


LARGEST_MESSAGE: Final = 4096
LARGEST_HEAD: Final = 1 << 16  # a request's line and headers
REQUEST_SECONDS: Final = 10  # for all of a request to arrive
ANSWER_SECONDS: Final = 120  # for its answer to be read, and the next request to begin
ADDRESS_SOCKETS: Final = 1000
TUNNEL_ADDRESS_SOCKETS: Final = 50  # of the 200 requests that a quick tunnel carries at once
LARGEST_BACKLOG: Final = 1 << 20  # bytes waiting for a socket that has stopped reading
MOST_TABLES: Final = 1_000_000
MOST_IDLE_ROOMS: Final = 200  # kept in memory with no page open, in case one comes back
MOST_KNOWN_RULES: Final = 200  # beyond which those of no open table are forgotten
MOST_SPECTATORS: Final = 100
ADDRESS_SPECTATORS: Final = 25  # of those
MOST_TABS: Final = 20  # of one device at one table
MOST_COACHING: Final = 100  # hints and warnings waiting for a worker
MOST_REVIEWS: Final = 100  # waiting for their turn
ADDRESS_COACHING: Final = 30  # of all those
MOST_OWN_COACHING: Final = 6  # and for one socket
REVIEWS_ARE_BUSY: Final = "The coach has many games to review. Ask again soon."
COACH_IS_BUSY: Final = "The coach is busy. Ask again in a moment."

MESSAGES: Final = Rate(500, 10, "Too many messages. Wait a moment, then reload the page.")
DEVICE_TABLES: Final = Rate(200, 3600, "You have made too many tables. Try again in a minute.")
ADDRESS_TABLES: Final = Rate(10_000, 3600, "Too many new tables. Try again in a minute.")
# A tenth of MOST_TABLES.
ADDRESS_KEPT_TABLES: Final = Rate(100_000, 365 * 24 * 3600, "Too many tables from your address.")
WRONG_CODES: Final = Rate(100, 60, "Too many wrong codes. Try again in a minute.")
SEAT_CODES: Final = Rate(60, 60, "Too many tries at a seat's code. Try again in a minute.")
ADDRESS_SEAT_CODES: Final = SEAT_CODES._replace(most=10)
SEAT_REQUESTS: Final = Rate(10, 60, "You have asked for a seat too often. Try again in a minute.")
REACTIONS: Final = Rate(4, 20, "Give the others a moment before you say more.")


def check_size(message: bytes) -> None:
    if len(message) > LARGEST_MESSAGE:
        raise Refusal(f"A message may be {LARGEST_MESSAGE} bytes at most.", Reason.LIMIT)


class Allowance:
    """What is left of a Rate."""

    __slots__ = ("_rate", "_whole_at")

    def __init__(self, rate: Rate) -> None:
        self._rate = rate
        self._whole_at = 0.0

    @property
    def is_whole(self) -> bool:
        return self._whole_at <= monotonic()

    def spend(self) -> None:
        most, seconds, complaint = self._rate
        now = monotonic()
        whole_at = max(self._whole_at, now) + seconds / most
        if whole_at - now > seconds:
            raise Refusal(complaint, Reason.LIMIT)
        self._whole_at = whole_at

    def refund(self) -> None:
        self._whole_at -= self._rate.seconds / self._rate.most


class Allowances(dict[str, Allowance]):
    """An Allowance for each device or address."""

    def __init__(self, rate: Rate) -> None:
        self._rate = rate

    def __missing__(self, who: str) -> Allowance:
        return self.setdefault(who, Allowance(self._rate))

    def forget_whole(self) -> None:
        for who in [who for who, allowance in self.items() if allowance.is_whole]:
            del self[who]


class Shares:
    """How much of something each address holds at present or, with no address, everyone."""

    def __init__(self, most: int, complaint: str = "") -> None:
        self._most = most
        self._complaint = complaint
        self._held: Counter[str] = Counter()

    def take(self, address: str) -> None:
        if self._held[address] >= self._most:
            raise Refusal(self._complaint, Reason.LIMIT)
        self._held[address] += 1

    @contextmanager
    def held(self, address: str = "") -> Iterator[None]:
        self.take(address)
        try:
            yield
        finally:
            self.give_back(address)

    def give_back(self, address: str) -> None:
        self._held[address] -= 1
        if not self._held[address]:
            del self._held[address]


class Turns:
    """An address has only so many jobs in a queue at once, so others never wait behind the rest."""

    def __init__(self, at_once: int = 1) -> None:
        self._at_once = at_once
        self._in_use: WeakValueDictionary[str, asyncio.Semaphore] = WeakValueDictionary()

    def of(self, address: str) -> asyncio.Semaphore:
        return self._in_use.setdefault(address, asyncio.Semaphore(self._at_once))
