"""The SQLite file. Every call blocks, and all are made from one thread at a time."""

import sqlite3
from dataclasses import dataclass, field
from pathlib import Path
from typing import Final

from msgspec import json

from timebandits.errors import UserError
from timebandits.files import explaining, shown

FILE_NAME: Final = "tables.sqlite3"
CACHE_KB: Final = 32_000  # at most: enough for the moves of ten thousand games in play

# The file's `user_version` counts the steps that it has had. Only ever add to these.
MIGRATIONS: Final = (
    """
    CREATE TABLE setups (code TEXT PRIMARY KEY, body TEXT NOT NULL);
    CREATE TABLE moves (code TEXT PRIMARY KEY, body TEXT NOT NULL);
    CREATE TABLE holders (code TEXT NOT NULL, device TEXT NOT NULL, UNIQUE (code, device));
    CREATE INDEX holders_by_device ON holders (device);
    """,
)

# One statement for a whole batch: each step of SQLite has to win back the interpreter's lock.
_PUT: Final = """
    INSERT INTO {} SELECT key, value FROM json_each(:rows) WHERE true
    ON CONFLICT (code) DO UPDATE SET body = excluded.body
"""
_HOLDERS: Final = "SELECT t.key, device.value FROM json_each(:rows) t, json_each(t.value) device"
_ADD_HOLDERS: Final = f"INSERT OR IGNORE INTO holders {_HOLDERS}"
_DROP_HOLDERS: Final = f"""
    DELETE FROM holders
    WHERE code IN (SELECT key FROM json_each(:rows)) AND (code, device) NOT IN ({_HOLDERS})
"""
_GET: Final = """
    SELECT CAST(setups.body AS BLOB), CAST(moves.body AS BLOB)
    FROM setups LEFT JOIN moves USING (code) WHERE code = ?
"""


@dataclass
class Batch:
    """What one commit writes, by the tables' codes."""

    setups: dict[str, str] = field(default_factory=dict)
    holders: dict[str, set[str]] = field(default_factory=dict)
    moves: dict[str, str] = field(default_factory=dict)
    new: set[str] = field(default_factory=set)


class Database:
    def __init__(self, folder: Path) -> None:
        path = folder / FILE_NAME
        with explaining("open", path):
            path.touch(mode=0o600)  # it holds every deck
            path.open("ab").close()  # SQLite would open a read-only file without a word
        try:
            self._sql = sqlite3.connect(path, isolation_level=None, check_same_thread=False)
            self._prepare()
            self.codes = {code for (code,) in self._sql.execute("SELECT code FROM setups")}
        except sqlite3.Error as error:
            raise UserError(f"cannot open {shown(path)}: {error}") from None

    def write(self, batch: Batch) -> None:
        """All or nothing, and on the disk itself when this returns."""
        with self._sql:
            if batch.setups:  # otherwise the one statement is a transaction by itself
                self._sql.execute("BEGIN")
                self._execute(_PUT.format("setups"), batch.setups)
                self._execute(_DROP_HOLDERS, batch.holders)
                self._execute(_ADD_HOLDERS, batch.holders)
            self._execute(_PUT.format("moves"), batch.moves)

    def read(self, code: str) -> tuple[bytes, bytes | None]:
        return self._sql.execute(_GET, (code,)).fetchone() or (b"", None)

    def codes_of(self, device: str, most: int) -> list[str]:
        """Newest first."""
        latest = "SELECT code FROM holders WHERE device = ? ORDER BY rowid DESC LIMIT ?"
        return [code for (code,) in self._sql.execute(latest, (device, most))]

    def close(self) -> None:
        self._sql.close()

    def _execute(self, statement: str, rows: object) -> None:
        self._sql.execute(statement, {"rows": json.encode(rows).decode()})

    def _prepare(self) -> None:
        (version,) = self._sql.execute("PRAGMA user_version").fetchone()
        if version > len(MIGRATIONS):
            raise sqlite3.DatabaseError("it was saved by a newer Time Bandits")
        self._sql.execute(f"PRAGMA cache_size = -{CACHE_KB}")
        # Without `fullfsync`, macOS leaves a commit in the drive's cache.
        self._sql.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON"
        )
        for number, step in enumerate(MIGRATIONS[version:], version + 1):
            self._sql.executescript(f"BEGIN; {step}; PRAGMA user_version = {number}; COMMIT")
