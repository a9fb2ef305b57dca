"""What lies beside a rule file: nothing, or the rest of a ZIP. loading.py has a real folder."""

import errno
import io
import posixpath
import unicodedata
import zlib
from typing import Final
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from timebandits.engine import PRESETS, Rules, RulesError
from timebandits.engine.rules.presets import preset
from timebandits.engine.rules.values import quoted
from timebandits.files import shown

LARGEST_EXPANSION: Final = 32 << 20
MOST_UNPACKED: Final = 64 << 20
MOST_FILES: Final = 1000
CARD_LISTS: Final = (".csv", ".tsv")
SPREADSHEET: Final = "it is a spreadsheet's own file; save it as CSV UTF-8, and use that"
_DAMAGE: Final = (BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError, OverflowError)
_IN_SPREADSHEETS: Final = ("xl/workbook.xml", "content.xml", "Index/Document.iwa")
_ENCRYPTED: Final = 1  # a flag
_UTF_8: Final = 1 << 11


def loosely(name: str) -> str:
    """A rule file from Windows or a Mac may have other slashes, letter case or form of accents."""
    return unicodedata.normalize("NFD", name).casefold().replace("\\", "/")


class Folder:
    """This one is empty, as for a rule file that has come alone."""

    def read(self, name: str, limit: int) -> bytes:
        """One byte more than `limit` at most. Raises OSError."""
        raise FileNotFoundError(errno.ENOENT, "it did not come with this file")

    def shown(self, name: str) -> str:
        return shown(name)

    def path(self, name: str) -> str:
        """Empty unless it is on a disk."""
        return ""

    def rules(self, name: str) -> Rules:
        """What `extends` names."""
        if name.lower() not in PRESETS and not name.isalpha():
            raise RulesError(
                f"it extends {quoted(name)}, and only a preset can be extended from here; "
                "`timebandits pack` puts a chain of rule files into one"
            )
        return preset(name)


class Archive(Folder):
    """A ZIP of a designer's folder, whoever made it. Nothing in it is ever written to a disk."""

    def __init__(self, data: bytes) -> None:
        if len(data) > LARGEST_EXPANSION:
            raise RulesError("it is too large (the limit is 32 MiB)")
        try:
            self._zip = ZipFile(io.BytesIO(data))
        except _DAMAGE:
            raise RulesError("it is damaged or cut short") from None
        members = self._zip.infolist()
        _check(members)
        self._files = {_key(_name_of(each)): each for each in members if _is_wanted(each)}
        found = _name_of(self._files[_main(list(self._files))]).replace("\\", "/")
        self._home, self.main = posixpath.split(found)

    def read(self, name: str, limit: int) -> bytes:
        path = _key(posixpath.join(self._home, name))
        if path not in self._files:
            return super().read(name, limit)
        try:
            with self._zip.open(self._files[path]) as file:
                return file.read(limit + 1)
        except _DAMAGE:
            raise OSError("it is damaged") from None


def _key(path: str) -> str:
    return posixpath.normpath(loosely(path))


def _check(members: list[ZipInfo]) -> None:
    """zipfile unpacks no more than a file's stated size, for these two methods."""
    if any(each.filename in _IN_SPREADSHEETS for each in members):
        raise RulesError(SPREADSHEET)
    if len(members) > MOST_FILES:
        raise RulesError(f"it holds more than {MOST_FILES} files")
    if sum(each.file_size for each in members) > MOST_UNPACKED:
        raise RulesError("it is too large once it is unpacked (the limit is 64 MiB)")
    if any(each.flag_bits & _ENCRYPTED for each in members):
        raise RulesError("it has a password; make it again without one")
    if any(each.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for each in members):
        raise RulesError("it is not compressed as a plain ZIP is; make it again with Deflate")


def _name_of(member: ZipInfo) -> str:
    """A Mac writes names in UTF-8 without saying so."""
    if member.flag_bits & _UTF_8:
        return member.filename
    return member.filename.encode("cp437", "replace").decode(errors="replace")


def _is_wanted(member: ZipInfo) -> bool:
    """A Mac adds a hidden twin of every file."""
    return not posixpath.basename(member.filename).startswith(".")


def _main(names: list[str]) -> str:
    for ending in (".toml", *CARD_LISTS):
        found = [name for name in names if name.endswith(ending)]
        if len(found) > 1:
            raise RulesError(
                f"it holds both {quoted(found[0])} and {quoted(found[1])}, and can have only one; "
                "`timebandits pack` makes such a file"
            )
        if found:
            return found[0]
    raise RulesError("it holds no rule file and no card list")
