"""What a device is told. docs/protocol.md describes each field."""

from collections.abc import Sequence

from msgspec import Raw, Struct

from timebandits.tables.refusal import Reason


class RuleSet(Struct):
    key: str
    name: str
    players: tuple[int, ...]


class Seat(Struct):
    name: str
    bot: str | None
    mine: bool
    here: bool
    covered: bool
    can_cover: bool


class Table(Struct, tag="table"):
    code: str
    phase: str
    seats: list[Seat]
    spectators: int
    rules: RuleSet
    shortest: tuple[str, ...]
    hints: bool
    alone: bool
    can_hint: bool
    cannot_start: str
    invitation: str | None
    wifi_switch: str | None
    rematch: str | None


class Event(Struct, omit_defaults=True, rename={"source": "from"}):
    n: int
    seat: int
    question: str = ""
    text: str = ""
    card: str = ""
    source: str = ""
    to: str = ""
    target: int | None = None
    drew: int = 0
    next_turn: int | None = None
    luck: int = 0
    turn_text: str = ""


class Player(Struct):
    hand: int
    limit: int
    crew: list[str]
    treasures: list[str]
    location: str | None
    misses: int


class Board(Struct):
    players: list[Player]
    deck: int
    turn: int | None
    waiting: int | None
    question: str | None
    danger: str | None
    ranking: list[int]
    heights: tuple[int, ...]
    decided_by: str
    winner: int | None
    treasures_held: tuple[int, ...] | None


class Offer(Struct, omit_defaults=True):
    purpose: str
    label: str
    card: str = ""
    cards: list[str] = []
    warning: str = ""


class Ask(Struct):
    prompt: str
    offers: list[Offer]
    why_not: dict[str, str]


class Tip(Struct):
    id: str
    text: str


class You(Struct):
    seat: int
    version: int
    hand: list[str]
    missing: Sequence[str]
    heist: str
    undo: bool
    pass_ahead: list[str]
    tip: Tip | None
    ask: Ask | None


class Game(Struct, tag="game"):
    since: int
    events: list[Event]
    discards_since: int
    discards: list[str]
    board: Raw  # a Board, encoded once for the whole table
    standing: str
    handover: int | None
    you: You | None


class Refused(Struct, tag="refused"):
    reason: Reason
    text: str


class Hint(Struct, tag="hint"):
    version: int
    offer: int
    label: str
    reason: str


class Slip(Struct):
    index: int
    played: str
    better: str
    cost: float
    reason: str


class Review(Struct, tag="review"):
    seat: int
    chances: list[list[float]]
    slips: list[Slip]


class Goto(Struct, tag="goto"):
    code: str


class SeatCode(Struct, tag="seat_code"):
    seat: int
    code: str
    seconds: int


class Pong(Struct, tag="pong"):
    pass
