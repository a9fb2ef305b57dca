"""House rules from a disk, where a file can extend another and have any picture drawn."""

import logging
import os
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Final

from timebandits.engine import PRESETS, Rules, RulesError
from timebandits.engine.rules.presets import preset
from timebandits.engine.rules.values import quoted
from timebandits.errors import UserError
from timebandits.expansions.folders import LARGEST_EXPANSION, Folder, loosely
from timebandits.expansions.reading import Artist, rules_in
from timebandits.files import read_start, shown
from timebandits.pictures import Renderer, picture_and_flaw

LONGEST_CHAIN: Final = 16
_PICTURES_AT_ONCE: Final = 4  # each may need a gigabyte
_LOG: Final = logging.getLogger(__name__)


def load_rules(source: str | os.PathLike[str]) -> Rules:
    rules = load_rules_quietly(source)
    for file in dict.fromkeys(rules.picture_files.values()):
        if not file.picture:
            _LOG.warning("A card has an emblem for now, since %s.", file.fault)
    return rules


def load_rules_quietly(source: str | os.PathLike[str]) -> Rules:
    """With no warning of a picture that cannot be used, for a caller that will refuse it."""
    threads = min(_PICTURES_AT_ONCE, os.cpu_count() or 1)
    with closing(Renderer()) as renderer, ThreadPoolExecutor(threads) as pool:
        artist = Artist(lambda data, focus: picture_and_flaw(data, renderer, focus), pool.map)
        return _RealFolder(Path(), artist, ()).rules(source)


def load_rules_without_pictures(source: str) -> Rules:
    """For a command that shows none. Drawing them is nearly all the work of loading."""
    return _RealFolder(Path(), None, ()).rules(source)


@dataclass
class _RealFolder(Folder):
    home: Path
    artist: Artist | None
    heirs: tuple[str, ...]  # the files that extend whatever is loaded from here

    def read(self, name: str, limit: int) -> bytes:
        """Only from beside the rule file, which may be a stranger's: others are shown its cards."""
        path = self._found(name)
        if not Path(os.path.realpath(path)).is_relative_to(os.path.realpath(self.home)):
            raise RulesError(f"{quoted(name)} must be in the rule file's folder, or below")
        if not os.path.isfile(path):  # noqa: PTH113 (Path.is_file raises on too long a name)
            raise FileNotFoundError("there is no such file")
        with path.open("rb") as file:
            return file.read(limit + 1)

    def shown(self, name: str) -> str:
        return shown(self._found(name))

    def path(self, name: str) -> str:
        return str(self._found(name).absolute())

    def rules(self, name: str | os.PathLike[str]) -> Rules:
        if isinstance(name, str) and name.lower() in PRESETS:
            return preset(name)
        path = self._found(str(name)) if self.heirs else self.home / name
        if not os.path.lexists(path):
            # Windows hides these endings, and Notepad adds the last unasked.
            for meant in (f"{path}.{ending}" for ending in ("toml", "bandits", "csv", "txt")):
                if os.path.lexists(meant):
                    raise RulesError(f"there is no {shown(path)}; did you mean {shown(meant)}?")
            if isinstance(name, str) and name.isalpha():
                return preset(name)
        beside = _RealFolder(path.parent, self.artist, self._chain_to(path))
        try:
            data = read_start(path, LARGEST_EXPANSION)
        except UserError as error:
            raise RulesError(str(error)) from None
        try:
            return rules_in(path.name, data, beside, self.artist)
        except RulesError as error:
            if str(error).startswith(("cannot use", "extends")) and self.heirs:
                raise  # it names the file at fault already
            raise RulesError(f"cannot use {shown(path)}: {error}") from None

    def _chain_to(self, path: Path) -> tuple[str, ...]:
        real = os.path.realpath(path)
        if real in self.heirs:
            raise RulesError(f"extends goes round in a circle, back to {shown(path)}")
        if len(self.heirs) >= LONGEST_CHAIN:
            raise RulesError(f"extends chains more than {LONGEST_CHAIN} files")
        if self.heirs and path.exists() and not path.is_file():
            raise RulesError(f"extends names {shown(path)}, which is not a file")
        return (*self.heirs, real)

    def _found(self, name: str) -> Path:
        path = self.home
        for part in Path(name.replace("\\", "/")).parts:
            alike = []
            if not os.path.lexists(path / part):
                with suppress(OSError):  # no such folder, which the caller finds too
                    alike = [each for each in path.iterdir() if loosely(each.name) == loosely(part)]
            path = min(alike, default=path / part)
        return path
