"""What a person can ask of a match. docs/protocol.md describes each."""

import re
from collections.abc import Sequence
from typing import Annotated, Literal

from msgspec import UNSET, Meta, Struct, UnsetType

from timebandits.engine import Move
from timebandits.engine.rules.ruleset import PLAYER_COUNTS

Number = Annotated[int, Meta(ge=0)]
RequestId = int | Annotated[str, Meta(max_length=100)] | UnsetType
Words = Annotated[list[str], Meta(max_length=PLAYER_COUNTS[-1])]


def _snake_case(name: str) -> str:
    return re.sub("(?<=.)([A-Z])", r"_\1", name).lower()


class Command(Struct, tag=_snake_case, forbid_unknown_fields=True, kw_only=True):
    id: RequestId = UNSET  # the sender's own, which the reply echoes


class Sit(Command):
    name: str = ""
    another: bool = False


class AddBot(Command):
    level: str = "normal"


class ChangeSeat(Command, tag="change"):
    name: str
    level: str | None = None
    new_name: str | None = None


class Remove(Command):
    name: str


class ChangeTable(Command, tag="settings"):
    rules: str | None = None
    hints: bool | None = None
    shortest: Words | None = None


class Start(Command):
    pass


class Answer(Command):
    version: int
    offer: Number


class Undo(Command):
    version: int


class PassAhead(Command):
    questions: frozenset[Literal["threaten", "defend"]]


class Cover(Command):
    seat: Number


class TakeBack(Command):
    seat: Number


class StopSharing(Command):
    pass


class Claim(Command):
    code: str


# The rest come from the host, and never from a page.


class AnswerFor(Command):
    """A bot's moves, a forced or a typed answer: up to the next checkpoint at most."""

    moves: Sequence[Move]


class Arrive(Command):
    """A device has opened the table."""


class KeepCode(Command):
    seat: int
    salt: str
    code: str


class GiveSeat(Command):
    seat: int
    device: str
    witness: str  # the name of the player who agreed; empty if no other was there


InLobby = Sit | AddBot | ChangeSeat | Remove | ChangeTable | Start
OfSeats = Cover | TakeBack | StopSharing | Claim | Arrive | KeepCode | GiveSeat
MatchCommand = InLobby | OfSeats | Answer | Undo | PassAhead | AnswerFor
