"""Records on disk: finding one, opening it, and keeping it up to date during a game."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from fnmatch import fnmatch
from itertools import count
from pathlib import Path
from typing import NamedTuple

from timebandits.engine.record import (
    LARGEST_RECORD,
    Record,
    RecordError,
    read_record,
    write_record,
)
from timebandits.errors import UserError
from timebandits.files import data_folder, explaining, read_start, shown, write_whole


class SavedGame(NamedTuple):
    time: float
    path: Path


def games_folder() -> Path:
    return data_folder() / "games"


def open_record(path: Path) -> Record:
    return _parsed(path, read_start(path, LARGEST_RECORD))


def _parsed(path: Path, data: bytes) -> Record:
    try:
        return read_record(data)
    except RecordError as error:
        raise UserError(f"cannot open {shown(path)}: {error}") from None


def saved_games() -> list[SavedGame]:
    """The latest first."""
    folder, games = games_folder(), []
    with explaining("read", folder), suppress(FileNotFoundError), os.scandir(folder) as entries:
        for entry in entries:
            with suppress(FileNotFoundError):  # it has been moved since it was listed
                if fnmatch(entry.name, "[!.]*.json") and entry.is_file():
                    games.append(SavedGame(entry.stat().st_mtime, Path(entry)))
    return sorted(games, reverse=True)


def latest(*, finished: bool) -> Path:
    """The game saved last. A damaged file may be the very one that is wanted, so it is an error."""
    for _, path in saved_games():
        try:
            if open_record(path).game.is_over == finished:
                return path
        except UserError as error:
            raise UserError(f"{error}; move it away, or name another game's file") from None
    raise UserError(
        f"there is no {'finished' if finished else 'unfinished'} game in {shown(games_folder())}"
    )


class SaveFile:
    """A file that this process has locked. It never replaces what it did not read or write."""

    def __init__(self, path: Path, record: Record, contents: bytes | None) -> None:
        self.path = path
        self.record = record
        self._contents = contents

    def write(self, record: Record) -> None:
        on_disk = read_start(self.path, LARGEST_RECORD) if os.path.lexists(self.path) else None
        if on_disk not in (None, self._contents):
            raise UserError(f"{shown(self.path)} was changed by another program, and is left as is")
        data = write_record(record)
        write_whole(self.path, data)
        self.record, self._contents = record, data


@contextmanager
def new_save(record: Record, path: Path | None) -> Iterator[SaveFile]:
    """Save a game in a file that does not exist yet: by default, one named for the time."""
    path = path or _unused_path()
    if os.path.lexists(path):
        raise UserError(f"{shown(path)} already exists: resume it, or save to another file")
    with _locked(path):
        save = SaveFile(path, record, None)
        save.write(record)
        yield save


@contextmanager
def resumed_save(path: Path) -> Iterator[SaveFile]:
    data = read_start(path, LARGEST_RECORD)
    record = _parsed(path, data)
    if not path.is_file():
        raise UserError(f"{shown(path)} is not a file that can be saved to: add --save FILE")
    with _locked(path):
        yield SaveFile(path, record, data)


def _unused_path() -> Path:
    # The process id keeps apart two games that begin in the same second.
    stem = f"{datetime.now():%Y-%m-%d-%H%M%S}-{os.getpid()}"
    paths = (games_folder() / f"{stem}{'+' * again}.json" for again in count())
    return next(path for path in paths if not os.path.lexists(path))


@contextmanager
def _locked(path: Path) -> Iterator[None]:
    from filelock import FileLock, Timeout  # slow to import, and only playing needs it

    real = Path(os.path.realpath(path))
    lock_path = real.with_name(f".{real.name}.lock")
    lock = FileLock(lock_path, blocking=False)
    try:
        with explaining("write", path):
            real.parent.mkdir(parents=True, exist_ok=True)
            with suppress(Timeout):
                lock.acquire()
    except UserError as error:
        raise UserError(
            f"{error}; use --save FILE or TIMEBANDITS_DATA to save somewhere else"
        ) from None
    if not lock.is_locked:
        raise UserError(f"{shown(path)} is being played in another terminal")
    try:
        yield
    finally:
        with suppress(OSError):
            lock_path.unlink()
        lock.release()
