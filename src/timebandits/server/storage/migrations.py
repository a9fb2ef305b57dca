"""The shape of the database. Its `user_version` counts the steps that it has had."""

import sqlite3
from collections.abc import Callable
from typing import Final

from timebandits.server.storage.files import transaction
from timebandits.server.storage.writing import summarise

APPLICATION_ID: Final = int.from_bytes(b"TBnd")


def _version_1(sql: sqlite3.Connection) -> None:
    sql.execute("CREATE TABLE setups (code TEXT PRIMARY KEY, body TEXT NOT NULL)")
    sql.execute("CREATE TABLE moves (code TEXT PRIMARY KEY, body TEXT NOT NULL)")
    sql.execute(
        "CREATE TABLE holders (code TEXT NOT NULL, device TEXT NOT NULL, UNIQUE (code, device))"
    )
    sql.execute("CREATE INDEX holders_by_device ON holders (device)")


def _version_2(sql: sqlite3.Connection) -> None:
    sql.execute("""
        CREATE TABLE games (
            code TEXT PRIMARY KEY,
            status TEXT NOT NULL,
            active REAL NOT NULL,
            kept_from REAL NOT NULL DEFAULT 0,  -- idle time is not counted from before this
            rules TEXT NOT NULL,
            waiting INTEGER,
            cards_left INTEGER,
            scores TEXT NOT NULL,
            winner INTEGER,
            result TEXT NOT NULL,
            level TEXT,
            day TEXT,
            won INTEGER,
            luck REAL,
            play REAL,
            moves TEXT NOT NULL
        )""")
    sql.execute("""
        CREATE TABLE participants (
            code TEXT NOT NULL,
            seat INTEGER NOT NULL,
            name TEXT NOT NULL,
            bot TEXT,
            device TEXT,
            result TEXT NOT NULL,
            listed INTEGER NOT NULL DEFAULT 1,  -- 0 once the device has removed it from its list
            PRIMARY KEY (code, seat)
        )""")
    sql.execute("CREATE INDEX participants_by_device ON participants (device)")
    sql.execute("""
        INSERT INTO games (code, status, active, rules, scores, result, moves)
        SELECT code, 'unread', 0, '', '', '', ifnull(moves.body, '')
        FROM setups LEFT JOIN moves USING (code) ORDER BY setups.rowid""")
    # These stand only where a game is too damaged to name its players.
    sql.execute("""
        INSERT INTO participants (code, seat, name, device, result)
        SELECT code, row_number() OVER (PARTITION BY code) - 1, '', device, '' FROM holders""")
    sql.execute("DROP TABLE moves")
    sql.execute("DROP TABLE holders")
    sql.execute(f"PRAGMA application_id = {APPLICATION_ID}")


def _version_3(sql: sqlite3.Connection) -> None:
    for column in (
        "evening TEXT",
        "mark TEXT NOT NULL DEFAULT ''",
        "dealt REAL",
        "by_bot INTEGER NOT NULL DEFAULT 0",
        "best_moves INTEGER",
        "decisions INTEGER",
        "chapter TEXT",
        "album TEXT",
    ):
        sql.execute(f"ALTER TABLE games ADD COLUMN {column}")
    sql.execute("CREATE INDEX games_by_evening ON games (evening) WHERE evening NOT NULL")
    sql.execute("CREATE TABLE albums (key TEXT PRIMARY KEY, body TEXT NOT NULL)")
    sql.execute("CREATE INDEX games_by_album ON games (album) WHERE album NOT NULL")
    # Idle time is no longer read off the clock: `idle_from` is the uptime at a game's last save.
    sql.execute("CREATE TABLE uptime AS SELECT 0 AS hours")
    sql.execute("ALTER TABLE games RENAME COLUMN kept_from TO idle_from")
    sql.execute("UPDATE games SET idle_from = 0 WHERE idle_from != 0")
    sql.execute("CREATE TABLE expired (device TEXT NOT NULL, summary TEXT NOT NULL)")
    sql.execute("CREATE INDEX expired_by_device ON expired (device)")
    sql.execute("""
        CREATE TABLE journeys (
            device TEXT NOT NULL,
            chapter TEXT NOT NULL,
            chosen REAL NOT NULL,
            companion TEXT NOT NULL,
            PRIMARY KEY (device, chapter)
        )""")
    # Only these can be practice, or a day's heist that a bot played.
    sql.execute("UPDATE games SET status = 'unread' WHERE won IS NULL AND status != 'lobby'")


# Only ever add to these. A game marked 'unread' has its columns worked out after the last.
MIGRATIONS: Final[tuple[Callable[[sqlite3.Connection], None], ...]] = (
    _version_1,
    _version_2,
    _version_3,
)


def version_of(sql: sqlite3.Connection) -> int:
    """Refuses a database that is not ours to change."""
    (version,) = sql.execute("PRAGMA user_version").fetchone()
    (application,) = sql.execute("PRAGMA application_id").fetchone()
    tables = {name for (name,) in sql.execute("SELECT DISTINCT tbl_name FROM sqlite_master")}
    unmarked = [(0, set()), (1, {"setups", "moves", "holders"})]  # from before there was a mark
    if application != APPLICATION_ID and (application or (version, tables) not in unmarked):
        raise sqlite3.DatabaseError("it is another program's database")
    if version > len(MIGRATIONS):
        raise sqlite3.DatabaseError("it was saved by a newer Time Bandits")
    return int(version)


def migrate(sql: sqlite3.Connection, to: int = len(MIGRATIONS)) -> None:
    """All the way or not at all."""
    if steps := MIGRATIONS[version_of(sql) : to]:
        with transaction(sql):
            for step in steps:
                step(sql)
            if to == len(MIGRATIONS):
                unread = "SELECT code FROM games WHERE status = 'unread'"
                for (code,) in sql.execute(unread).fetchall():
                    summarise(sql, code)
            sql.execute(f"PRAGMA user_version = {to}")
