"""The text of a record. docs/records.md describes the format."""

import hashlib
from collections.abc import Callable, Iterator, Sequence
from typing import Annotated, Any, Final

import msgspec

from timebandits.engine.names import composed, decomposed, is_safe
from timebandits.engine.rules.data import rules_to_data
from timebandits.engine.rules.ruleset import Rules
from timebandits.engine.rules.values import quoted

FORMAT: Final = "time-bandits-record"
VERSION: Final = 2
LARGEST_RECORD: Final = 1 << 20


class RecordError(ValueError):
    """Text that is not a whole, unchanged record. The message completes "cannot open FILE: "."""


class Participant(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """Who has a seat: a person, or a bot of some level."""

    name: str
    bot: str | None = None


def check_participants(participants: Sequence[Participant], players: int) -> None:
    if len(participants) != players:
        raise ValueError(f"it names {len(participants)} players for {players} seats")
    if not all(is_safe(each.name) and is_safe(each.bot or "") for each in participants):
        raise ValueError("a player's name is not printable text")


class Occasion(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """How a game came to be played, which its deal and its moves do not show."""

    heights: tuple[int, ...] = ()  # each seat's rank, if any was given. Equals drew lots
    stood_in: tuple[int, ...] = ()  # the indices of moves that a bot made for a person
    day: Annotated[str, msgspec.Meta(pattern=r"^[0-9]{4}-[0-9]{2}-[0-9]{2}\Z")] | None = None
    practice: bool = False  # not the first try at that day's heist


ORDINARY: Final = Occasion()


class _Heading(msgspec.Struct):
    format: str
    version: int


class Contents(_Heading, omit_defaults=True, forbid_unknown_fields=True):
    players: tuple[Participant, ...]
    height_order: tuple[int, ...]
    rules: dict[str, Any]
    moves: list[str]
    deck: list[str]
    occasion: Occasion = ORDINARY
    checksum: str = ""

    def __post_init__(self) -> None:
        if len(self.occasion.heights) not in (0, len(self.players)):
            raise ValueError("it does not give a height for each player")


def formatted(
    participants: tuple[Participant, ...],
    height_order: tuple[int, ...],
    rules: Rules,
    moves: list[str],
    deck: list[str],
    occasion: Occasion = ORDINARY,
) -> bytes:
    check_participants(participants, len(height_order))
    contents = Contents(
        FORMAT, VERSION, participants, height_order, rules_to_data(rules), moves, deck
    )
    if occasion != ORDINARY:
        contents = msgspec.structs.replace(contents, occasion=occasion)
    held = _respelt(msgspec.to_builtins(contents), composed)
    return msgspec.json.format(msgspec.json.encode(held | {"checksum": _checksum(held)})) + b"\n"


def parsed(data: bytes) -> Contents:
    if len(data) > LARGEST_RECORD:
        raise RecordError("it is too large to be a record (the limit is 1 MiB)")
    text = data.decode("utf-8-sig", errors="replace")
    if not text.strip():
        raise RecordError("it is empty")
    foreign = RecordError("it is not a Time Bandits record")
    try:
        heading = msgspec.json.decode(text, type=_Heading)
        if heading.format != FORMAT:
            raise foreign
        if heading.version > VERSION:
            raise RecordError(
                f"it was saved by a newer Time Bandits (record version {quoted(heading.version)}; "
                f"this one reads up to version {VERSION})"
            )
        checksum = msgspec.json.decode(text, type=Contents).checksum
        for held in _as_first_saved(msgspec.json.decode(text)):
            if checksum == _checksum(held):
                return msgspec.convert(held, Contents)
        raise _damaged("its checksum is wrong")
    except (msgspec.DecodeError, RecursionError) as error:
        if str(error).endswith("truncated") and text.lstrip().startswith("{"):
            raise RecordError("it is truncated: the end of the record is missing") from None
        if FORMAT.encode("utf-16-le")[:-1] in data:
            raise RecordError("it was saved as UTF-16; save it as UTF-8") from None
        if FORMAT not in text:
            raise foreign from None
        raise _damaged(str(error).encode("unicode_escape").decode()[:120]) from None


def _as_first_saved(held: dict[str, Any]) -> Iterator[dict[str, Any]]:
    """What the file may have held before some editor composed or decomposed its accents."""
    yield held
    held = _respelt(held, composed)
    yield held
    # Version 1 kept players' names just as a program gave them.
    yield held | {"players": _respelt(held["players"], decomposed)}


def _respelt(value: Any, spell: Callable[[str], str]) -> Any:
    if isinstance(value, dict):
        return {key: _respelt(each, spell) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [_respelt(each, spell) for each in value]
    return spell(value) if isinstance(value, str) else value


def _damaged(cause: str) -> RecordError:
    return RecordError(f"it was edited or damaged after it was saved ({cause})")


def _checksum(held: dict[str, Any]) -> str:
    """Of the values that the file holds: not of its layout, nor of defaults that it leaves out."""
    values = msgspec.json.encode(held | {"checksum": ""}, order="sorted")
    return hashlib.sha256(values).hexdigest()[:16]
