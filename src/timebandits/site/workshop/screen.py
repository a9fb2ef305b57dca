"""What the workshop's page is given to show. Its types are generated from these."""

from typing import Literal

from msgspec import Struct


class Choice(Struct):
    value: str
    label: str


class Field(Struct):
    """A `number` steps through its choices, and a `several` has a control for each value.

    A `menu` has no value. A `photograph` is a picture that can be moved in its frame.
    """

    key: str
    label: str
    control: Literal[
        "heading", "text", "choice", "menu", "number", "several", "picture", "photograph"
    ]
    values: list[str] = []
    choices: list[Choice] = []
    longest: int = 0  # of a text
    hint: str = ""  # in a text while it is empty
    note: str = ""
    removable: bool = False  # by setting no values


class Form(Struct):
    place: str  # a card's, or RULES
    fields: list[Field]
    fault: str  # why what is in the fields is not in the draft
    face: str = ""
    words: str = ""
    prices: list[Choice] = []  # the numbers that a fair price can be looked for in, by field
    unplayed: str = ""  # why the bots do not test it
    focus: str = ""  # the key of the field to begin at


class Tile(Struct):
    place: str
    name: str
    kind: str
    copies: int
    does: str
    words: str  # all of that in a sentence
    looks: str  # it or `words` changes whenever the face does


class RoomForCards(Struct):
    used: int
    most: int
    words: str


class Trial(Struct):
    """What the bots are to play."""

    key: str  # the same for decks that differ only in their words and pictures
    decks: str  # trials.Decks, in JSON
    against: str  # the name of the deck that it is compared with


class DraftScreen(Struct):
    name: str
    summary: str
    file_name: str
    players: tuple[int, ...]
    tiles: list[Tile]  # the new and changed cards
    taken_out: list[str]
    room: RoomForCards
    unplayed: str
    notes: str  # what was wrong with the file that it came from
    form: Form | None
    can_undo: bool
    can_redo: bool
    trial: Trial
    # To store. The pictures, by digest, come only when they have changed.
    text: str
    pictures: dict[str, bytes] | None


class Paper(Struct):
    sheets: list[str]
    cards: int


class Gauge(Struct):
    """Where a card's worth and the band of Classic worths lie on a line, from 0 to 1."""

    value: float
    low: float
    high: float
    band_from: float
    band_to: float


class Judgement(Struct):
    mark: str
    text: str
    gauge: Gauge


class Figure(Struct):
    label: str
    now: str
    before: str


class Findings(Struct):
    games: str
    is_done: bool
    cards: dict[str, Judgement]  # by place
    figures: list[Figure]
    faults: list[str]  # of the whole deck, that the deck before did not have


class PriceTried(Judgement):
    value: int


class PricesTried(Struct):
    text: str
    is_done: bool
    best: int | None
    tried: list[PriceTried]
