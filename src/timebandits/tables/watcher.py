"""One open page at a table, and what it has been told."""

from collections.abc import Callable
from typing import final

from msgspec import Struct, json

from timebandits.tables.hands import HandInWords
from timebandits.tables.messages import Refused
from timebandits.tables.refusal import Refusal


@final
class Watcher:
    def __init__(
        self,
        device: str,
        send: Callable[[bytes], None],
        address: str = "",
        is_host: bool = False,
        wants_tips: bool = False,
    ) -> None:
        self.device = device
        self.send = send
        self.address = address
        self.is_host = is_host
        self.wants_tips = wants_tips
        self.coach_jobs = 0
        self.seats: tuple[int, ...] = ()  # its device's
        self.seat: int | None = None  # the one whose hand it shows
        # What it was last told, so that only changes are sent.
        self.asked: int | None = None
        self.table_told = 0
        self.game_told: tuple[object, ...] = ()
        self.moves_told = -1
        self.discards_told = 0
        self.hand_told: HandInWords | None = None

    def tell(self, message: Struct) -> None:
        self.send(json.encode(message))

    def refuse(self, refusal: Refusal) -> None:
        self.tell(Refused(refusal.reason, refusal.text))

    def hold(self, seats: tuple[int, ...]) -> None:
        """A device with several seats shows no hand until its owner asks."""
        if seats != self.seats:
            self.seats = seats
            self.seat = seats[0] if len(seats) == 1 else None
            self.moves_told = -1  # the log says "you" of someone else now

    def pass_to(self, asked: int | None) -> int | None:
        """The seat that a shared device must be passed to. The hand that it showed is put away."""
        newly, self.asked = asked != self.asked, asked
        if asked == self.seat or asked not in self.seats:
            return None
        if newly:
            self.seat = None
        return asked
