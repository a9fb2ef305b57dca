"""Who sits where, and under which rules."""

from collections.abc import Iterable
from functools import cached_property
from typing import Any, Final, Self

from msgspec import Struct, structs

from timebandits.engine import Rules
from timebandits.match.refusal import Refusal
from timebandits.text.words import Voice

STAND_IN: Final = "normal"
MOST_LOSSES: Final = 20
CHAPTER_SEARCH: Final = 0  # its instinct alone, so that thousands of games can tune a chapter
HARD_SEARCH: Final = 16  # deals a decision where `hard` must repeat: few, for a phone's sake


class Value(Struct, frozen=True):
    def but(self, **changes: Any) -> Self:
        return structs.replace(self, **changes)


class SeatCode(Value, frozen=True, omit_defaults=True):
    """The device that may ask for a code, and what is kept of it once it has."""

    device: str
    salt: str = ""
    hashed: str = ""


class Note(Value, frozen=True):
    """A line for the log that is no move."""

    moves: int  # how many came before it
    text: str


class SeatLost(Value, frozen=True):
    """What a device is told when its seat is removed, or moves away."""

    device: str
    text: str


class Challenge(Value, frozen=True):
    """How someone else played this deal, from the same seat."""

    name: str
    moves: tuple[str, ...]
    search: int  # of the hard bots
    stood_in: tuple[int, ...]
    practice: bool


class Seat(Value, frozen=True, omit_defaults=True):
    """A person's, held by a device, or else a bot's."""

    name: str
    device: str | None = None
    bot: str | None = None
    covered: bool = False  # a bot stands in for the person
    codes: tuple[SeatCode, ...] = ()  # its owner's, then of each to whom the host has given it
    awaited: bool = False  # covered only until its device comes to the table
    # From the evening's earlier games.
    wins: int = 0
    points: int = 0
    lot: int | None = None  # its place among equals in height, passed round from the last game

    def code_of(self, device: str) -> SeatCode | None:
        return next((code for code in self.codes if code.device == device), None)

    @property
    def played_by(self) -> str | None:
        """The level of the bot that answers for it now, if one does."""
        return STAND_IN if self.covered and not self.bot else self.bot


class Setup(Value, frozen=True, dict=True):
    seats: tuple[Seat, ...]
    rules: Rules
    shortest: tuple[str, ...] = ()
    hints: bool = False
    rematch: str | None = None
    vacated: tuple[str, ...] = ()  # devices that a seat has left, or come to from a shared one
    day: str | None = None  # whose heist this deal is
    dealt: float | None = None  # when that was. None from releases whose days went by UTC
    practice: bool = False  # not a first try at a fresh deal
    played_on: bool = False  # from a position in another game
    from_record: bool = False  # so it may be anybody's game
    notes: tuple[Note, ...] = ()
    evening: str | None = None  # the code of the evening's first table, unless this is the first
    earlier_games: int = 0  # of the evening
    losses: tuple[SeatLost, ...] = ()  # until their devices come again, since they may be asleep
    tied: tuple[str, ...] = ()  # those of `shortest` who are as tall as the one before them
    chapter: str | None = None  # of the journey
    challenge: Challenge | None = None
    album: str | None = None  # its stored pictures, until a host has put them into the rules

    @cached_property
    def names(self) -> list[str]:
        return [seat.name for seat in self.seats]

    @cached_property
    def people(self) -> int:
        return sum(seat.bot is None for seat in self.seats)

    @cached_property
    def heights(self) -> tuple[int, ...]:
        """Each seat's rank. Those who are not listed are taller, and as tall as each other."""
        ranks, rank = dict.fromkeys(self.names, len(self.shortest)), 0
        for place, name in enumerate(self.shortest):
            ranks[name] = rank = rank if name in self.tied else place
        return tuple(ranks[name] for name in self.names)

    @cached_property
    def _by_lot(self) -> list[int]:
        return [seat for seat, rank in enumerate(self.heights) if self.heights.count(rank) > 1]

    @property
    def allows_hints(self) -> bool:
        return self.hints or self.people == 1

    @property
    def counts(self) -> bool:
        """Whether it goes on its player's record."""
        alone = self.people == 1 and len(self.seats) > 1
        return alone and not (self.practice or self.from_record or self.chapter)

    @property
    def fixed_search(self) -> int | None:
        """The deals that `hard` weighs, if the bots must repeat. Else it thinks by the clock."""
        if self.challenge:
            return self.challenge.search
        if self.chapter:
            return CHAPTER_SEARCH
        return HARD_SEARCH if self.day else None

    def voice(self, reader: int | None = None) -> Voice:
        return Voice(self.names, reader, self._by_lot)

    def held_by(self, device: str) -> tuple[int, ...]:
        return tuple(number for number, seat in enumerate(self.seats) if seat.device == device)

    def is_shared(self, device: str) -> bool:
        """Whether someone other than a hand's owner may be looking at this device."""
        return len(self.held_by(device)) + (device in self.vacated) > 1

    def seat(self, number: int) -> Seat:
        if number >= len(self.seats):
            raise Refusal("There is no such seat.")
        return self.seats[number]

    def afresh(self) -> Self:
        """For another deal: without where this one came from, or what happened at its table."""
        unmarked = self.but(practice=False, played_on=False, from_record=False)
        unmarked = unmarked.but(rematch=None, notes=(), losses=())
        return unmarked.but(day=None, dealt=None, chapter=None, challenge=None)

    def with_seat(self, number: int, **changes: Any) -> Self:
        changed = self.seat(number).but(**changes)
        return self.with_seats([*self.seats[:number], changed, *self.seats[number + 1 :]])

    def with_loss(self, loss: SeatLost) -> Self:
        return self.but(losses=(*self.losses, loss)[-MOST_LOSSES:])

    def without_losses_of(self, device: str) -> Self:
        return self.but(losses=tuple(loss for loss in self.losses if loss.device != device))

    def with_seats(self, seats: Iterable[Seat]) -> Self:
        return self.but(seats=tuple(seats))
