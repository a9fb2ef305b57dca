"""What a host gives its rooms: a way to store, a way to think, and where it can be reached."""

import asyncio
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Protocol, TypeVar

from timebandits.engine import Game, Move
from timebandits.protocol.messages import WaysInInfo
from timebandits.server.limits import ADDRESS_COACHING, COACH_IS_BUSY, Shares, Turns
from timebandits.server.store import Store

T = TypeVar("T")


class Workers(Protocol):
    jobs: int  # running or waiting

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
    wifi_switch: str | None = None  # where the host can open it to them
    # One process, which keeps a review between its steps. Without it, `coaches` must be one.
    reviewers: Workers | None = None
    own_bots: OwnBots | None = None
    reviewing: asyncio.Lock = field(default_factory=asyncio.Lock)
    reviews_waiting: int = 0
    host_port: str | None = None  # where the host does all that is the host's alone
    host: WaysInInfo | None = None
    # So that one address cannot fill a queue.
    bot_turns: Turns = field(default_factory=Turns)
    coach_turns: Turns = field(default_factory=Turns)
    review_turns: Turns = field(default_factory=Turns)
    coaching: Shares = field(default_factory=lambda: Shares(ADDRESS_COACHING, COACH_IS_BUSY))

    def invitation(self, code: str) -> str | None:
        return f"{self.address}/t/{code}" if self.address else None
