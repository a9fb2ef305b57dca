"""Finding idle games and deleting them. Idle time is counted in the hours that the server runs."""

import sqlite3
from collections.abc import Sequence

from timebandits.server.storage import rows


def idle_after(
    sql: sqlite3.Connection, hours: int, lobby_hours: float, game_hours: float
) -> list[str]:
    """A game's first hour was partly over when it was saved, so that one does not count."""
    sql.execute("UPDATE uptime SET hours = hours + ?", (hours,))
    idle = "SELECT code FROM games, uptime WHERE hours - idle_from > iif(status = 'lobby', ?, ?)"
    return [code for (code,) in sql.execute(idle, (lobby_hours, game_hours))]


def expire(sql: sqlite3.Connection, codes: Sequence[str]) -> list[tuple[str, str, float]]:
    """Each game's code, status and idle hours. What goes on a player's record is kept."""
    found = f"SELECT code, status, hours - idle_from FROM games, uptime WHERE {rows.among(codes)}"
    with sql:
        sql.execute("BEGIN")
        gone = sql.execute(found, codes).fetchall()
        rows.keep_for_the_record(sql, codes)
        rows.delete(sql, codes)
    return gone
