"""Matches in the browser's storage, which every tab of the site shares.

Each write names the revision that it follows, and is refused if another tab has got there first.
Every game here is on the list of the browser's owner, whoever sits at it, and on no guest's.
"""

import secrets
from collections.abc import Sequence
from contextlib import suppress
from typing import Final, Protocol

from msgspec import DecodeError, Raw, Struct, json

from timebandits.match.match import Match, Options
from timebandits.match.refusal import Reason, Refusal
from timebandits.pictures.album import Album
from timebandits.server.room import DELETED
from timebandits.server.storage.saved import (
    LAST_TIME,
    deal_of,
    is_whole,
    mark_of,
    restore,
    to_save,
)
from timebandits.server.store import ChapterWon, Saved, Summary, is_day, latest_choices
from timebandits.server.your_record import first_tries

DEVICE: Final = "browser"  # its owner's. A guest's is never this
JOURNEY_ROW: Final = "journey"  # the code of the one row that is no game


class IndexedDb(Protocol):
    """static/js/workers/database.js. All goes to and fro as JSON."""

    async def read(self, codes: str) -> str:
        """The rows of these games."""

    async def summaries(self) -> str:
        """Every row, without its setup and moves."""

    async def write(self, rows: str) -> bool:
        """All or none. False if another tab has overtaken one of them."""

    async def remove(self, codes: str) -> None:
        """With the albums that no other game names."""

    async def album(self, key: str) -> str: ...

    async def keep_album(self, key: str, text: str) -> None: ...


class Row(Struct):
    code: str
    summary: Raw = Raw(b"null")
    setup: str = ""
    moves: str = ""
    revision: str = ""
    follows: str = ""
    deal: str | None = None  # alike for two ways of one game. None in an earlier release's row
    first_try: bool = False  # only to be written if its player has no try at its day

    @classmethod
    def of(cls, saved: Saved, last: "Row | None") -> "Row":
        (summary, setup, moves, _), last = saved, last or Row(saved.summary.code)
        if setup is None:
            setup, summary.seats = last.setup, last.summarised().seats
        revisions = secrets.token_hex(8), last.revision
        return cls(
            summary.code, Raw(json.encode(summary)), setup, moves, *revisions, deal_of(setup)
        )

    def steps(self) -> list[ChapterWon]:
        """The journey's row holds these in place of moves."""
        with suppress(DecodeError):
            return json.decode(self.moves, type=list[ChapterWon])
        return []

    def with_steps(self, steps: Sequence[ChapterWon]) -> "Row":
        """The journey's row that follows this one."""
        text = json.encode(latest_choices([*self.steps(), *steps])).decode()
        return Row(JOURNEY_ROW, moves=text, revision=secrets.token_hex(8), follows=self.revision)

    def summarised(self) -> Summary:
        with suppress(DecodeError):
            game = json.decode(self.summary, type=Summary)
            if 0 <= game.active <= LAST_TIME and (game.day is None or is_day(game.day)):
                return game
        return Summary(self.code, "damaged", 0)

    def restored(self) -> Match | None:
        try:
            return restore(self.setup, self.moves, Options(), 0)
        except Refusal:
            return None


ROWS: Final = json.Decoder(list[Row])


class BrowserStore:
    def __init__(self, database: IndexedDb) -> None:
        self.codes: set[str] = set()
        self._database = database
        self._known: dict[str, Row] = {}  # as this tab's rooms last read or wrote them
        self._worked_out: dict[tuple[str, str], Row] = {}  # by code and revision
        self._albums: dict[str, str] = {}  # this tab's own, in case they could not be stored

    async def save(self, *matches: Saved) -> None:
        rows = [Row.of(match, self._known.get(match.summary.code)) for match in matches]
        for row, match in zip(rows, matches, strict=True):
            row.first_try = not row.follows and match.summary.day is not None
        won = [step for match in matches for who, step in match.chapters_won if who == DEVICE]
        journey = [(await self._journey()).with_steps(won)] if won else []
        if not await self.write(rows + journey):
            raise Refusal("This game has gone on in another tab.", Reason.STALE)
        self._known |= {row.code: row for row in rows}
        for album in {match.album for match in matches if match.album}:
            await self.keep_album(album)

    async def keep_album(self, album: Album) -> None:
        """After a game that names it has been written."""
        self._albums[album.key] = album.text
        await self._database.keep_album(*album)

    async def album(self, key: str) -> str:
        return self._albums.get(key) or await self._database.album(key)

    async def load(self, code: str) -> tuple[str, str]:
        for row in await self.rows([code]):
            self._known[code] = row
            return row.setup, row.moves
        raise Refusal(DELETED, Reason.NO_TABLE)

    async def games_of(self, device: str, skip: int, most: int) -> list[Summary]:
        games = [row.summarised() for row in await self._summary_rows(device)]
        games.sort(key=lambda game: (not _waits_for_owner(game), -game.active))
        listed = {game.code: game for game in games[skip : skip + most]}
        for row in await self.rows(list(listed)):
            game = listed[row.code]
            game.mark = mark_of(row.setup)  # an earlier release's summary has none
            if not is_whole(game, row.setup, row.moves):
                game.status = "damaged"
        return list(listed.values())

    async def counted_games_of(self, device: str) -> list[Summary]:
        """Of a game that has gone two ways, one."""
        rows = await self._summary_rows(device)
        deals = {row.code: row.deal for row in rows}
        games = (row.summarised() for row in rows)
        counted = (game for game in games if game.level is not None and _seats_owner(game))
        return first_tries(counted, lambda game: None if game.day else deals[game.code])

    async def last_of(self, evening: str) -> str | None:
        every = (row.summarised() for row in await self.learn_codes())
        games = [game for game in every if game.evening == evening]
        return max(games, key=lambda game: game.active).code if games else None

    async def has_finished_a_game(self, device: str) -> bool:
        games = (row.summarised() for row in await self._summary_rows(device))
        return any(it.status == "over" and _seats_owner(it) and not it.chapter for it in games)

    async def journey_of(self, device: str) -> list[ChapterWon]:
        return (await self._journey()).steps() if device == DEVICE else []

    async def add_to_journey(self, device: str, *steps: ChapterWon) -> None:
        while not await self.write([(await self._journey()).with_steps(steps)]):
            pass  # another tab has added to it in the meantime

    async def set_listed(self, code: str, device: str, listed: bool) -> bool:
        return device == DEVICE and not listed

    async def delete(self, codes: Sequence[str]) -> None:
        self.codes.difference_update(codes)
        for code in codes:
            self._known.pop(code, None)
        await self._database.remove(json.encode(codes).decode())

    async def learn_codes(self) -> list[Row]:
        """Of the games that other tabs have begun. The rows have no setup and no moves."""
        rows = [
            row for row in ROWS.decode(await self._database.summaries()) if row.code != JOURNEY_ROW
        ]
        self.codes.update(row.code for row in rows)
        return rows

    async def rows(self, codes: Sequence[str]) -> list[Row]:
        return ROWS.decode(await self._database.read(json.encode(codes).decode()))

    async def write(self, rows: Sequence[Row]) -> bool:
        if written := await self._database.write(json.encode(rows).decode()):
            self.codes.update(row.code for row in rows if row.code != JOURNEY_ROW)
        return written

    async def _journey(self) -> Row:
        return next(iter(await self.rows([JOURNEY_ROW])), Row(JOURNEY_ROW))

    async def _summary_rows(self, device: str) -> list[Row]:
        """An earlier release's summary does not say whether a bot played the heist."""
        rows = await self.learn_codes() if device == DEVICE else []
        wanting = [
            row.code
            for row in rows
            if row.deal is None
            and (row.code, row.revision) not in self._worked_out
            and _may_be_a_bots(row.summarised())
        ]
        for row in await self.rows(wanting) if wanting else ():
            match = row.restored()
            anew = Row.of(to_save(row.code, match), row) if match else row
            self._worked_out[row.code, row.revision] = Row(row.code, anew.summary)
        return [self._worked_out.get((row.code, row.revision), row) for row in rows]


def _may_be_a_bots(game: Summary) -> bool:
    return game.day is not None and game.status == "over" and game.won is None


def _seats_owner(game: Summary) -> bool:
    return any(seat.device == DEVICE for seat in game.seats)


def _waits_for_owner(game: Summary) -> bool:
    return game.waiting is not None and game.seats[game.waiting].device == DEVICE
