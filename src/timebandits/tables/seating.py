"""Handing a seat to a bot and back, or to another device."""

import secrets
from time import monotonic
from typing import Final

from timebandits.tables import commands as do
from timebandits.tables.checks import own_seat
from timebandits.tables.messages import SeatCode
from timebandits.tables.refusal import Refusal
from timebandits.tables.table import Table
from timebandits.tables.telling import may_cover
from timebandits.tables.watcher import Watcher

CODE_DIGITS: Final = 8
CODE_SECONDS: Final = 300


async def reseat(table: Table, watcher: Watcher, command: do.OfSeats) -> None:
    match command:
        case do.Cover(seat):
            if table.phase != "playing":
                raise Refusal("No game is being played.")
            if seat not in watcher.seats and not may_cover(table, watcher, seat):
                raise Refusal("A bot can take a seat only once it has kept the table waiting.")
            await table.save(table.setup.with_seat(seat, covered=True))
        case do.TakeBack(seat):
            await table.save(table.setup.with_seat(own_seat(watcher, seat), covered=False))
        case do.MoveSeat(seat):
            name = table.setup.seats[own_seat(watcher, seat)].name
            code = f"{secrets.randbelow(10**CODE_DIGITS):0{CODE_DIGITS}}"
            table.seat_codes[name, watcher.device] = (code, monotonic() + CODE_SECONDS)
            watcher.tell(SeatCode(seat, code, CODE_SECONDS))
        case do.Claim(typed):
            table.claims.spend()
            await _claim(table, watcher, "".join(filter(str.isdigit, typed)))


async def _claim(table: Table, watcher: Watcher, typed: str) -> None:
    for number, seat in enumerate(table.setup.seats):
        key = (seat.name, seat.device)
        code, deadline = table.seat_codes.get(key, ("", 0.0))
        if monotonic() < deadline and secrets.compare_digest(typed.encode(), code.encode()):
            await table.save(table.setup.with_seat(number, device=watcher.device, covered=False))
            del table.seat_codes[key]
            return
    raise Refusal("That code is wrong or too old. Ask for a new one on the device with the seat.")
