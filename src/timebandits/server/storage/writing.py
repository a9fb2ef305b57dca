"""All that changes the database."""

import sqlite3
from collections.abc import Iterable, Sequence
from contextlib import nullcontext
from typing import Any, Final

from msgspec import json, structs

from timebandits.match.match import Options
from timebandits.match.refusal import Refusal
from timebandits.server.storage.files import transaction
from timebandits.server.storage.reading import SEAT_COLUMNS, SUMMARY_COLUMNS, summaries_in, texts
from timebandits.server.storage.saved import restore, to_save
from timebandits.server.store import ChapterWon, Saved, Summary


def _upsert(table: str, key: str, columns: str, also: str = "", stamped: bool = False) -> str:
    """For many rows at once, as JSON: each step of SQLite has to win back the interpreter."""
    names = f"{key}, {columns}".split(", ")
    values = ", ".join(f"json_extract(value, '$[{at}]')" for at in range(len(names)))
    if stamped:
        columns, values = f"{columns}, idle_from", f"{values}, (SELECT hours FROM uptime)"
    changes = ", ".join(f"{column} = excluded.{column}" for column in columns.split(", "))
    return (
        f"INSERT INTO {table} ({key}, {columns}) SELECT {values} FROM json_each(?) WHERE true "
        f"ON CONFLICT ({key}) DO UPDATE SET {changes}{also}"
    )


_PUT_GAMES: Final = _upsert("games", "code", f"{SUMMARY_COLUMNS}, moves", stamped=True)
_PUT_SETUPS: Final = _upsert("setups", "code", "body")
_PUT_SEATS: Final = _upsert(
    "participants", "code, seat", SEAT_COLUMNS, ", listed = listed OR device IS NOT excluded.device"
)
_PUT_STEP: Final = """
    INSERT INTO journeys VALUES (?, ?, ?, ?) ON CONFLICT (device, chapter) DO UPDATE
    SET chosen = excluded.chosen, companion = excluded.companion
    WHERE (excluded.chosen, excluded.companion) > (chosen, companion)
"""


def commit(sql: sqlite3.Connection, matches: Sequence[Saved]) -> None:
    """All or nothing, and on the disk itself when this returns."""
    # Moves alone are one statement, which is a transaction by itself.
    with transaction(sql) if any(each.setup is not None for each in matches) else nullcontext():
        _write(sql, matches)


def _write(sql: sqlite3.Connection, matches: Sequence[Saved]) -> None:
    _put(sql, _PUT_GAMES, [_game_row(saved) for saved in matches])
    if changed := [saved for saved in matches if saved.setup is not None]:
        _put(sql, _PUT_SETUPS, [(saved.summary.code, saved.setup) for saved in changed])
        albums = {saved.album for saved in changed if saved.album}
        sql.executemany("INSERT OR IGNORE INTO albums VALUES (?, ?)", albums)
        summaries = [saved.summary for saved in changed]
        seats = [
            (summary.code, number, seat.name, seat.bot, seat.device, seat.result)
            for summary in summaries
            for number, seat in enumerate(summary.seats)
        ]
        _put(sql, _PUT_SEATS, seats)
        emptied = [(each.code, len(each.seats)) for each in summaries if each.status == "lobby"]
        sql.executemany("DELETE FROM participants WHERE code = ? AND seat >= ?", emptied)
        _add_to_journeys(sql, [won for saved in changed for won in saved.chapters_won])


def add_to_journey(sql: sqlite3.Connection, device: str, steps: Sequence[ChapterWon]) -> None:
    with transaction(sql):
        _add_to_journeys(sql, [(device, step) for step in steps])


def _add_to_journeys(sql: sqlite3.Connection, steps: Iterable[tuple[str, ChapterWon]]) -> None:
    sql.executemany(_PUT_STEP, [(device, *structs.astuple(step)) for device, step in steps])


def summarise(sql: sqlite3.Connection, code: str) -> bool:
    """Work out a game's columns from its texts. False if they are damaged; they are kept anyway."""
    setup, moves = texts(sql, code)
    try:
        summary = to_save(code, restore(setup, moves, Options(), 0)).summary
    except Refusal:
        summary = Summary(code, "damaged", active=0)
    _write(sql, [Saved(summary, setup, moves)])
    return summary.status != "damaged"


def set_listed(sql: sqlite3.Connection, code: str, device: str, listed: bool) -> bool:
    change = "UPDATE participants SET listed = ? WHERE code = ? AND device = ? AND listed != ?"
    changed = sql.execute(change, (listed, code, device, listed)).rowcount
    left = "SELECT 1 FROM participants WHERE code = ? AND device NOT NULL AND listed"
    return bool(changed) and sql.execute(left, (code,)).fetchone() is None


def delete(sql: sqlite3.Connection, codes: Sequence[str]) -> None:
    with transaction(sql):
        _delete(sql, codes)


def idle_after(
    sql: sqlite3.Connection, hours: int, lobby_hours: float, game_hours: float
) -> list[str]:
    """Time is counted in the hours that the server runs, of which so many more have passed.

    A game's first hour was partly over when it was saved, so that one does not count.
    """
    sql.execute("UPDATE uptime SET hours = hours + ?", (hours,))
    idle = "SELECT code FROM games, uptime WHERE hours - idle_from > iif(status = 'lobby', ?, ?)"
    return [code for (code,) in sql.execute(idle, (lobby_hours, game_hours))]


def expire(sql: sqlite3.Connection, codes: Sequence[str]) -> list[tuple[str, str, float]]:
    """Each game's code, status and idle hours. What goes on a player's record is kept."""
    found = f"SELECT code, status, hours - idle_from FROM games, uptime WHERE {_among(codes)}"
    with transaction(sql):
        gone = sql.execute(found, codes).fetchall()
        _keep_for_the_record(sql, codes)
        _delete(sql, codes)
    return gone


def empty_the_log(sql: sqlite3.Connection) -> None:
    """Move recent commits into the file itself, so that a copy of it alone has them."""
    sql.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchone()


def _keep_for_the_record(sql: sqlite3.Connection, codes: Sequence[str]) -> None:
    """A finished game's summary, without its names, or the code that a new table may be given."""
    finished = f"""
        SELECT code, {SUMMARY_COLUMNS} FROM games
        WHERE level NOT NULL AND status = 'over' AND {_among(codes)}"""
    keep = "INSERT INTO expired SELECT device, ? FROM participants WHERE code = ? AND device > ''"
    for game in summaries_in(sql.execute(finished, codes)):
        kept = structs.replace(game, code="", result="", evening=None)
        sql.execute(keep, (json.encode(kept).decode(), game.code))


def _delete(sql: sqlite3.Connection, codes: Sequence[str]) -> None:
    for table in ("setups", "games", "participants"):
        sql.execute(f"DELETE FROM {table} WHERE {_among(codes)}", codes)
    sql.execute("DELETE FROM albums WHERE NOT EXISTS (SELECT 1 FROM games WHERE album = key)")


def _among(codes: Sequence[str]) -> str:
    return f"code IN ({', '.join('?' * len(codes))})"


def _game_row(saved: Saved) -> tuple[object, ...]:
    summary = structs.replace(saved.summary, scores=" ".join(map(str, saved.summary.scores)))
    return (*structs.astuple(summary)[:-1], saved.moves)


def _put(sql: sqlite3.Connection, statement: str, rows: Sequence[tuple[Any, ...]]) -> None:
    sql.execute(statement, (json.encode(rows).decode(),))
