"""What a host gives its rooms: a way to store, a way to think, and where it can be reached."""

import asyncio
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Protocol, TypeVar

from timebandits.engine import Game, Move
from timebandits.protocol.messages import WaysInInfo
from timebandits.server import limits
from timebandits.server.limits import COACH_IS_BUSY, Shares, Turns
from timebandits.server.store import Store

T = TypeVar("T")


class Workers(Protocol):
    async def run(self, work: Callable[..., T], *arguments: object) -> T:
        """Somewhere that holds up no table. The arguments and the result can be pickled."""


class OwnBots(Protocol):
    async def run(self, name: str, game: Game) -> list[Move] | None:
        """The run of moves of a bot that the host has named; None if it cannot play."""


@dataclass
class Services:
    store: Store
    # Apart, so that a hint never holds up a game.
    bots: Workers
    coaches: Workers
    pace: float = 1.0  # scales every pause before an automatic answer
    clock: Callable[[], float] = time.time
    address: str | None = None  # where friends can reach the server
    # One process, which keeps a review between its steps. Without it, `coaches` must be one.
    reviewers: Workers | None = None
    own_bots: OwnBots | None = None
    host_port: str | None = None  # where the host does all that is the host's alone
    host: WaysInInfo | None = None
    # So that one address cannot fill a queue.
    bot_turns: Turns = field(default_factory=Turns)
    coach_turns: Turns = field(default_factory=Turns)
    review_turns: Turns = field(default_factory=Turns)

    def __post_init__(self) -> None:
        self.coaching = Shares(limits.ADDRESS_COACHING, COACH_IS_BUSY)
        self.hints_waiting = Shares(limits.MOST_COACHING, COACH_IS_BUSY)
        self.reviews_waiting = Shares(limits.MOST_REVIEWS, limits.REVIEWS_ARE_BUSY)
        self.reviewing = asyncio.Lock()

    @property
    def wifi_switch(self) -> str | None:
        """Where the host can let friends in, while they cannot reach the server."""
        return f"{self.host_port}/wifi" if self.host_port and not self.address else None

    def invitation(self, code: str) -> str | None:
        return f"{self.address}/t/{code}" if self.address else None
