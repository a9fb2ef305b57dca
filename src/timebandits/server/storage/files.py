"""Opening a database's file."""

import sqlite3
from pathlib import Path
from typing import Final, Literal

from timebandits.files import explaining

FILE_NAME: Final = "tables.sqlite3"
CACHE_KB: Final = 16_000  # at most: enough for the moves of several thousand games in play


def open_to_read(path: Path) -> sqlite3.Connection:
    """Whoever's file it is, this changes no byte of it."""
    return _connect(f"{path.resolve().as_uri()}?mode=ro")


def open_to_write(path: Path) -> sqlite3.Connection:
    claim(path)
    sql = _connect(path.resolve().as_uri())
    sql.execute(f"PRAGMA cache_size = -{CACHE_KB}")
    # Without `fullfsync`, macOS leaves a commit in the drive's cache.
    sql.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON")
    return sql


def open_to_salvage(path: Path, mode: Literal["ro", "rw"]) -> sqlite3.Connection:
    """SQLite otherwise reads nothing of a file that is shorter than its header says."""
    sql = _connect(f"{path.resolve().as_uri()}?mode={mode}")
    sql.execute("PRAGMA writable_schema = ON")
    return sql


def claim(path: Path) -> None:
    """Make the file if need be, for its owner alone: it holds every deck."""
    with explaining("open", path):
        if not path.exists():
            path.touch(mode=0o600)
        path.open("ab").close()  # SQLite would open a read-only file without a word


def is_damage(error: sqlite3.Error) -> bool:
    return getattr(error, "sqlite_errorname", "").startswith("SQLITE_CORRUPT")


def _connect(address: str) -> sqlite3.Connection:
    sql = sqlite3.connect(address, uri=True, isolation_level=None, check_same_thread=False)
    sql.text_factory = lambda text: text.decode(errors="replace")  # the checksums judge it
    return sql
