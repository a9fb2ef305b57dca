"""Matches in the browser's storage, which every tab of the site shares.

Each write names the revision that it follows, and is refused if another tab has got there first.
"""

import secrets
from collections.abc import Sequence
from typing import Final, Protocol

from msgspec import DecodeError, Raw, Struct, json

from timebandits.match.refusal import Reason, Refusal
from timebandits.server.room import DELETED
from timebandits.server.storage.saved import is_sealed
from timebandits.server.store import Saved, Summary

DEVICE: Final = "browser"  # there is no other


class Database(Protocol):
    """static/js/workers/database.js. All goes to and fro as JSON."""

    async def read(self, codes: str) -> str:
        """The rows of these games."""

    async def summaries(self) -> str:
        """Every row, without its setup and moves."""

    async def write(self, rows: str) -> bool:
        """All or none. False if one of them follows a revision that is no longer the last."""

    async def remove(self, codes: str) -> None: ...


class Row(Struct):
    code: str
    summary: Raw = Raw(b"null")
    setup: str = ""
    moves: str = ""
    revision: str = ""
    follows: str = ""

    def summarised(self) -> Summary:
        try:
            return json.decode(self.summary, type=Summary)
        except DecodeError:
            return Summary(self.code, "damaged", 0)


_ROWS: Final = json.Decoder(list[Row])


class BrowserStore:
    def __init__(self, database: Database) -> None:
        self.codes: set[str] = set()
        self._database = database
        self._known: dict[str, Row] = {}  # as this tab last read or wrote them

    async def save(self, *matches: Saved) -> None:
        rows = [self._next_row(match) for match in matches]
        if not await self._database.write(json.encode(rows).decode()):
            raise Refusal("This game has gone on in another tab.", Reason.STALE)
        self._known |= {row.code: row for row in rows}
        self.codes.update(row.code for row in rows)

    async def load(self, code: str) -> tuple[str, str]:
        for row in await self.rows([code]):
            self._known[code] = row
            return row.setup, row.moves
        raise Refusal(DELETED, Reason.NO_TABLE)

    async def games_of(self, device: str, skip: int, most: int) -> list[Summary]:
        games = await self.summaries()
        games.sort(key=lambda game: (not _waits_for(game, device), -game.active))
        listed = {game.code: game for game in games[skip : skip + most]}
        for row in await self.rows(list(listed)):
            game = listed[row.code]
            if not is_sealed(row.setup) or not (is_sealed(row.moves) or game.status == "lobby"):
                game.status = "damaged"
        return list(listed.values())

    async def counted_games_of(self, device: str) -> list[Summary]:
        counted = (game for game in await self.summaries() if game.level is not None)
        return sorted(counted, key=lambda game: game.active)

    async def has_finished_a_game(self, device: str) -> bool:
        return any(game.status == "over" for game in await self.summaries())

    async def set_listed(self, code: str, device: str, listed: bool) -> bool:
        return not listed  # this device's list is the only one

    async def delete(self, codes: Sequence[str]) -> None:
        await self._database.remove(json.encode(codes).decode())

    async def summaries(self) -> list[Summary]:
        """Also learns of the games that other tabs have begun."""
        rows = _ROWS.decode(await self._database.summaries())
        self.codes.update(row.code for row in rows)
        return [row.summarised() for row in rows]

    async def rows(self, codes: Sequence[str]) -> list[Row]:
        return _ROWS.decode(await self._database.read(json.encode(codes).decode()))

    def _next_row(self, match: Saved) -> Row:
        summary, setup, moves = match
        last = self._known.get(summary.code) or Row(summary.code)
        if setup is None:
            setup, summary.seats = last.setup, last.summarised().seats
        revision = secrets.token_hex(8)
        return Row(summary.code, Raw(json.encode(summary)), setup, moves, revision, last.revision)


def _waits_for(game: Summary, device: str) -> bool:
    return game.waiting is not None and game.seats[game.waiting].device == device
