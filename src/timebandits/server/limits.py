"""How much is too much. docs/hosting.md states these."""

from time import monotonic
from typing import Final, NamedTuple

from timebandits.match.refusal import Reason, Refusal


class Rate(NamedTuple):
    """Up to `most` at once, refilling steadily over `seconds`."""

    most: int
    seconds: float
    complaint: str


LARGEST_MESSAGE: Final = 4096
LARGEST_BACKLOG: Final = 1 << 20  # bytes waiting for a socket that has stopped reading
MOST_TABLES: Final = 1_000_000
MOST_IDLE_ROOMS: Final = 200  # kept in memory with no page open, in case one comes back
MOST_SPECTATORS: Final = 100
MOST_TABS: Final = 20  # of one device at one table
MOST_COACHING: Final = 100  # hints and warnings waiting for a worker
MOST_REVIEWS: Final = 100  # waiting for their turn
MOST_OWN_COACHING: Final = 6  # of all those, for one socket

MESSAGES: Final = Rate(500, 10, "Too many messages. Wait a moment, then reload the page.")
DEVICE_TABLES: Final = Rate(200, 3600, "You have made too many tables. Try again in a minute.")
ADDRESS_TABLES: Final = Rate(10_000, 3600, "Too many new tables. Try again in a minute.")
WRONG_CODES: Final = Rate(100, 60, "Too many wrong codes. Try again in a minute.")
SEAT_CODES: Final = Rate(10, 60, "Too many tries at a seat's code. Try again in a minute.")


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
