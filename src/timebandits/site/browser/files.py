"""Games as files: an export of them all, and opening an export or a single record."""

import re
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from typing import Final, NamedTuple

from msgspec import DecodeError, Raw, Struct, json

from timebandits.bots import LEVELS
from timebandits.engine.names import composed, is_safe
from timebandits.engine.record import Record, RecordError, read_record
from timebandits.engine.record_format import parsed
from timebandits.engine.rules.data import rules_from_data
from timebandits.engine.rules.values import RulesError
from timebandits.match.match import Match, Options
from timebandits.match.records import ELSEWHERE, as_match
from timebandits.match.refusal import Refusal
from timebandits.pictures.album import album_of, pictures_in
from timebandits.server.rooms import CODE_LENGTH, tidy_code
from timebandits.server.storage.saved import deal_of, has_unknown_rules, is_sealed, to_save
from timebandits.server.store import ChapterWon, is_day, latest_choices
from timebandits.site.browser.merge import Games, free_code, merged
from timebandits.site.browser.store import DEVICE, JOURNEY_ROW, BrowserStore, Row
from timebandits.text.words import counted, listed

FORMAT: Final = "time-bandits-games"
VERSION: Final = 1
ROOM_FOR_PICTURES: Final = 60 << 20  # with the games. files.js opens 64 MiB
AT_ONCE: Final = 50  # games in one write
_MOST_STEPS: Final = 100
_HERE_ALREADY: Final = "here already"
_DAMAGED: Final = "damaged"
_NEWER: Final = "saved by a newer Time Bandits"
_UPDATE: Final = "Close every tab of this site and open it again, to update it"


class _Game(Struct):
    code: str
    setup: str
    moves: str


class KeptDraft(Struct):
    """One of the workshop's, which checks the text and the pictures when it opens it."""

    name: str
    summary: str
    updated: float
    text: str
    pictures: dict[str, str]


class _Heading(Struct):
    format: str
    version: int


class _Export(_Heading):
    games: list[Raw]  # each is read by itself, so that a bad one keeps out no other
    journey: list[ChapterWon] = []
    albums: dict[str, Raw] = {}  # by key
    drafts: list[Raw] = []


class Exported(NamedTuple):
    file: str
    text: str


class Opened(NamedTuple):
    text: str = ""
    code: str = ""  # of the table to go to
    over: bool = False  # whether its game is
    changed: tuple[str, ...] = ()
    drafts: tuple[KeptDraft, ...] = ()  # for the page to keep


class _Arrival(NamedTuple):
    match: Match
    deal: str
    code: str = ""


async def export_games(store: BrowserStore, rescue: bool = False, drafts: str = "[]") -> Exported:
    """A file shows the deck, so only a rescue has games that friends are still playing."""
    rows = await store.rows([row.code for row in await store.learn_codes()])
    wanted = [row for row in rows if rescue or not _is_secret(row)]
    games = [_Game(row.code, row.setup, row.moves) for row in wanted]
    journey = await store.journey_of(DEVICE)
    export = _Export(FORMAT, VERSION, [Raw(json.encode(game)) for game in games], journey)
    room, too_many = ROOM_FOR_PICTURES - sum(map(len, export.games)), 0
    for draft in map(json.encode, json.decode(drafts, type=list[KeptDraft])):
        if len(draft) > room:
            too_many += 1
        else:
            room -= len(draft)
            export.drafts.append(Raw(draft))
    held = [counted(len(games), "game"), export.drafts and counted(len(export.drafts), "draft")]
    text = f"Exported {listed(filter(None, [*held, journey and 'your journey']))}."
    if too_many:
        text += f" There was no room for {counted(too_many, 'draft')}: use Send in the workshop."
    if not await _add_albums(export, store, wanted, room):
        text += " Left out the pictures of older games, since the file would be too large to open."
    if left_out := len(rows) - len(games):
        text += (
            f" Left out {counted(left_out, 'unfinished game')} with people on other devices,"
            " since the file would show their cards."
        )
    return Exported(json.format(json.encode(export).decode(), indent=1), text)


async def _add_albums(export: _Export, store: BrowserStore, rows: Sequence[Row], room: int) -> bool:
    """The latest games' first. False if some would not fit."""
    games = sorted((row.summarised() for row in rows), key=lambda game: -game.active)
    for key in dict.fromkeys(game.album for game in games if game.album):
        if pictures_in(key, text := await store.album(key)):
            if (room := room - len(text)) < 0:
                return False
            export.albums[key] = Raw(text)
    return True


async def open_file(
    store: BrowserStore,
    options: Options,
    name: str,
    data: bytes,
    progress: Callable[[int, int], None] = lambda done, games: None,
) -> Opened:
    try:
        if (export := _export_in(data)) is not None:
            return await _import(store, export, progress)
    except (RecordError, Refusal) as error:
        return Opened(f"Cannot open {name}: {error}.")
    return await open_record(store, options, name, data)


async def open_record(
    store: BrowserStore, options: Options, name: str, data: bytes, own: Sequence[int] = ()
) -> Opened:
    """The owner has every person's seat, unless `own` says which."""
    try:
        match = as_match(_record_in(data), DEVICE, options, time.time())
    except (RecordError, Refusal) as error:
        return Opened(f"Cannot open {name}: {error}.")
    seats = (
        seat.but(device=ELSEWHERE) if own and seat.device and at not in own else seat
        for at, seat in enumerate(match.setup.seats)
    )
    match = match.but(setup=match.setup.with_seats(seats).but(from_record=True))
    merge = _Merge(store)
    ((code, held),) = await merge.add([_Arrival(match, deal_of(to_save("", match).setup or ""))])
    return Opened(code=code, over=held.phase == "over", changed=tuple(merge.changed))


def settle(store: BrowserStore, unsaved: str, stored: str) -> str:
    """The rows to write, when another tab has moved in a game that this one could not store."""
    ours, theirs = json.decode(unsaved, type=Row), json.decode(stored, type=Row)
    if ours.code == JOURNEY_ROW:
        return json.encode([theirs.with_steps(ours.steps())]).decode()
    ours.follows = theirs.revision
    mine, other = ours.restored(), theirs.restored()
    if mine is None or other is None:
        return json.encode([ours]).decode()
    games, _ = merged({ours.code: mine}, other, ours.code, store.codes | {ours.code})
    rows = [
        ours if match is mine else Row.of(to_save(at, match), theirs if at == ours.code else None)
        for at, match in games.items()
    ]
    return json.encode(rows).decode()


def _is_secret(row: Row) -> bool:
    game = row.summarised()
    return game.status != "over" and any(seat.device not in (None, DEVICE) for seat in game.seats)


def _export_in(data: bytes) -> _Export | None:
    """None if it is not meant as an export."""
    text = data.decode("utf-8-sig", errors="replace")
    try:
        heading = json.decode(text, type=_Heading)
        if heading.format != FORMAT:
            return None
        if heading.version > VERSION:
            raise RecordError(f"it was exported by a newer Time Bandits. {_UPDATE}")
        return json.decode(text, type=_Export)
    except (DecodeError, RecursionError):
        if FORMAT.encode("utf-16-le")[:-1] in data:
            raise RecordError("it was saved as UTF-16; save it as UTF-8") from None
        # With its keys sorted, an export still begins with a key that no record has.
        if f'"{FORMAT}"' in text or re.match(r'\s*{\s*"(albums|drafts|games|journey)"', text):
            raise RecordError("it was cut short or edited after it was exported") from None
        return None


def _record_in(data: bytes) -> Record:
    try:
        rules_from_data(parsed(data).rules)
    except RulesError:  # its checksum is right, so some release could play them
        raise RecordError(f"it was {_NEWER}. {_UPDATE}") from None
    record = read_record(data)
    if (day := record.occasion.day) and not is_day(day):
        raise RecordError("its day is not a date")
    return record


async def _import(
    store: BrowserStore, export: _Export, progress: Callable[[int, int], None]
) -> Opened:
    games, merge, tally = export.games, _Merge(store), Counter[str]()
    for start in range(0, len(games), AT_ONCE):
        progress(start, len(games))
        read = [_read(game) for game in games[start : start + AT_ONCE]]
        tally.update(why for why in read if isinstance(why, str))
        for _, match in await merge.add([each for each in read if isinstance(each, _Arrival)]):
            key = match.setup.album or ""
            if album := album_of(pictures_in(key, bytes(export.albums.pop(key, Raw())))):
                await store.keep_album(album)
    tally[_HERE_ALREADY] = len(games) - tally.total() - merge.added
    said = [f"Imported {counted(merge.added, 'game')}."]
    said += [f"{n} {'was' if n == 1 else 'were'} {why}." for why, n in tally.items() if n]
    if tally[_NEWER]:
        said.append(f"{_UPDATE}.")
    if await _adds_to_journey(store, export.journey):
        said.append("Your journey is up to date.")
    drafts = tuple(filter(None, map(_draft, export.drafts)))
    if damaged := len(export.drafts) - len(drafts):
        said.append(f"Left out {counted(damaged, 'damaged draft')}.")
    return Opened(" ".join(said), changed=tuple(merge.changed), drafts=drafts)


def _draft(text: Raw) -> KeptDraft | None:
    try:
        return json.decode(text, type=KeptDraft)
    except DecodeError:
        return None


async def _adds_to_journey(store: BrowserStore, steps: Sequence[ChapterWon]) -> bool:
    """A file may hold anything, and a choice from the future could never be changed."""
    now, before = time.time(), await store.journey_of(DEVICE)
    sound = [
        ChapterWon(it.chapter, min(it.chosen, now), it.companion) for it in steps[:_MOST_STEPS]
    ]
    if changes := latest_choices([*before, *sound]) != before:
        await store.add_to_journey(DEVICE, *sound)
    return changes


def _read(text: Raw) -> _Arrival | str:
    """Or else what is wrong with it."""
    try:
        game = json.decode(text, type=_Game)
    except DecodeError:
        return _DAMAGED
    setup, moves = _as_sealed(game.setup), _as_sealed(game.moves)
    if (match := Row(game.code, setup=setup, moves=moves).restored()) is None:
        return _NEWER if has_unknown_rules(setup) else _DAMAGED
    if not all(name and is_safe(name) for name in match.setup.names):
        return _DAMAGED
    if any(seat.bot not in (None, *LEVELS) for seat in match.setup.seats):
        return _NEWER
    code = re.fullmatch(f"[A-Z]{{{CODE_LENGTH}}}", tidy_code(game.code))
    return _Arrival(match, deal_of(setup), code[0] if code else "")


def _as_sealed(text: str) -> str:
    """An editor may have decomposed its accents. The whole may be too long for `composed`."""
    return text if is_sealed(text) else '"'.join(map(composed, text.split('"')))


class _Merge:
    """One file's way into the store. It reads all that is stored once, and then only by deal."""

    def __init__(self, store: BrowserStore) -> None:
        self.added = 0  # of the file's games, those that changed anything
        self.changed: set[str] = set()
        self._store = store
        self._taken: set[str] = set()
        self._by_deal: defaultdict[str, set[str]] | None = None

    async def add(self, arrivals: Sequence[_Arrival]) -> list[tuple[str, Match]]:
        """Where each is now, and as what."""
        while (placed := await self._try(arrivals)) is None:
            self._by_deal = None  # another tab has written in the meantime
        return placed

    async def _index(self) -> defaultdict[str, set[str]]:
        if self._by_deal is None:
            rows = await self._store.learn_codes()
            self._taken = {row.code for row in rows}
            deals = {row.code: row.deal or "" for row in rows}
            for row in await self._store.rows([row.code for row in rows if row.deal is None]):
                deals[row.code] = deal_of(row.setup)
            self._by_deal = defaultdict(set)
            for code, deal in deals.items():
                self._by_deal[deal].add(code)
        return self._by_deal

    async def _try(self, arrivals: Sequence[_Arrival]) -> list[tuple[str, Match]] | None:
        by_deal = await self._index()

        def related(arrival: _Arrival) -> list[str]:
            return sorted({arrival.code, *(by_deal[arrival.deal] if arrival.deal else ())})

        wanted = sorted({code for arrival in arrivals for code in related(arrival)})
        rows = {row.code: row for row in await self._store.rows(wanted)}
        before = {code: match for code, row in rows.items() if (match := row.restored())}
        games, placed, added = dict(before), [], 0
        for arrival in arrivals:
            here = {code: games.pop(code) for code in related(arrival) if code in games}
            code = arrival.code or free_code(arrival.match, self._taken)
            after, place = merged(here, arrival.match, code, self._taken)
            games |= after
            self._taken |= after.keys()
            by_deal[arrival.deal].add(place)
            placed.append((place, after.get(place, arrival.match)))
            added += bool(_differences(here, after))

        changed = _differences(before, games)
        # An earlier release's row does not name its deal, and must once that has a second way.
        changed |= {
            code
            for code, row in rows.items()
            if row.deal is None and code in games and len(by_deal[deal_of(row.setup)] & changed) > 0
        }
        written = [Row.of(to_save(at, games[at]), rows.get(at)) for at in changed if at in games]
        if written and not await self._store.write(written):
            return None
        if gone := sorted(changed - games.keys()):
            await self._store.delete(gone)
            self._taken.difference_update(gone)
        self.added += added
        self.changed |= changed
        return placed


def _differences(before: Games, after: Games) -> set[str]:
    return {code for code in {*before, *after} if before.get(code) is not after.get(code)}
