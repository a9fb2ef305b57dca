"""Keeping an arena's games, for `replay` and `review`."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Final

from timebandits.engine import Game
from timebandits.engine.record import Participant, Record, write_record
from timebandits.errors import UserError
from timebandits.files import explaining
from timebandits.lab.entrants import Entrant, Level

MOST_RECORDS: Final = 100_000


def record_of(game: Game, names: Sequence[str], seated: Sequence[Entrant]) -> bytes:
    return write_record(Record(game, tuple(map(Participant, names, map(_bot, seated)))))


def _bot(entrant: Entrant) -> str:
    """As `play --bots` would name it."""
    if isinstance(entrant, Level):
        return entrant.level
    return entrant.name if ":" in entrant.name else f"__main__:{entrant.name}"


def record_keeper(folder: Path, games: int) -> Callable[[dict[str, bytes]], None]:
    """No file is ever replaced."""
    if games > MOST_RECORDS:
        raise UserError(f"at most {MOST_RECORDS:,} games can be saved, not {games:,}")
    with explaining("write", folder):
        folder.mkdir(parents=True, exist_ok=True)

    def keep(records: dict[str, bytes]) -> None:
        for name, record in records.items():
            with explaining("write", folder / name), (folder / name).open("xb") as file:
                file.write(record)

    return keep
