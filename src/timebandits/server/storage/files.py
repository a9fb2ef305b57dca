"""Opening a database's file, and what its errors mean."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Final, Literal

from timebandits.errors import UserError
from timebandits.files import explaining, shown, status

FILE_NAME: Final = "tables.sqlite3"
CACHE_KB: Final = 16_000  # at most: enough for the moves of several thousand games in play
NO_ROOM: Final = "its disk is full, or takes no more. Make room there, and try again"


def database_in(folder: Path) -> Path:
    path = folder / FILE_NAME
    with explaining("read", path):
        if not status(path):
            raise UserError(f"there is no {shown(path)}: name the server's folder with --data")
    return path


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


def open_alone(path: Path) -> sqlite3.Connection:
    """To read on a full disk: with the file to itself, SQLite makes no other file beside it."""
    sql = _connect(f"{path.resolve().as_uri()}?mode=rw")
    sql.executescript("PRAGMA locking_mode = EXCLUSIVE; PRAGMA query_only = ON")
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


@contextmanager
def transaction(sql: sqlite3.Connection) -> Iterator[None]:
    with sql:
        sql.execute("BEGIN")
        yield


def is_damage(error: sqlite3.Error) -> bool:
    return getattr(error, "sqlite_errorname", "").startswith("SQLITE_CORRUPT")


def lacks_room(error: sqlite3.Error) -> bool:
    """SQLite reports some full disks and quotas only as a failure to write or to grow a file."""
    names = ("SQLITE_FULL", "SQLITE_IOERR_WRITE", "SQLITE_IOERR_SHMSIZE")
    return getattr(error, "sqlite_errorname", "") in names


def cause_of(error: sqlite3.Error) -> str:
    return NO_ROOM if lacks_room(error) else str(error)


def _connect(address: str) -> sqlite3.Connection:
    sql = sqlite3.connect(address, uri=True, isolation_level=None, check_same_thread=False)
    sql.text_factory = lambda text: text.decode(errors="replace")  # the checksums judge it
    return sql
