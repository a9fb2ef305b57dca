"""What all the tables of a server share."""

from dataclasses import dataclass, field

from timebandits.tables.store import Store
from timebandits.tables.workers import Workers


@dataclass
class Venue:
    store: Store
    pace: float  # scales every pause that the server makes
    patience: float  # seconds before another player may hand a seat to a bot
    address: str | None = None  # where friends can reach the server
    wifi_switch: str | None = None  # where the host can open it to them
    # Apart, so that a long review never holds up a game.
    bots: Workers = field(default_factory=Workers)
    coaches: Workers = field(default_factory=Workers)

    def invitation(self, code: str) -> str | None:
        return f"{self.address}/t/{code}" if self.address else None
