"""What a person can ask of a match. docs/protocol.md describes each."""

import re
from typing import Annotated, Literal

from msgspec import Meta, Struct

from timebandits.engine.rules.ruleset import PLAYER_COUNTS

Number = Annotated[int, Meta(ge=0)]
Words = Annotated[list[str], Meta(max_length=PLAYER_COUNTS[-1])]


def _snake_case(name: str) -> str:
    return re.sub("(?<=.)([A-Z])", r"_\1", name).lower()


class Command(Struct, tag=_snake_case, forbid_unknown_fields=True):
    pass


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


class Settings(Command):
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
