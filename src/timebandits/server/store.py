"""What the rooms need of a place to keep matches. A failure is a Refusal that names the cause."""

from collections.abc import Sequence
from typing import Final, NamedTuple, Protocol

from msgspec import Struct

MIXED: Final = "mixed"


class SeatSummary(Struct):
    name: str
    bot: str | None
    device: str | None
    result: str  # as told to this seat; empty until the game is over


class Summary(Struct, gc=False):
    """All that a list of games needs. It is as of the last checkpoint, so no tap shows in it."""

    code: str
    status: str  # a phase, or "damaged"
    active: float
    rules: str = ""
    waiting: int | None = None  # the seat of the person who must answer
    cards_left: int | None = None
    scores: list[int] = []
    winner: int | None = None
    result: str = ""
    # Only for a game that goes on its player's record.
    level: str | None = None  # of the bots, or MIXED
    day: str | None = None
    won: bool | None = None  # None until it is over, or if a bot played for the person
    luck: float | None = None
    play: float | None = None
    seats: list[SeatSummary] = []


class Saved(NamedTuple):
    """A match as two texts. Where `setup` is None, the stored one and the stored seats stand."""

    summary: Summary
    setup: str | None
    moves: str


class Store(Protocol):
    codes: set[str]

    async def save(self, *matches: Saved) -> None:
        """All or none, and safe from a power cut once this returns."""

    async def load(self, code: str) -> tuple[str, str]:
        """The setup and the moves."""

    async def games_of(self, device: str, skip: int, most: int) -> list[Summary]:
        """Those that it has not removed: the ones that wait for it first, then by last activity."""

    async def counted_games_of(self, device: str) -> list[Summary]:
        """Those that have a `level`, the oldest first. Their seats may be left out."""

    async def has_finished_a_game(self, device: str) -> bool: ...

    async def set_listed(self, code: str, device: str, listed: bool) -> bool:
        """Whether this took the game off the last list that it was on."""

    async def delete(self, codes: Sequence[str]) -> None: ...
