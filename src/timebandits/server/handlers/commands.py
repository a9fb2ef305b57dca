"""One message from a page: read it, carry it out, or say why not."""

import secrets
from typing import Final

from timebandits.match.checks import own_seat
from timebandits.match.commands import AllowTransfer, Answer, Claim
from timebandits.match.refusal import Refusal
from timebandits.match.seating import TRANSFER_SECONDS
from timebandits.protocol.commands import (
    PAGE_COMMAND,
    AskHint,
    AskReview,
    AskWarnings,
    Coach,
    Look,
    MoveSeat,
    PageCommand,
    Ping,
    PlayOn,
    Rematch,
    SumUp,
    read,
)
from timebandits.protocol.messages import PongMessage, SeatCodeMessage
from timebandits.server.connection import Connection
from timebandits.server.handlers import coaching, sequels
from timebandits.server.room import Room
from timebandits.server.rooms import Rooms

CODE_DIGITS: Final = 8


async def handle(rooms: Rooms, room: Room, page: Connection, message: bytes | str) -> None:
    """A room takes its commands one at a time, in the order in which they came."""
    try:
        command = read(PAGE_COMMAND, message)
        async with room.lock:
            await _carry_out(rooms, room, page, command)
    except Refusal as refusal:
        page.refuse(refusal)


async def _carry_out(rooms: Rooms, room: Room, page: Connection, command: PageCommand) -> None:
    match command:
        case AskHint() | AskWarnings() | AskReview() | SumUp():
            coaching.begin(room, page, command)
        case Look(seat):
            if not page.shared:
                raise Refusal("This device is not shared.")
            page.seat = None if seat is None else own_seat(room.match, page.device, seat)
            room.refresh()
        case Coach(on):
            page.wants_tips = on
            room.refresh()
        case MoveSeat(seat):
            code = f"{secrets.randbelow(10**CODE_DIGITS):0{CODE_DIGITS}}"
            await room.apply(AllowTransfer(seat, code), page.sender)
            page.tell(SeatCodeMessage(seat, code, TRANSFER_SECONDS))
        case Claim():
            room.claims.spend()
            await room.apply(command, page.sender)
        case Rematch():
            await sequels.rematch(rooms, room, page, command)
        case PlayOn():
            await sequels.play_on(rooms, room, page, command)
        case Ping():
            page.tell(PongMessage())
        case Answer():
            await room.apply(command, page.sender)
            coaching.after_answer(room, page)
        case _:
            await room.apply(command, page.sender)
