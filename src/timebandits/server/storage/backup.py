"""Copying the database while a server may be writing to it."""

import os
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from timebandits.errors import UserError
from timebandits.files import check_writable, explaining, replace, shown, status
from timebandits.server.storage.files import FILE_NAME, open_to_read
from timebandits.server.storage.folder_lock import ADDRESS_FILE
from timebandits.server.storage.migrations import version_of


def back_up(folder: Path, target: Path) -> int:
    """Every commit made before it began is in the copy. Returns the number of games."""
    path = folder / FILE_NAME
    with explaining("read", path):
        if not status(path):
            raise UserError(f"there is no {shown(path)}: name the server's folder with --data")
    with explaining("write", target):
        real = Path(os.path.realpath(target))
        _check_replaceable(real, path)
        check_writable(real.parent)
        with tempfile.TemporaryDirectory(prefix=".backup-", dir=real.parent) as drafts:
            draft = Path(drafts, FILE_NAME)
            draft.touch(mode=0o600)  # it holds every deck
            try:
                games = _copy(path, draft)
            except sqlite3.Error as error:
                raise UserError(f"cannot back up {shown(path)}: {error}") from None
            replace(draft, real)
    return games


def _copy(path: Path, draft: Path) -> int:
    with closing(open_to_read(path)) as source, closing(sqlite3.connect(draft)) as copy:
        version_of(source)
        source.backup(copy)  # in one step, which reads one snapshot and holds up no writer
        copy.execute("PRAGMA journal_mode = DELETE")  # one file, and no log beside it
        if copy.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
            raise sqlite3.DatabaseError("it is damaged. Run `timebandits repair`")
        return int(copy.execute("SELECT count(*) FROM setups").fetchone()[0])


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
