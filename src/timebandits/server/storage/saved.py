"""A match as it is stored: its setup with the deal, its moves, and a summary for lists.

A field added to either text needs a default, which is what older texts will be read with.
"""

import zlib
from functools import lru_cache
from typing import Any, Final, TypeVar

from msgspec import Raw, Struct, json

from timebandits.engine import Rules
from timebandits.engine.game import replayed
from timebandits.engine.rules.data import rules_from_data, rules_to_data
from timebandits.match.match import Match, Options
from timebandits.match.progress import Progress
from timebandits.match.refusal import Reason, Refusal
from timebandits.match.setup import Note, Seat, Setup
from timebandits.server.store import MIXED, Saved, SeatSummary, Summary
from timebandits.text.result import standing

T = TypeVar("T")
DAMAGED: Final = (
    "This game's saved copy is damaged, so it cannot be opened. Other tables are unharmed."
)


class _Setup(Struct):
    seats: tuple[Seat, ...]
    rules: Raw
    shortest: tuple[str, ...]
    hints: bool
    rematch: str | None
    height_order: tuple[int, ...]
    deck: list[str]  # empty in the lobby
    updated: float
    vacated: tuple[str, ...] = ()
    day: str | None = None
    practice: bool = False
    notes: tuple[Note, ...] = ()
    evening: str | None = None
    tied: tuple[str, ...] = ()


class _Moves(Struct, omit_defaults=True):
    moves: list[str]
    shown: int
    changes: tuple[int, ...]
    taps: tuple[int, ...]
    updated: float = 0
    passing_ahead: tuple[tuple[int, str], ...] = ()
    stood_in: frozenset[int] = frozenset()
    luck_and_play: tuple[float, float] | None = None
    best_moves: tuple[int, int] | None = None


def to_save(code: str, match: Match, before: Match | None = None) -> Saved:
    """With the match as it is stored already, an unchanged setup is left out."""
    summary = _summary(code, match)
    if before and before.setup is match.setup and before.phase == match.phase:
        return Saved(summary, None, _moves_text(match))
    summary.seats = [
        SeatSummary(seat.name, seat.bot, seat.device, _result(match, number))
        for number, seat in enumerate(match.setup.seats)
    ]
    return Saved(summary, _setup_text(match), _moves_text(match))


def restore(setup_text: str, moves_text: str, options: Options, now: float) -> Match:
    try:
        saved = _unsealed(setup_text, _Setup)
        rules = _rules(bytes(saved.rules))
        setup = Setup(rules=rules, **_settings(saved))
        if not saved.deck:
            return Match(setup, options, saved.updated, now)
        made = _unsealed(moves_text, _Moves)
        game = replayed(rules, saved.height_order, saved.deck, made.moves)
    except ValueError:  # its message may name a hidden card
        raise Refusal(DAMAGED, Reason.DAMAGED) from None
    public = game if made.shown == len(made.moves) else game.rewound(made.shown)
    progress = Progress(game, public, made.changes, made.taps)
    made_too = made.passing_ahead, made.stood_in, made.luck_and_play, made.best_moves
    active = max(saved.updated, made.updated)
    return Match(setup, options, active, now, progress, *made_too)


def is_sealed(text: str) -> bool:
    """Whether a text is as it was written."""
    checksum, _, body = text.partition(" ")
    return checksum == f"{zlib.crc32(body.encode()):08x}"


def _summary(code: str, match: Match) -> Summary:
    summary = Summary(code, match.phase, match.active, match.setup.rules.name)
    if match.progress:
        view = match.progress.public.view(None)
        if view.to_move is not None and not match.setup.seats[view.to_move].played_by:
            summary.waiting = view.to_move
        summary.cards_left, summary.winner = view.deck_size, view.winner
        summary.scores = [seat.points for seat in view.seats]
        summary.result = _result(match, None)
        if match.setup.counts:
            _put_on_record(summary, match)
    return summary


def _put_on_record(summary: Summary, match: Match) -> None:
    levels = {seat.bot for seat in match.setup.seats if seat.bot}
    summary.level = levels.pop() if len(levels) == 1 else MIXED
    summary.day = match.setup.day
    if summary.winner is not None and not match.stood_in:
        summary.won = match.setup.seats[summary.winner].bot is None
    summary.luck, summary.play = match.luck_and_play or (None, None)


def _result(match: Match, reader: int | None) -> str:
    if match.progress is None or not match.progress.game.is_over:
        return ""
    return standing(match.progress.game.view(None), match.setup.voice(reader))


def _setup_text(match: Match) -> str:
    setup, game = match.setup, match.progress.game if match.progress else None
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
