"""One open page at a table, and what it has been told."""

from collections.abc import Callable
from dataclasses import dataclass

from msgspec import Struct, json

from timebandits.tables.hands import HandInWords
from timebandits.tables.messages import Refused
from timebandits.tables.refusal import Refusal


@dataclass(slots=True, eq=False)
class Watcher:
    device: str
    send: Callable[[bytes], None]
    address: str = ""
    is_host: bool = False
    wants_tips: bool = False
    coach_jobs: int = 0
    seats: tuple[int, ...] = ()  # its device's
    seat: int | None = None  # the one whose hand it shows
    # What it was last told, so that only changes are sent.
    asked: int | None = None
    table_told: int = 0
    game_told: tuple[object, ...] = ()
    moves_told: int = -1
    discards_told: int = 0
    hand_told: HandInWords | None = None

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
