"""What a device may ask for. docs/protocol.md describes each."""

import re
from typing import Annotated, Final, Literal, TypeVar

from msgspec import DecodeError, Meta, Struct, json

from timebandits.engine.rules.ruleset import PLAYER_COUNTS
from timebandits.tables.refusal import Reason, Refusal

Number = Annotated[int, Meta(ge=0)]
Words = Annotated[list[str], Meta(max_length=PLAYER_COUNTS[-1])]
T = TypeVar("T")


def _snake_case(name: str) -> str:
    return re.sub("(?<=.)([A-Z])", r"_\1", name).lower()


class NewTable(Struct, forbid_unknown_fields=True):
    name: str = ""
    bots: Words = []
    rules: str | None = None
    start: bool = False


class _Command(Struct, tag=_snake_case, forbid_unknown_fields=True):
    pass


class Sit(_Command):
    name: str = ""
    another: bool = False


class AddBot(_Command):
    level: str = "normal"


class Change(_Command):
    name: str
    level: str | None = None
    new_name: str | None = None


class Remove(_Command):
    name: str


class Settings(_Command):
    rules: str | None = None
    hints: bool | None = None
    shortest: Words | None = None


class Start(_Command):
    pass


class Answer(_Command):
    version: int
    offer: Number


class Undo(_Command):
    version: int


class Hint(_Command):
    version: int


class PassAhead(_Command):
    questions: frozenset[Literal["threaten", "defend"]]


class Look(_Command):
    seat: Number | None = None


class Coach(_Command):
    on: bool


class Cover(_Command):
    seat: Number


class TakeBack(_Command):
    seat: Number


class MoveSeat(_Command):
    seat: Number


class Claim(_Command):
    code: str


class Rematch(_Command):
    pass


class Review(_Command):
    seat: Number


class PlayOn(_Command):
    seat: Number
    index: Number


class Ping(_Command):
    pass


InLobby = Sit | AddBot | Change | Remove | Settings | Start
InPlay = Answer | Undo | PassAhead | Look | Coach
OfSeats = Cover | TakeBack | MoveSeat | Claim
OfCoach = Hint | Review
Command = InLobby | InPlay | OfSeats | OfCoach | Rematch | PlayOn | Ping

COMMAND: Final[json.Decoder[Command]] = json.Decoder(Command)
NEW_TABLE: Final = json.Decoder(NewTable)


def read(decoder: "json.Decoder[T]", data: bytes) -> T:
    try:
        return decoder.decode(data)
    except (DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise Refusal(
            f"That message was not understood: {error!s:.120}", Reason.MALFORMED
        ) from None
