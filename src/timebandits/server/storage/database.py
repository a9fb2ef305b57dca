"""The SQLite file. Every call blocks, and all are made from one thread at a time."""

import logging
import shlex
import sqlite3
from collections.abc import Callable
from pathlib import Path
from typing import Concatenate, Final, ParamSpec, TypeVar

from timebandits.errors import PROGRAM, UserError
from timebandits.files import explaining, shown
from timebandits.server.storage import reading
from timebandits.server.storage.files import FILE_NAME, cause_of, claim, is_damage, open_to_write
from timebandits.server.storage.migrations import migrate
from timebandits.server.storage.repair import clear_drafts, has_every_row, is_sound, repair

P = ParamSpec("P")
T = TypeVar("T")
REBUILT: Final = (
    "An index of the database, or a code in it, was damaged. It has been rebuilt with every game, "
    "and the file as it was is kept as %s."
)
log = logging.getLogger(__name__)


class Database:
    def __init__(self, folder: Path) -> None:
        self._path = path = folder / FILE_NAME
        command = f"`{PROGRAM} repair --data {shlex.quote(shown(folder))}`"
        self.advice = f"Stop the server and run {command} to save every readable game."
        claim(path)
        clear_drafts(path)
        self._lost_rows = False
        try:
            if not is_sound(path):
                self._mend()
            self._sql = open_to_write(path)
            migrate(self._sql)
            self.codes = self.run(reading.codes)
        except sqlite3.Error as error:
            advice = f". Run {command}" if is_damage(error) else ""
            raise UserError(f"cannot open {shown(path)}: {cause_of(error)}{advice}") from None

    def run(
        self,
        work: Callable[Concatenate[sqlite3.Connection, P], T],
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> T:
        """If it meets a damaged index, that is rebuilt and the work is done again."""
        try:
            return work(self._sql, *args, **kwargs)
        except sqlite3.Error as error:
            if self._lost_rows or not is_damage(error):
                raise
        self._sql.close()
        try:
            self._mend()
        finally:
            self._sql = open_to_write(self._path)
        return work(self._sql, *args, **kwargs)

    def close(self) -> None:
        self._sql.close()

    def _mend(self) -> None:
        """Only where nothing is lost by it. Giving games up is the host's decision."""
        if has_every_row(self._path):
            with explaining("repair", self._path):
                kept = repair(self._path).kept
            log.error(REBUILT, shown(kept))
        else:
            self._lost_rows = True
            log.error("Part of %s is damaged. %s", shown(self._path), self.advice)
