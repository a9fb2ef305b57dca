"""What a command needs to be true. Each check returns what it found, or refuses."""

from timebandits.engine import Game
from timebandits.tables.play import Play
from timebandits.tables.refusal import Reason, Refusal
from timebandits.tables.table import Table
from timebandits.tables.watcher import Watcher


def seated(watcher: Watcher) -> None:
    if not watcher.seats:
        raise Refusal("Only a player at this table can do that.")


def own_seat(watcher: Watcher, seat: int) -> int:
    if seat not in watcher.seats:
        raise Refusal("That is not your seat.")
    return seat


def up_to_date(table: Table, watcher: Watcher, version: int) -> tuple[Play, int]:
    seated(watcher)
    play, seat = table.play, watcher.seat
    if play is None or seat is None or version != play.version(seat):
        raise _stale()
    return play, seat


def asked(table: Table, watcher: Watcher, version: int) -> Play:
    play, seat = up_to_date(table, watcher, version)
    if seat != play.game.to_move or table.autoplay.answering:
        raise _stale()
    return play


def finished(table: Table) -> Game:
    if table.play is None or not table.play.game.is_over:
        raise Refusal("That has to wait until the game is over.")
    return table.play.game


def _stale() -> Refusal:
    return Refusal("That question is not open.", Reason.STALE)
