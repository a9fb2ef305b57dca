"""Games as files: an export of them all, and opening an export or a single record."""

import codecs
import time
from collections import Counter
from hashlib import sha256
from typing import Final, NamedTuple

from msgspec import DecodeError, Struct, json

from timebandits.bots import LEVELS
from timebandits.engine.record import RecordError, read_record
from timebandits.match.match import Match, Options
from timebandits.match.refusal import Refusal
from timebandits.match.setup import STAND_IN, Seat, Setup
from timebandits.server.rooms import CODE_LENGTH, CODE_LETTERS, tidy_code
from timebandits.server.storage.saved import restore, to_save
from timebandits.server.your_record import first_try
from timebandits.site.browser.store import DEVICE, BrowserStore
from timebandits.text.names import distinct_name, tidy_name
from timebandits.text.words import counted

FORMAT: Final = "time-bandits-games"
VERSION: Final = 1


class _Game(Struct):
    code: str
    setup: str
    moves: str


class _Heading(Struct):
    format: str
    version: int


class _Export(_Heading):
    games: list[_Game]


class Opened(NamedTuple):
    text: str = ""
    code: str = ""  # of the table to go to
    changed: tuple[str, ...] = ()


async def export_games(store: BrowserStore) -> str:
    rows = await store.rows([game.code for game in await store.summaries()])
    games = [_Game(row.code, row.setup, row.moves) for row in rows]
    return json.format(json.encode(_Export(FORMAT, VERSION, games)).decode(), indent=1)


async def open_file(store: BrowserStore, options: Options, name: str, data: bytes) -> Opened:
    await store.summaries()
    try:
        if FORMAT.encode() in data[:200]:
            return await _import(store, options, _games_in(data))
        match = _match_of(data, options)
        code = await _played_here(match, store, options) or _code_for(match)
        if code not in store.codes:
            await store.save(to_save(code, match))
        return Opened(code=code)
    except (RecordError, Refusal) as error:
        return Opened(f"Cannot open {name}: {error}.")


def _match_of(record_file: bytes, options: Options) -> Match:
    record = read_record(record_file)
    seats: list[Seat] = []
    for player in record.participants:
        name = distinct_name(tidy_name(player.name) or "Player", [seat.name for seat in seats])
        level = player.bot if player.bot in LEVELS else STAND_IN
        seats.append(Seat(name, bot=level) if player.bot else Seat(name, DEVICE))
    setup = Setup(tuple(seats), record.game.rules, practice=True)
    match = Match.new(setup, options, time.time(), record.game)
    return match.but(stood_in=frozenset(record.occasion.stood_in))


async def _played_here(match: Match, store: BrowserStore, options: Options) -> str | None:
    """The table that a record was downloaded from. Few summaries fit, so few games are read."""
    like = to_save("", match).summary
    codes = [
        game.code
        for game in await store.summaries()
        if (game.cards_left, game.scores) == (like.cards_left, like.scores)
    ]
    for row in await store.rows(codes):
        stored = _restored(row.setup, row.moves, options)
        if stored and _course(stored) == _course(match):
            return row.code
    return None


def _games_in(export: bytes) -> list[_Game]:
    export = export.removeprefix(codecs.BOM_UTF8)
    try:
        if json.decode(export, type=_Heading).version > VERSION:
            raise RecordError("it was exported by a newer Time Bandits")
        return json.decode(export, type=_Export).games
    except (DecodeError, UnicodeError, RecursionError):
        raise RecordError("it was cut short or edited after it was exported") from None


async def _import(store: BrowserStore, options: Options, games: list[_Game]) -> Opened:
    """No move is lost: a game that has gone two ways is kept both ways."""
    tally: Counter[str] = Counter()
    changed = []
    for game in games:
        match = _restored(game.setup, game.moves, options)
        if match is None:
            tally["damaged"] += 1
        elif code := await _place_for(match, game.code, store, options):
            practice = await _is_practice(match, game.code, code, store, options)
            setup = match.setup.but(practice=practice)
            await store.save(to_save(code, match.but(setup=setup)))
            changed.append(code)
        else:
            tally["here already"] += 1
    rest = [f"{count} {'was' if count == 1 else 'were'} {why}." for why, count in tally.items()]
    text = " ".join([f"Imported {counted(len(changed), 'game')}.", *rest])
    return Opened(text, changed=tuple(changed))


async def _place_for(match: Match, code: str, store: BrowserStore, options: Options) -> str | None:
    """None if the store has all of it already."""
    for place in (tidy_code(code)[:CODE_LENGTH] or _code_for(match), _code_for(match)):
        if place not in store.codes:
            return place
        if stored := _restored(*await store.load(place), options):
            if _leads_to(match, stored):
                return None
            if _leads_to(stored, match):
                return place
    return None


async def _is_practice(
    match: Match, code: str, place: str, store: BrowserStore, options: Options
) -> bool:
    """A deal goes on the player's record once: by the game that was here first."""
    if place in store.codes and (stored := _restored(*await store.load(place), options)):
        return stored.setup.practice
    if match.setup.practice or (code != place and code in store.codes):
        return True
    day = match.setup.day
    return day is not None and first_try(await store.summaries(), day) is not None


def _restored(setup: str, moves: str, options: Options) -> Match | None:
    try:
        return restore(setup, moves, options, time.time())
    except Refusal:
        return None


def _leads_to(earlier: Match, later: Match) -> bool:
    start, whole = _course(earlier), _course(later)
    return whole[: len(start)] == start


def _course(match: Match) -> list[object]:
    game = match.progress.game if match.progress else None
    return [match.setup.names, *([game.deck, *game.moves] if game else [])]


def _code_for(match: Match) -> str:
    """The same for the same game, so that opening a file twice adds it once."""
    digest = sha256(json.encode(_course(match))).digest()
    return "".join(CODE_LETTERS[byte % len(CODE_LETTERS)] for byte in digest[:CODE_LENGTH])
