"""All that a page may send: a match's commands, and those that its host answers."""

from typing import Final, TypeVar

from msgspec import UNSET, DecodeError, Struct, json

from timebandits.match import commands as of_match
from timebandits.match.commands import Command, Number, RequestId, Words
from timebandits.match.refusal import Reason, Refusal

T = TypeVar("T")


class NewTable(Struct, forbid_unknown_fields=True):
    name: str = ""
    bots: Words = []  # their levels
    rules: str | None = None  # a key from `hello`
    start: bool = False  # or else it waits in a lobby


class NewDaily(Struct, forbid_unknown_fields=True):
    name: str = ""
    again: bool = False  # after a finished try, another, which does not count


class OpenLink(Struct, forbid_unknown_fields=True):
    link: str  # what follows the "=" in its fragment
    name: str = ""


class NewChapter(Struct, forbid_unknown_fields=True):
    name: str = ""
    chapter: str | None = None  # without one, the first


class NewCompanion(Struct, forbid_unknown_fields=True):
    chapter: str
    companion: str


class SeatDecision(Struct, forbid_unknown_fields=True):
    """The host's answer to a request for a seat."""

    table: str
    number: Number
    yes: bool = True


class Look(Command):
    """Shows a seat's hand on a shared device, until it is no longer asked. Null hides it."""

    seat: Number | None = None


class Coach(Command):
    """Turns tips on or off."""

    on: bool


class AskSeatCode(Command, tag="move_seat"):
    """Asks for the code that moves a seat. Ask early, to have it if the server goes."""

    seat: Number


class AskForSeat(Command):
    """Asks the host for a seat that is not `here`, without a code."""

    seat: Number


class Agree(Command):
    """Answers a request that has `can_agree`."""

    number: Number
    yes: bool = True


class React(Command):
    """Says one of `hello`'s `reactions` to the table."""

    reaction: str
    seat: Number | None = None  # on a shared device, who says it


class AskHint(Command, tag="hint"):
    """Asks the coach for its choice."""

    version: int


class AskWarnings(Command, tag="warnings"):
    """Asks the coach which offers are clear mistakes. It answers even if hints are off."""

    version: int


class AskReview(Command, tag="review"):
    """Reviews a seat's play in a finished game."""

    seat: Number
    graph_first: bool = False
    progress: bool = False


class SumUp(Command):
    """After a game alone: puts its review on the record, and asks for `daily` or `challenge`."""


class Rematch(Command):
    """Begins the next game, or its lobby. There is one, however many ask."""

    lobby: bool = False


class PlayOn(Command):
    """Begins a game against bots after `index` moves of this finished one."""

    seat: Number
    index: Number


class Ping(Command):
    """Checks that the socket is alive."""


PageCommand = (
    of_match.Sit
    | of_match.AddBot
    | of_match.ChangeSeat
    | of_match.Remove
    | of_match.ChangeTable
    | of_match.Start
    | of_match.Answer
    | of_match.Undo
    | of_match.PassAhead
    | of_match.Cover
    | of_match.TakeBack
    | of_match.StopSharing
    | of_match.Claim
    | Look
    | Coach
    | AskSeatCode
    | AskForSeat
    | Agree
    | React
    | AskHint
    | AskWarnings
    | AskReview
    | SumUp
    | Rematch
    | PlayOn
    | Ping
)

_COMMANDS: Final[json.Decoder[PageCommand]] = json.Decoder(PageCommand)
Body = NewTable | NewDaily | NewChapter | NewCompanion | OpenLink | SeatDecision


def read_command(data: bytes | str) -> PageCommand:
    return _decoded(_COMMANDS, data)


def read_body(shape: type[T], data: bytes) -> T:
    return _decoded(json.Decoder(shape), data or b"{}")


def _decoded(decoder: "json.Decoder[T]", data: bytes | str) -> T:
    try:
        return decoder.decode(data)
    except (DecodeError, UnicodeError, RecursionError) as error:
        raise Refusal(
            f"That message was not understood: {error!s:.120}", Reason.MALFORMED
        ) from None


class _Named(Struct):
    id: RequestId = UNSET


def id_in(data: bytes | str) -> RequestId:
    """Of a command that was not understood."""
    try:
        return _decoded(json.Decoder(_Named), data).id
    except Refusal:
        return UNSET
