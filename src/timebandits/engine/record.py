"""A game with the names of those who play it, as a record holds them."""

from dataclasses import dataclass

from timebandits.engine.game import Game, recorded
from timebandits.engine.record_format import (
    LARGEST_RECORD,
    ORDINARY,
    Occasion,
    Participant,
    RecordError,
    check_participants,
    formatted,
    parsed,
)

__all__ = [
    "LARGEST_RECORD",
    "Occasion",
    "Participant",
    "Record",
    "RecordError",
    "read_record",
    "write_record",
]


@dataclass(frozen=True)
class Record:
    game: Game
    participants: tuple[Participant, ...]
    occasion: Occasion = ORDINARY

    def __post_init__(self) -> None:
        # Checked here, so that nothing is written which could not be read again.
        check_participants(self.participants, self.game.players)

    @property
    def names(self) -> list[str]:
        return [participant.name for participant in self.participants]


def write_record(record: Record) -> bytes:
    game = record.game
    return formatted(
        record.participants, game.height_order, game.rules, game.moves, game.deck, record.occasion
    )


def read_record(data: bytes) -> Record:
    """Read at most LARGEST_RECORD + 1 bytes of a file, and pass them here."""
    contents = parsed(data)
    return Record(recorded(contents), contents.players, contents.occasion)
