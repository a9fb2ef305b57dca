"""All that is asked of the database."""

import sqlite3
from collections.abc import Iterable
from contextlib import suppress
from typing import Any, Final

from msgspec import DecodeError, json

from timebandits.server.storage.files import is_damage
from timebandits.server.storage.saved import is_whole
from timebandits.server.store import ChapterWon, SeatSummary, Summary

SUMMARY_COLUMNS: Final = ", ".join(Summary.__struct_fields__[1:-1])  # but the code and the seats
SEAT_COLUMNS: Final = "name, bot, device, result"
_LIST: Final = f"""
    SELECT code, {SUMMARY_COLUMNS} FROM games JOIN (
        SELECT code, max(seat IS waiting) AS awaited FROM participants JOIN games USING (code)
        WHERE device = ? AND listed GROUP BY code
    ) USING (code)
    ORDER BY awaited DESC, active DESC, games.rowid DESC LIMIT ? OFFSET ?
"""
_TEXTS: Final = """
    SELECT CAST(ifnull((SELECT body FROM setups WHERE code = :code), '') AS TEXT),
           CAST(ifnull((SELECT moves FROM games WHERE code = :code), '') AS TEXT)
"""


def texts(sql: sqlite3.Connection, code: str) -> tuple[str, str]:
    setup, moves = sql.execute(_TEXTS, {"code": code}).fetchone()
    return setup, moves


def album(sql: sqlite3.Connection, key: str) -> str:
    found = sql.execute("SELECT CAST(body AS TEXT) FROM albums WHERE key = ?", (key,)).fetchone()
    return str(found[0]) if found else ""


def games_of(sql: sqlite3.Connection, device: str, skip: int, most: int) -> list[Summary]:
    summaries = summaries_in(sql.execute(_LIST, (device, most, skip)))
    for summary in summaries:
        seats = f"SELECT {SEAT_COLUMNS} FROM participants WHERE code = ? ORDER BY seat"
        summary.seats = [SeatSummary(*row) for row in sql.execute(seats, (summary.code,))]
        if not _is_whole(sql, summary):
            summary.status = "damaged"
    return summaries


def counted_games_of(sql: sqlite3.Connection, device: str) -> list[Summary]:
    counted = f"""
        SELECT code, {SUMMARY_COLUMNS} FROM games
        WHERE level NOT NULL AND code IN (SELECT code FROM participants WHERE device = ?)"""
    games = summaries_in(sql.execute(counted, (device,)))
    for (text,) in sql.execute("SELECT summary FROM expired WHERE device = ?", (device,)):
        with suppress(DecodeError, TypeError):  # damage to one is no reason to hide the rest
            games.append(json.decode(text, type=Summary, strict=False))
    return sorted(games, key=lambda game: game.active)


def last_of(sql: sqlite3.Connection, evening: str) -> str | None:
    last = "SELECT code FROM games WHERE evening = ? ORDER BY active DESC, rowid DESC LIMIT 1"
    return next((code for (code,) in sql.execute(last, (evening,))), None)


def journey_of(sql: sqlite3.Connection, device: str) -> list[ChapterWon]:
    steps = "SELECT chapter, chosen, companion FROM journeys WHERE device = ?"
    return [ChapterWon(*row) for row in sql.execute(steps, (device,))]


def has_finished_a_game(sql: sqlite3.Connection, device: str) -> bool:
    over = """
        SELECT 1 FROM participants JOIN games USING (code)
        WHERE device = :device AND participants.result != '' AND chapter IS NULL
        UNION ALL SELECT 1 FROM expired WHERE device = :device"""
    return sql.execute(over, {"device": device}).fetchone() is not None


def has_an_unfinished_game(sql: sqlite3.Connection) -> bool:
    unfinished = "SELECT 1 FROM games WHERE status IN ('lobby', 'playing')"
    return sql.execute(unfinished).fetchone() is not None


def codes(sql: sqlite3.Connection) -> set[str]:
    return {
        code for (code,) in sql.execute("SELECT code FROM setups UNION ALL SELECT code FROM games")
    }


def summaries_in(rows: Iterable[Any]) -> list[Summary]:
    summaries = [Summary(*row) for row in rows]
    for summary in summaries:
        summary.scores = [int(score) for score in str(summary.scores).split() if score.isdecimal()]
    return summaries


def _is_whole(sql: sqlite3.Connection, game: Summary) -> bool:
    try:
        return is_whole(game, *texts(sql, game.code))
    except sqlite3.Error as error:
        if is_damage(error):
            return False
        raise
