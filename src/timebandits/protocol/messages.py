"""What a socket is told. A name ending in Info is a part of a message.

docs/protocol.md has each message's docstring, and leaves what its fields mean to this file.
"""

from collections.abc import Sequence

from msgspec import UNSET, Struct

from timebandits.match.commands import RequestId
from timebandits.match.refusal import Reason, Refusal


class RulesInfo(Struct):
    key: str
    name: str
    players: tuple[int, ...]


class SeatInfo(Struct):
    name: str  # never the same as another's
    bot: str | None
    mine: bool
    here: bool  # its device is connected
    covered: bool  # a bot plays it for its owner
    can_cover: bool  # it has kept the table waiting, and this device may send `cover`
    was_mine: bool  # the host gave it away, and this device's code takes it back
    wins: int  # over the evening
    points: int
    face: str  # a bot's, at faces/FACE.svg among the assets; empty if it has none


class NoteInfo(Struct):
    n: int  # it goes in the log before the event with this `n`
    text: str


class SeatRequestInfo(Struct):
    number: int  # for the host and the asker to compare
    name: str
    awaits: str  # "time" (the seat's minute offline), then "host", then "agreement"
    mine: bool
    can_agree: bool


class WaysInInfo(Struct):
    """How the ways in stand, for a page that may be the host's."""

    reopen_wifi: bool
    tunnel: str  # "off", "starting", "open" or "lost"
    tunnel_trouble: str


class ChapterInfo(Struct):
    id: str
    number: int
    picture: str  # a card of its deck
    story: str
    twist: str
    companions: tuple[str, ...]  # the crew that the player began with
    tutorial: bool
    won: bool
    ending: str  # empty until the game is over


class TableMessage(Struct, tag="table"):
    """The seats and settings."""

    code: str
    evening: str  # the code of the first table in this run of rematches
    games: int  # that the evening has finished
    phase: str  # "lobby", "playing" or "over"
    seats: list[SeatInfo]
    spectators: int
    rules: RulesInfo
    shortest: tuple[str, ...]  # names, as far as heights are known. The rest draw lots
    hints: bool  # although other people are playing
    alone: bool  # one person and no spectator, so most forced answers are made for them
    shared: bool  # this device shows a hand only after `look`
    can_hint: bool
    cannot_start: str  # why `start` would be refused, if it would
    invitation: str | None  # the link to share; None while friends could not reach it
    wifi_switch: str | None  # the host port's /wifi, while that would help
    rematch: str | None  # the next game's code
    day: str | None  # the date, if it is a day's heist
    counts: bool  # on its player's record
    challenge: bool  # the deal came from a link, with a score to beat
    notes: list[NoteInfo]
    requests: Sequence[SeatRequestInfo] = ()
    host: WaysInInfo | None = None
    chapter: ChapterInfo | None = None


class RemarkInfo(Struct):
    seat: int
    text: str


class EventInfo(Struct, omit_defaults=True, rename={"source": "from"}):
    """One move. A pass that changes nothing has no event."""

    n: int  # the moves before it; -1 for the opening sentence
    seat: int
    question: str = ""
    text: str = ""
    card: str = ""  # none for a pass
    source: str = ""  # "hand", "crew" or "treasures"; none if the card's ability was used
    to: str = ""  # where the card went
    target: int | None = None  # the seat that was threatened
    rival: int | None = None  # the seat that was robbed
    drew: int = 0
    drawer: int | None = None  # the seat that `drew`, if it is not `seat`
    next_turn: int | None = None
    luck: int = 0  # the cards that `next_turn` drew
    turn_text: str = ""
    routine: bool = False  # for the log, and no news
    moment: str = ""  # "heist", "robbery", "threat", "block", "trap" or "loss"
    recap: str = ""  # that moment, briefly and in the past tense
    remark: RemarkInfo | None = None  # a bot's


class PlayerInfo(Struct):
    hand: int
    limit: int
    crew: list[str]
    treasures: list[str]
    location: str | None  # None is the Time of Legends
    misses: int  # turns
    points: int
    powers: Sequence[str] = ()  # what its Location and Treasures are doing for it, or to it
    known: Sequence[str] = ()  # taken from the discards, and still in its hand


class BoardInfo(Struct):
    players: list[PlayerInfo]
    deck: int
    turn: int | None
    waiting: int | None  # the seat that must answer `question`
    question: str | None
    danger: str | None  # the card that `turn` is facing
    ranking: list[int]  # seats, the best first
    heights: tuple[int, ...]  # seats, the shortest first
    decided_by: str  # what parts first from second: "treasures", or a tie-break
    winner: int | None
    treasures_held: tuple[int, ...] | None  # in each hand, at the end, if they break ties
    last_round: bool  # any turn may now be its player's last
    contested: bool  # or `ranking` means nothing yet


class OfferInfo(Struct, omit_defaults=True, rename={"source": "from"}):
    purpose: str  # a Purpose, from match/offers.py. A pass is always last
    label: str
    card: str = ""
    source: str = ""  # where `card` is: a name may be in the hand and on the table
    cards: list[str] = []  # those that a heist plays, or a robbery's prize
    detail: str = ""  # what the card that it plays, takes or gives up does, or is worth
    rather: int | None = None  # if it gives something up, the offer that does not
    twin: bool = False  # an earlier offer is the same, but for a card's name
    doubt: bool = False  # something is plainly wrong with it
    warning: str = ""  # the page's place for what `warnings` says


class AskInfo(Struct):
    prompt: str
    note: str  # why there is no choice, if there is none
    offers: list[OfferInfo]
    why_not: dict[str, str]  # by name, for each card that has no offer


class TipInfo(Struct):
    id: str  # one for each lesson
    text: str


class YouInfo(Struct):
    seat: int
    version: int  # counts only this seat's own doings
    hand: list[str]
    drawn: list[str]  # the cards of the hand that this seat has just drawn
    missing: Sequence[str]  # the kinds that a heist still lacks
    heist: str  # that, as a sentence
    undo: bool  # whether `undo` would work
    pass_ahead: list[str]
    tip: TipInfo | None
    ask: AskInfo | None  # None unless this seat must answer now


class DeciderInfo(Struct):
    """The move that decided a game."""

    moves: int  # up to and including it
    turn: int
    card: str
    text: str


class GameMessage(Struct, tag="game"):
    """The game as this device may see it."""

    since: int  # drop the events whose `n` is this or more, and add `events`
    events: list[EventInfo]
    discards_since: int  # keep this many of the pile, and add `discards`
    discards: list[str]
    board: BoardInfo
    standing: str  # who leads or won, and why
    handover: int | None  # on a shared device, the seat whose owner should send `look`
    you: YouInfo | None  # None for a spectator, and on a shared device until `look`
    shown: int  # how many moves the whole table has been shown
    decider: DeciderInfo | None


class ReplyMessage(Struct, kw_only=True):
    """The last word on a command. No other message has its `id`."""

    id: RequestId = UNSET


class DoneMessage(ReplyMessage, tag="done"):
    """The reply to a command that has no other."""


class RefusedMessage(ReplyMessage, tag="refused"):
    """Something was not done. With no `id`, it is about the table itself."""

    reason: Reason
    text: str

    @classmethod
    def of(cls, refusal: Refusal, to: RequestId = UNSET) -> "RefusedMessage":
        return cls(refusal.reason, refusal.text, id=to)


class NoticeMessage(Struct, tag="notice", omit_defaults=True):
    """What another device did to this one's seat."""

    text: str
    repeated: bool = False  # on connecting, in case it was missed


class HintMessage(ReplyMessage, tag="hint"):
    """The index of the offer to take. Ignore it if `version` has moved on."""

    version: int
    offer: int
    label: str
    reason: str


class WarningsMessage(ReplyMessage, tag="warnings"):
    """One for each offer. Confirm an offer whose warning is not empty."""

    seat: int
    version: int
    warnings: list[str]  # for each offer; empty where all is well


class ChancesMessage(Struct, tag="chances"):
    """Each seat's chance after each move, ahead of a `review` with `graph_first`."""

    chances: list[list[float]]


class ProgressMessage(Struct, tag="progress"):
    """How far a `review` with `progress` has come."""

    seat: int  # whose review it is
    done: float


class DecisionInfo(Struct):
    index: int
    turn: int
    question: str
    hand: list[str]
    played: str
    reason: str


class SlipInfo(DecisionInfo):
    better: str
    cost: float


class BestDecisionInfo(DecisionInfo):
    next_best: str
    gain: float


class ReviewMessage(ReplyMessage, tag="review"):
    """A seat's review, with the fields of the library's."""

    seat: int
    chances: list[list[float]]
    slips: list[SlipInfo]
    best: BestDecisionInfo | None
    decisions: int
    best_moves: int
    start: float
    play: float
    luck: float
    summary: str


class DailyMessage(ReplyMessage, tag="daily"):
    """A day's result to share. It comes at once, and again with how `hard` did."""

    result: str
    hard: str  # empty until it is known


class ScoreInfo(Struct):
    name: str
    score: str
    place: str


class ChallengeMessage(ReplyMessage, tag="challenge"):
    """How a challenge came out."""

    verdict: str
    scores: list[ScoreInfo]  # the player's, and then the challenger's
    replay: str  # the fragment of a link to the challenger's game


class GotoMessage(ReplyMessage, tag="goto"):
    """The table to open, after `rematch`, `play_on` or a late `claim`."""

    code: str


class SeatCodeMessage(ReplyMessage, tag="seat_code"):
    """The reply to `move_seat`. It lasts all evening, or until it is used."""

    seat: int
    code: str


class ReactionMessage(Struct, tag="reaction"):
    """Anyone's `react`."""

    seat: int
    text: str


class PongMessage(ReplyMessage, tag="pong"):
    """The reply to `ping`."""


Message = (
    TableMessage
    | GameMessage
    | DoneMessage
    | RefusedMessage
    | NoticeMessage
    | HintMessage
    | WarningsMessage
    | ChancesMessage
    | ProgressMessage
    | ReviewMessage
    | DailyMessage
    | ChallengeMessage
    | GotoMessage
    | SeatCodeMessage
    | ReactionMessage
    | PongMessage
)
