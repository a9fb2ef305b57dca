"""A table as the two texts that are stored: its setup with the deal, and its moves."""

import time
import zlib
from functools import lru_cache
from typing import NamedTuple, TypeVar

from msgspec import Raw, Struct, json

from timebandits.engine import Rules
from timebandits.engine.game import replayed
from timebandits.engine.rules.data import rules_from_data, rules_to_data
from timebandits.tables.play import Play
from timebandits.tables.refusal import Reason, Refusal
from timebandits.tables.setup import Seat, Setup

T = TypeVar("T")


class _Setup(Struct):
    seats: tuple[Seat, ...]
    rules: Raw
    shortest: tuple[str, ...]
    hints: bool
    rematch: str | None
    height_order: tuple[int, ...]
    deck: list[str]  # empty in the lobby
    updated: int


class _Moves(Struct):
    moves: list[str]
    shown: int
    changes: tuple[int, ...]
    taps: tuple[int, ...]


class Restored(NamedTuple):
    setup: Setup
    play: Play | None
    updated: int  # not by moves, whose times would show what happens between checkpoints


def setup_text(setup: Setup, play: Play | None) -> str:
    rules = Raw(json.encode(rules_to_data(setup.rules)))
    heights, deck = (play.game.height_order, play.game.deck) if play else ((), [])
    settings = (setup.shortest, setup.hints, setup.rematch)
    return _sealed(_Setup(setup.seats, rules, *settings, heights, deck, int(time.time())))


def moves_text(play: Play) -> str:
    return _sealed(_Moves(play.game.moves, len(play.public.history), play.changes, play.taps))


def restore(stored_setup: bytes, stored_moves: bytes | None) -> Restored:
    try:
        saved = _unsealed(stored_setup, _Setup)
        rules = _rules(bytes(saved.rules))
        setup = Setup(saved.seats, rules, saved.shortest, saved.hints, saved.rematch)
        if not saved.deck:
            return Restored(setup, None, saved.updated)
        made = _unsealed(stored_moves or b"", _Moves)
        game = replayed(rules, saved.height_order, saved.deck, made.moves)
    except ValueError:  # its message may name a hidden card
        raise damaged() from None
    public = game if made.shown == len(made.moves) else game.rewound(made.shown)
    return Restored(setup, Play(game, public, made.changes, made.taps), saved.updated)


def damaged() -> Refusal:
    text = "This game's saved copy is damaged, so it cannot be opened. Other tables are unharmed."
    return Refusal(text, Reason.DAMAGED)


@lru_cache(maxsize=128)
def _rules(text: bytes) -> Rules:
    return rules_from_data(json.decode(text))


def _sealed(value: Struct) -> str:
    body = json.encode(value)
    return f"{zlib.crc32(body):08x} {body.decode()}"


def _unsealed(text: bytes, shape: type[T]) -> T:
    checksum, _, body = text.partition(b" ")
    if int(checksum, 16) != zlib.crc32(body):
        raise ValueError("wrong checksum")
    return json.decode(body, type=shape)
