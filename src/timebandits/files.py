"""Reading and writing the user's files, with one clear message for each way that it can fail."""

import errno
import io
import os
import secrets
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Final

from timebandits.engine import PRESETS, Rules, RulesError
from timebandits.engine.rules.data import rules_from_toml
from timebandits.engine.rules.presets import preset
from timebandits.engine.rules.values import LONGEST_NAME
from timebandits.errors import UserError

LARGEST_RULE_FILE: Final = 64 << 10


def shown(path: str | os.PathLike[str]) -> str:
    """A path as it can safely stand in a one-line message."""
    text = os.fspath(path)
    return text if text.isprintable() else ascii(text)


@contextmanager
def explaining(action: str, path: Path) -> Iterator[None]:
    """Turn a failure of the file system into "cannot <action> <path>: <cause>"."""
    try:
        yield
    except OSError as error:
        raise UserError(f"cannot {action} {shown(path)}: {error.strerror or error}") from None


def read_start(path: Path, limit: int) -> bytes:
    """One byte more than `limit` at most, so that a huge file is refused without being read."""
    with explaining("read", path), path.open("rb") as file:
        return file.read(limit + 1)


def check_output(path: Path, *suffixes: str) -> None:
    """Refuse, before any work is done, a path that cannot be written or holds another kind of file.

    So a slip of the keyboard cannot replace a saved game or a rule file with a PDF or a report.
    """
    with explaining("write", path):
        if path.is_dir():
            raise OSError(errno.EISDIR, os.strerror(errno.EISDIR))
        if path.is_file() and path.stat().st_size and path.suffix.lower() not in suffixes:
            raise OSError(f"it exists, and only a file ending in {suffixes[0]} is replaced")
        if path.is_file() or not path.exists():
            tempfile.TemporaryFile(dir=Path(os.path.realpath(path)).parent).close()


def write_whole(path: Path, data: bytes) -> None:
    """Afterwards the file holds all of `data`, or else what it held before."""
    with explaining("write", path):
        if path.exists() and not path.is_file():  # a pipe or a device cannot be replaced
            path.write_bytes(data)
            return
        target = Path(os.path.realpath(path))
        draft = target.with_name(f".{secrets.token_hex(4)}.draft")
        try:
            with draft.open("xb") as file:
                with suppress(OSError):  # a new file, or a disk that keeps no permissions
                    shutil.copymode(target, draft)
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(target)
        finally:
            with suppress(OSError):
                draft.unlink()


def load_rules(source: str | os.PathLike[str]) -> Rules:
    """House rules from a preset's name or a TOML file."""
    path = Path(source)
    if isinstance(source, str) and source.lower() in PRESETS:
        return preset(source)
    if not os.path.lexists(path):
        # Windows hides these endings, and Notepad adds the second unasked.
        for meant in (f"{path}.toml", f"{path}.txt"):
            if os.path.lexists(meant):
                raise RulesError(f"there is no {shown(path)}; did you mean {shown(meant)}?")
        if isinstance(source, str) and source.isalpha():
            return preset(source)
    try:
        data = read_start(path, LARGEST_RULE_FILE)
    except UserError as error:
        raise RulesError(str(error)) from None
    try:
        if len(data) > LARGEST_RULE_FILE:
            raise RulesError("it is too large to be a rule file (the limit is 64 KiB)")
        name = "".join(filter(str.isprintable, path.stem))[:LONGEST_NAME].strip()
        return rules_from_toml(_as_text(data), name or Rules.name)
    except RulesError as error:
        raise RulesError(f"cannot use {shown(path)}: {error}") from None


def _as_text(data: bytes) -> str:
    try:
        return io.TextIOWrapper(io.BytesIO(data), encoding="utf-8-sig").read()
    except UnicodeDecodeError:
        raise RulesError("it is not UTF-8 text; save it again as UTF-8") from None
