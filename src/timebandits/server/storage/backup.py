"""Copying the database while a server may be writing to it."""

import os
import secrets
import sqlite3
from contextlib import closing, suppress
from pathlib import Path
from typing import Final

from timebandits.errors import PROGRAM, UserError
from timebandits.files import check_writable, explaining, replace, shown, status
from timebandits.server.storage.files import (
    FILE_NAME,
    NO_ROOM,
    database_in,
    lacks_room,
    open_alone,
    open_to_read,
)
from timebandits.server.storage.folder_lock import ADDRESS_FILE
from timebandits.server.storage.migrations import version_of

UNFINISHED: Final = ".unfinished-backup"  # in plain sight, since a killed backup leaves it


def back_up(folder: Path, target: Path) -> int:
    """Every commit made before it began is in the copy. Returns the number of games."""
    path = database_in(folder)
    with explaining("write", target):
        real = Path(os.path.realpath(target))
        _check_replaceable(real, path)
        check_writable(real.parent)
        _clear_abandoned(real.parent)
        draft = real.with_name(f"{secrets.token_hex(4)}{UNFINISHED}")
        try:
            draft.touch(mode=0o600)  # it holds every deck
            games = _copy(path, draft)
            replace(draft, real)
        except sqlite3.Error as error:
            if lacks_room(error):
                raise OSError(NO_ROOM) from None
            raise UserError(f"cannot back up {shown(path)}: {error}") from None
        finally:
            _remove(draft)
    return games


def _copy(path: Path, draft: Path) -> int:
    with closing(sqlite3.connect(draft, isolation_level=None)) as copy:
        # It stays locked until it is closed, which tells other backups that it is not abandoned.
        copy.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT")
        with closing(_opened(path)) as source:
            source.backup(copy)  # in one step, which reads one snapshot and holds up no writer
        copy.execute("PRAGMA journal_mode = DELETE")  # one file, and no log beside it
        if copy.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
            raise sqlite3.DatabaseError(f"it is damaged. Run `{PROGRAM} repair`")
        return int(copy.execute("SELECT count(*) FROM setups").fetchone()[0])


def _opened(path: Path) -> sqlite3.Connection:
    """Even on a full disk, which is when a backup to another is most wanted."""
    try:
        return _checked(open_to_read(path))
    except sqlite3.Error as error:
        if not lacks_room(error):
            raise
    return _checked(open_alone(path))


def _checked(sql: sqlite3.Connection) -> sqlite3.Connection:
    try:
        version_of(sql)
    except sqlite3.Error:
        sql.close()
        raise
    return sql


def _clear_abandoned(folder: Path) -> None:
    for draft in folder.glob(f"{'[0-9a-f]' * 8}{UNFINISHED}"):
        try:
            with closing(sqlite3.connect(draft, timeout=0)) as sql:
                sql.execute("PRAGMA schema_version")
        except sqlite3.Error as error:
            if error.sqlite_errorname == "SQLITE_BUSY":
                continue
        _remove(draft)


def _remove(draft: Path) -> None:
    for file in draft.parent.glob(f"{draft.name}*"):  # with SQLite's journal
        with suppress(OSError):
            file.unlink()


def _check_replaceable(target: Path, source: Path) -> None:
    """Only an earlier backup is, so that a slip of the keyboard destroys nothing."""
    if target.is_dir():
        raise OSError("it is a folder. Name a file in it")
    if not status(target):
        return
    # A stopped server's database looks like a backup, but for what the server left beside it.
    served = target.name.lower() == FILE_NAME and target.with_name(ADDRESS_FILE).exists()
    if served or target.samefile(source) or Path(f"{target}-wal").exists():
        raise OSError("it is a server's own database")
    if not (target.is_file() and (target.stat().st_size == 0 or _is_ours(target))):
        raise OSError("it exists, and only an earlier backup is replaced")


def _is_ours(path: Path) -> bool:
    try:
        with closing(open_to_read(path)) as sql:
            return version_of(sql) > 0
    except sqlite3.Error:
        return False
