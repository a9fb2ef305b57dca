"""Copying all that can be read of a damaged database into a sound one."""

import shutil
import sqlite3
from collections import Counter
from collections.abc import Iterator
from contextlib import closing, suppress
from itertools import count
from pathlib import Path
from typing import Any, Final, NamedTuple

from timebandits.errors import UserError
from timebandits.files import explaining, replace, shown
from timebandits.server.storage.files import (
    cause_of,
    database_in,
    is_damage,
    open_to_read,
    open_to_salvage,
    open_to_write,
    transaction,
)
from timebandits.server.storage.folder_lock import only_server
from timebandits.server.storage.migrations import migrate, version_of
from timebandits.server.storage.writing import summarise
from timebandits.text.words import counted

_OF_NO_GAME: Final = ("albums", "expired", "journeys")  # tables whose rows begin with no code
MOST_ROWS_A_PAGE: Final = 400
DRAFT: Final = ".repairing"


class Repair(NamedTuple):
    games: int
    unreadable: int
    kept: Path  # the file as it was


def repair_folder(folder: Path) -> str:
    """What was done, in a sentence or two."""
    path = database_in(folder)
    try:
        with only_server(folder), explaining("repair", path):
            if not _needs_repair(path):
                return f"{shown(path)} is sound, so nothing was changed."
            games, unreadable, kept = repair(path)
    except sqlite3.Error as error:
        past_saving = is_damage(error) or getattr(error, "sqlite_errorname", "") == "SQLITE_NOTADB"
        advice = (
            ". Move it away, and put a backup in its place or start afresh" if past_saving else ""
        )
        raise UserError(f"cannot repair {shown(path)}: {cause_of(error)}{advice}") from None
    lost = f"; {unreadable} could not be read" if unreadable else ""
    return f"Saved {counted(games, 'game')}{lost}. The damaged file is kept as {shown(kept)}."


def _needs_repair(path: Path) -> bool:
    try:
        return not is_sound(path)
    except sqlite3.DatabaseError as error:
        if is_damage(error):
            return True
        raise


def is_sound(path: Path) -> bool:
    with closing(open_to_read(path)) as sql:
        version_of(sql)
        with suppress(sqlite3.DatabaseError):
            return bool(sql.execute("PRAGMA integrity_check(1)").fetchone() == ("ok",))
    return False


def has_every_row(path: Path) -> bool:
    """Whether any damage is to the indexes alone, so that a repair loses nothing."""
    with closing(open_to_read(path)) as sql, suppress(sqlite3.DatabaseError):
        for table in _tables(sql):
            for _ in sql.execute(f"SELECT * FROM {table} NOT INDEXED"):
                pass
        return True
    return False


def repair(path: Path) -> Repair:
    """Nobody may have the file open. It is replaced in one step, at the end."""
    draft, copy = Path(f"{path}{DRAFT}"), Path(f"{path}{DRAFT}-copy")
    names = (path.with_name(f"{path.stem}-damaged-{number}{path.suffix}") for number in count(1))
    kept = next(name for name in names if not name.exists())
    clear_drafts(path)
    try:
        games, unreadable = _rebuild(path, draft)
        with closing(open_to_salvage(path, "rw")) as old:
            version_of(old)  # closing then moves its log into it, if there is room
        shutil.copy2(path, copy)
        replace(copy, kept)
        with suppress(FileNotFoundError):  # a log that is left would spoil the new file
            replace(Path(f"{path}-wal"), Path(f"{kept}-wal"))
        replace(draft, path)
    finally:
        clear_drafts(path)
    return Repair(games, unreadable, kept)


def clear_drafts(path: Path) -> None:
    """Of a repair that failed or was killed."""
    for draft in path.parent.glob(f"{path.name}{DRAFT}*"):
        with suppress(OSError):
            draft.unlink()


def _rebuild(path: Path, draft: Path) -> tuple[int, int]:
    with closing(open_to_salvage(path, "ro")) as old, closing(open_to_write(draft)) as new:
        # A log would double the room that it takes, and could be left unmerged without a word.
        new.execute("PRAGMA journal_mode = MEMORY")
        migrate(new, to=version_of(old))
        with transaction(new):
            codes = _copy_rows(old, new)
            for table in set(_OF_NO_GAME).intersection(_tables(new)):
                for _, *row in _readable(old, table, {}):
                    _insert(new, table, row)
        migrate(new)
        with transaction(new):
            games = sum(summarise(new, code) for code in codes)
    return games, len(codes) - games


def _copy_rows(old: sqlite3.Connection, new: sqlite3.Connection) -> list[str]:
    """A game's rows each begin with its code, which an index holds too.

    So where a row and its index disagree, the others decide. Returns the codes.
    """
    tables = [table for table in _tables(new) if table not in ("uptime", *_OF_NO_GAME)]
    indexed = {table: _indexed_codes(old, table) for table in tables}
    votes = Counter(code for codes in indexed.values() for code in codes.values())
    for table, codes in indexed.items():
        votes.update(row[1] for row in _readable(old, table, codes))
    found: dict[str, None] = {}
    for table, codes in indexed.items():
        for rowid, code, *rest in _readable(old, table, codes):
            code = str(max(code, codes.get(rowid, code), key=votes.__getitem__) or "")
            if not code or "\0" in code:  # what is left of a row on half a page
                continue
            found[code] = None
            _insert(new, table, [code, *rest])
    return list(found)


def _insert(sql: sqlite3.Connection, table: str, row: list[object]) -> None:
    sql.execute(f"INSERT OR IGNORE INTO {table} VALUES ({', '.join('?' * len(row))})", row)


def _tables(sql: sqlite3.Connection) -> list[str]:
    return [name for (name,) in sql.execute("SELECT name FROM sqlite_master WHERE type = 'table'")]


def _indexed_codes(sql: sqlite3.Connection, table: str) -> dict[int, str]:
    codes: dict[int, str] = {}
    with suppress(sqlite3.DatabaseError):
        index = f"sqlite_autoindex_{table}_1"
        codes.update(sql.execute(f"SELECT rowid, code FROM {table} INDEXED BY {index}"))
    return codes


def _readable(sql: sqlite3.Connection, table: str, known: dict[int, str]) -> Iterator[Any]:
    """In one pass while that works, and then row by row, stepping over the pages that fail."""
    last = 0
    with suppress(sqlite3.DatabaseError):
        for row in sql.execute(f"SELECT rowid, * FROM {table} NOT INDEXED"):
            last = row[0]
            yield row
        return
    try:
        (end,) = sql.execute(f"SELECT max(rowid) FROM {table} NOT INDEXED").fetchone()
    except sqlite3.DatabaseError:
        end = max([last, *known]) + MOST_ROWS_A_PAGE
    for rowid in range(last + 1, end + 1):
        with suppress(sqlite3.DatabaseError):
            yield from sql.execute(f"SELECT rowid, * FROM {table} WHERE rowid = ?", (rowid,))
