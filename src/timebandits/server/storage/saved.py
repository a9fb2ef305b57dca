"""A match as it is stored: its setup with the deal, its moves, and a summary for lists.

A field added to either text needs a default, which is what older texts will be read with.
"""

import zlib
from functools import lru_cache
from hashlib import sha256
from typing import Annotated, Any, Final, TypeVar

from msgspec import Meta, Raw, Struct, json

from timebandits.engine import Game, Rules
from timebandits.engine.game import replayed
from timebandits.engine.names import is_safe
from timebandits.engine.rules.data import rules_from_data, rules_to_data
from timebandits.engine.rules.ruleset import PLAYER_COUNTS
from timebandits.engine.rules.values import RulesError
from timebandits.match.commands import Number
from timebandits.match.daily import left_to_a_bot
from timebandits.match.match import Match, Options
from timebandits.match.progress import Progress
from timebandits.match.refusal import Reason, Refusal
from timebandits.match.setup import HARD_SEARCH, Challenge, Note, Seat, SeatLost, Setup
from timebandits.pictures.album import album_of
from timebandits.server.store import (
    CHALLENGE,
    FROM_RECORD,
    JOURNEY,
    MIXED,
    PLAYED_ON,
    PRACTICE,
    Saved,
    SeatSummary,
    Summary,
    is_day,
)
from timebandits.text.result import standing

T = TypeVar("T")
DAMAGED: Final = (
    "This game's saved copy is damaged, so it cannot be opened. Other tables are unharmed."
)
LAST_TIME: Final = 2.0**37  # in the year 6325, which every calendar can still show
_Time = Annotated[float, Meta(ge=0, le=LAST_TIME)]


class _Setup(Struct):
    seats: tuple[Seat, ...]
    rules: Raw
    shortest: tuple[str, ...]
    hints: bool
    rematch: str | None
    height_order: tuple[int, ...]
    deck: list[str]  # empty in the lobby
    updated: _Time
    vacated: tuple[str, ...] = ()
    day: str | None = None
    practice: bool = False
    notes: tuple[Note, ...] = ()
    evening: str | None = None
    earlier_games: int = 0
    losses: tuple[SeatLost, ...] = ()
    dealt: _Time | None = None
    played_on: bool = False
    from_record: bool = False
    tied: tuple[str, ...] = ()
    chapter: str | None = None
    challenge: Challenge | None = None
    album: str | None = None


class _Moves(Struct, omit_defaults=True):
    moves: list[str]
    shown: Number
    changes: tuple[Number, ...]
    taps: tuple[Number, ...]
    updated: _Time = 0
    passing_ahead: tuple[tuple[int, str], ...] = ()
    stood_in: frozenset[Number] = frozenset()
    luck_and_play: tuple[float, float] | None = None
    best_moves: tuple[Number, Number] | None = None


def to_save(code: str, match: Match, before: Match | None = None) -> Saved:
    """With the match as it is stored already, an unchanged setup is left out."""
    summary, album = _summary(code, match), album_of(match.setup.rules.pictures)
    summary.album = album.key if album else match.setup.album
    if before and before.setup is match.setup and before.phase == match.phase:
        return Saved(summary, None, _moves_text(match))
    summary.seats = [
        SeatSummary(seat.name, seat.bot, seat.device, _result(match, number))
        for number, seat in enumerate(match.setup.seats)
    ]
    return Saved(summary, _setup_text(match, summary.album), _moves_text(match), album)


def restore(setup_text: str, moves_text: str, options: Options, now: float) -> Match:
    try:
        saved = _unsealed(setup_text, _Setup)
        rules = _rules(bytes(saved.rules))
        setup = Setup(rules=rules, **_settings(saved))
        _check_setup(setup)
        if not saved.deck:
            return Match(setup, options, saved.updated, now)
        made = _unsealed(moves_text, _Moves)
        game = replayed(rules, saved.height_order, saved.deck, made.moves)
        _check_moves(made, game, setup)
        if setup.challenge:
            _check_challenge(setup.challenge, game, setup)
    except ValueError:  # its message may name a hidden card
        raise Refusal(DAMAGED, Reason.DAMAGED) from None
    public = game if made.shown == len(made.moves) else game.rewound(made.shown)
    progress = Progress(game, public, made.changes, made.taps)
    made_too = made.passing_ahead, made.stood_in, made.luck_and_play, made.best_moves
    active = max(saved.updated, made.updated)
    return Match(setup, options, active, now, progress, *made_too)


def _check_setup(setup: Setup) -> None:
    """A checksum finds accidents, but a file can be made to hold anything."""
    names = setup.names
    if not (
        setup.people
        and len(set(names)) == len(names) <= PLAYER_COUNTS[-1]
        and all((seat.device is None) != (seat.bot is None) for seat in setup.seats)
        and len(set(setup.shortest) & set(names)) == len(setup.shortest)
        and (setup.day is None or is_day(setup.day))
    ):
        raise ValueError("no table is like this")


def _check_moves(made: _Moves, game: Game, setup: Setup) -> None:
    if not (
        len(setup.seats) == len(made.changes) == game.players
        and max((made.shown, *made.taps, *made.stood_in)) <= len(made.moves)
        and (made.best_moves is None or made.best_moves[0] <= made.best_moves[1])
    ):
        raise ValueError("they do not fit the table")


def _check_challenge(challenge: Challenge, game: Game, setup: Setup) -> None:
    if not (
        replayed(game.rules, game.height_order, game.deck, challenge.moves).is_over
        and set(challenge.stood_in) <= set(range(len(challenge.moves)))
        and 0 <= challenge.search <= HARD_SEARCH
        and is_safe(challenge.name)
        and setup.people == 1
        and setup.from_record
    ):
        raise ValueError("no challenge is like this")


def has_unknown_rules(setup_text: str) -> bool:
    """Rules are checked before they are saved, so these come from a later release."""
    try:
        _rules(bytes(_unsealed(setup_text, _Setup).rules))
    except ValueError as error:
        return isinstance(error, RulesError)
    return False


def deal_of(setup_text: str) -> str:
    """Alike for the same names and the same deck. Empty in the lobby, or if it is damaged."""
    try:
        saved = _unsealed(setup_text, _Setup)
    except ValueError:
        return ""
    names = [seat.name for seat in saved.seats]
    return sha256(json.encode([names, saved.deck])).hexdigest()[:16] if saved.deck else ""


def mark_of(setup_text: str) -> str:
    """A summary's `mark`, with no game played again. Empty if the text is damaged."""
    try:
        return _mark(_unsealed(setup_text, _Setup))
    except ValueError:
        return ""


def is_whole(game: Summary, setup_text: str, moves_text: str) -> bool:
    """No game is played again for this: a checksum is enough to tell a damaged one."""
    return is_sealed(setup_text) and (is_sealed(moves_text) or game.status == "lobby")


def is_sealed(text: str) -> bool:
    """Whether a text is as it was written."""
    checksum, _, body = text.partition(" ")
    return checksum == f"{zlib.crc32(body.encode()):08x}"


def _summary(code: str, match: Match) -> Summary:
    summary = Summary(code, match.phase, match.active, match.setup.rules.name)
    summary.evening, summary.mark = match.setup.evening, _mark(match.setup)
    if match.progress:
        view = match.progress.public.view(None)
        if view.to_move is not None and not match.setup.seats[view.to_move].played_by:
            summary.waiting = view.to_move
        summary.cards_left, summary.winner = view.deck_size, view.winner
        summary.scores = [seat.points for seat in view.seats]
        summary.result = _result(match, None)
        if match.setup.counts:
            _put_on_record(summary, match)
        elif match.setup.chapter:
            summary.chapter, summary.won = match.setup.chapter, match.person_won
    return summary


def _mark(setup: Setup | _Setup) -> str:
    if setup.challenge:
        return CHALLENGE
    if setup.from_record:
        return FROM_RECORD
    if setup.chapter:
        return JOURNEY
    return PLAYED_ON if setup.played_on else PRACTICE if setup.practice else ""


def _put_on_record(summary: Summary, match: Match) -> None:
    levels = {seat.bot for seat in match.setup.seats if seat.bot}
    summary.level = levels.pop() if len(levels) == 1 else MIXED
    summary.day, summary.dealt = match.setup.day, match.setup.dealt
    if summary.day and summary.winner is not None and match.progress:
        person = next(at for at, seat in enumerate(match.setup.seats) if not seat.bot)
        summary.by_bot = left_to_a_bot(match.progress.game, person, match.stood_in)
    summary.won = match.person_won
    summary.luck, summary.play = match.luck_and_play or (None, None)
    summary.best_moves, summary.decisions = match.best_moves or (None, None)


def _result(match: Match, reader: int | None) -> str:
    if match.progress is None or not match.progress.game.is_over:
        return ""
    return standing(match.progress.game.view(None), match.setup.voice(reader))


def _setup_text(match: Match, album: str | None) -> str:
    setup, game = match.setup.but(album=album), match.progress.game if match.progress else None
    rules = Raw(json.encode(rules_to_data(setup.rules)))
    heights, deck = (game.height_order, game.deck) if game else ((), [])
    return _sealed(
        _Setup(
            rules=rules, height_order=heights, deck=deck, updated=match.active, **_settings(setup)
        )
    )


def _settings(setup: Setup | _Setup) -> dict[str, Any]:
    """The fields that are stored just as they are."""
    return {field: getattr(setup, field) for field in Setup.__struct_fields__ if field != "rules"}


def _moves_text(match: Match) -> str:
    if (progress := match.progress) is None:
        return ""
    made = (progress.game.moves, len(progress.public.history), progress.changes, progress.taps)
    reviewed = match.luck_and_play, match.best_moves
    return _sealed(_Moves(*made, match.active, match.passing_ahead, match.stood_in, *reviewed))


@lru_cache(maxsize=128)
def _rules(text: bytes) -> Rules:
    return rules_from_data(json.decode(text))


def _sealed(value: Struct) -> str:
    body = json.encode(value)
    return f"{zlib.crc32(body):08x} {body.decode()}"


def _unsealed(text: str, shape: type[T]) -> T:
    if not is_sealed(text):
        raise ValueError("wrong checksum")
    return json.decode(text.partition(" ")[2], type=shape)
