"""The bytes of an expansion as Rules. This needs no disk, so a browser runs it too."""

import io
import posixpath
import re
from collections.abc import Callable, Iterable
from functools import cache, partial
from pathlib import PurePath
from typing import Any, Final, NamedTuple

from timebandits.engine import Rules, RulesError
from timebandits.engine.names import cleaned, plain
from timebandits.engine.rules.art import MIDDLE, Focus
from timebandits.engine.rules.data import FindPicture, edit_deck, rules_from_toml
from timebandits.engine.rules.deck import Deck, PictureFile, check_names
from timebandits.engine.rules.places import by_line
from timebandits.engine.rules.values import LONGEST_NAME
from timebandits.expansions.card_list import read_card_list
from timebandits.expansions.folders import CARD_LISTS, SPREADSHEET, Archive, Folder
from timebandits.files import shown
from timebandits.pictures import LARGEST_PICTURE, PictureError, checked

SUFFIX: Final = ".bandits"  # a ZIP, but some browsers unpack a download whose name says so
LARGEST_RULE_FILE: Final = 64 << 10
LARGEST_CARD_LIST: Final = 512 << 10  # it spells out every card
_A_FEW_CARDS: Final = 20
_ZIP: Final = (b"PK\3\4", b"PK\5\6")
_EXCEL_97: Final = b"\xd0\xcf\x11\xe0"
# How a card list begins, and no rule file does. Excel saves one with tabs as .txt.
_FIRST_HEADING: Final = re.compile(rb'(?i)(\xef\xbb\xbf)?"?name"?[,;\t](?!\s*=)')

_Wanted = tuple[str, Focus]


def _as_it_is(data: bytes, focus: Focus) -> tuple[bytes, str]:
    if focus != MIDDLE:
        raise PictureError("has not been cut to its focus; `timebandits pack` does that")
    return checked(data), ""


class Artist(NamedTuple):
    """How a file becomes a card's picture. The usual one takes only those that are finished."""

    draw: Callable[[bytes, Focus], tuple[bytes, str]] = _as_it_is  # as `picture_and_flaw`
    each: Callable[[Any, Any], Iterable[PictureFile]] = map


def read_expansion(name: str, data: bytes) -> Rules:
    """A rule file, a card list or a packed expansion that has come alone, under this name."""
    try:
        return rules_in(name, bytes(data), Folder(), Artist())
    except RulesError as error:
        raise RulesError(f"cannot use {shown(name)}: {error}") from None


def rules_in(name: str, data: bytes, folder: Folder, artist: Artist | None) -> Rules:
    title = cleaned(PurePath(name).stem, LONGEST_NAME) or Rules.name
    if data.startswith(_ZIP) or name.lower().endswith(SUFFIX):
        folder = archive = Archive(data)
        name, data = archive.main, _beside(archive, archive.main)
    find_rules = cache(folder.rules)

    def read(find: FindPicture) -> Rules:
        if name.lower().endswith((*CARD_LISTS, ".xls")) or _FIRST_HEADING.match(data):
            return _whole_deck(title, _listed(data, find))
        text = _as_text(data, "a rule file", LARGEST_RULE_FILE, "UTF-8")
        cards = partial(_listed_beside, folder, find)
        return rules_from_toml(text, title, find_rules, find, cards)

    # First without pictures: a slip is told at once, and then all can be drawn side by side.
    wanted: dict[_Wanted, None] = {}
    rules = read(lambda art, focus: wanted.setdefault((art, focus)))
    if not (wanted and artist):
        return rules
    drawn = dict(zip(wanted, artist.each(partial(_picture, folder, artist), wanted), strict=True))
    return read(lambda art, focus: drawn[art, focus])


def _whole_deck(title: str, deck: Deck) -> Rules:
    try:
        return Rules(title, **deck.as_rules())
    except RulesError as error:
        if len(deck.cards()) > _A_FEW_CARDS:
            raise
        raise RulesError(f"{error}; a card list is the whole deck, not just new cards") from None


def _listed_beside(folder: Folder, find: FindPicture, name: str) -> Deck:
    """Its pictures are beside the list, which may be in a folder below the rule file."""
    data, home = _beside(folder, name), posixpath.dirname(name.replace("\\", "/"))
    try:
        return _listed(data, lambda art, focus: find(posixpath.join(home, art), focus))
    except RulesError as error:
        raise RulesError(f"in {folder.shown(name)}, {error}") from None


def _listed(data: bytes, find: FindPicture) -> Deck:
    if data.startswith((*_ZIP, _EXCEL_97)):
        raise RulesError(SPREADSHEET)
    edits, lines = read_card_list(_as_text(data, "a card list", LARGEST_CARD_LIST, "CSV UTF-8"))
    with by_line(edits, lines):
        edit_deck(deck := Deck(), edits, find)
        check_names(deck.cards(), plain)
    return deck


def _beside(folder: Folder, name: str) -> bytes:
    try:
        return folder.read(name, LARGEST_CARD_LIST)
    except OSError as error:
        raise RulesError(f"cannot read {folder.shown(name)}: {error.strerror or error}") from None


def _picture(folder: Folder, artist: Artist, wanted: _Wanted) -> PictureFile:
    (art, focus), picture = wanted, None
    try:
        picture, fault = artist.draw(folder.read(art, LARGEST_PICTURE), focus)
    except FileNotFoundError:
        fault = "is missing; put it there, or correct the name"
    except OSError as error:
        fault = f"cannot be read ({error.strerror or error})"
    except PictureError as error:
        fault = str(error)
    fault = fault and f"the picture {folder.shown(art)} {fault}"
    return PictureFile(folder.path(art), picture, fault, focus)


def _as_text(data: bytes, what: str, largest: int, form: str) -> str:
    if len(data) > largest:
        raise RulesError(f"it is too large to be {what} (the limit is {largest >> 10} KiB)")
    try:
        return io.TextIOWrapper(io.BytesIO(data), encoding="utf-8-sig").read()
    except UnicodeDecodeError:
        raise RulesError(f"it is not UTF-8 text; save it again as {form}") from None
