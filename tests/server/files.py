"""Reaching into a database behind the server's back."""

import sqlite3
from contextlib import closing

from timebandits.server.storage.files import FILE_NAME

PAGE = 4096


def run_sql(folder, statement, *values):
    with closing(sqlite3.connect(folder / FILE_NAME)) as sql, sql:
        return sql.execute(statement, values).fetchall()


def pages_of(folder, name):
    """The numbers of the pages that hold a table's or an index's rows."""
    leaves = "SELECT pageno FROM dbstat WHERE name = ? AND pagetype = 'leaf'"
    return [number for (number,) in run_sql(folder, leaves, name)]


def change_page(folder, number, change):
    with (folder / FILE_NAME).open("r+b") as file:
        file.seek((number - 1) * PAGE)
        changed = change(file.read(PAGE))
        file.seek((number - 1) * PAGE)
        file.write(changed)
