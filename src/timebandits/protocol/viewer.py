"""One open page at a table: whose hand it shows, and what it has been told."""

from collections.abc import Sequence

from timebandits.match.match import Match, Sender
from timebandits.match.setup import Setup


class Viewer:
    def __init__(self, device: str, wants_tips: bool = False) -> None:
        self.device = device
        self.wants_tips = wants_tips
        self.seats: tuple[int, ...] = ()  # its device's
        self.shared = False
        self.seat: int | None = None  # the one whose hand it shows
        # What it was last told, so that only changes are sent.
        self.table_told = 0
        self.game_told: tuple[object, ...] = ()
        self.moves_told = -1
        self.discards_told = 0
        # Words that most moves leave as they are, each with the facts that it follows from.
        self.standing: tuple[object, str] = (None, "")
        self.hand: tuple[object, list[str], Sequence[str], str] = (None, [], (), "")
        self._moment: tuple[object, ...] = ()

    @property
    def sender(self) -> Sender:
        return Sender(self.device, self.seat)

    @property
    def reader(self) -> int | None:
        """The seat that is called "you"."""
        return None if self.shared else self.seat

    def hold(self, setup: Setup) -> None:
        """A device that has been shared shows no hand until its owner asks."""
        seats, shared = setup.held_by(self.device), setup.is_shared(self.device)
        if (seats, shared) != (self.seats, self.shared):
            self.seats, self.shared = seats, shared
            self.seat = seats[0] if seats and not shared else None
            self.moves_told = -1  # the log says "you" of someone else now

    def follow(self, match: Match, asked: int | None) -> int | None:
        """Put a hand down once its owner is done. Returns the seat to pass the device to."""
        if not self.shared or match.progress is None:
            return None
        covered = [match.setup.seats[seat].covered for seat in self.seats]
        before, self._moment = self._moment, (asked, match.progress.public, covered)
        if self.seat != asked and before != self._moment:
            self.seat = None
        return asked if asked in self.seats and asked != self.seat else None
