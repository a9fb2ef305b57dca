"""One message from a page: read it, carry it out, or say why not."""

from timebandits.match.checks import own_seat
from timebandits.match.commands import Claim, Command, MatchCommand
from timebandits.match.refusal import Refusal
from timebandits.protocol.commands import (
    PAGE_COMMAND,
    Agree,
    AskForSeat,
    AskSeatCode,
    Coach,
    Look,
    Ping,
    PlayOn,
    React,
    Rematch,
    id_in,
    read,
)
from timebandits.protocol.messages import PongMessage, ReplyMessage
from timebandits.server.connection import Connection
from timebandits.server.handlers import coaching, reactions, seats, sequels
from timebandits.server.room import Room
from timebandits.server.rooms import Rooms


async def handle(rooms: Rooms, room: Room, page: Connection, message: bytes | str) -> None:
    """A room takes its commands one at a time, in the order in which they came."""
    try:
        command = read(PAGE_COMMAND, message)
        async with room.lock:
            if isinstance(command, coaching.ForTheCoach):
                coaching.begin(room, page, command)  # which replies when it has thought
            else:
                page.reply(command.id, await _carry_out(rooms, room, page, command))
    except Refusal as refusal:
        page.refuse(refusal, id_in(message))


async def _carry_out(
    rooms: Rooms, room: Room, page: Connection, command: Command
) -> ReplyMessage | None:
    match command:
        case Look(seat):
            if not page.shared:
                raise Refusal("This device is not shared.")
            page.seat = None if seat is None else own_seat(room.match, page.device, seat)
            room.refresh()
        case Coach(on):
            page.wants_tips = on
            room.refresh()
        case AskSeatCode(seat):
            return await seats.code(rooms, room, page, seat)
        case Claim():
            return await seats.claim(rooms, room, page, command)
        case AskForSeat(seat):
            seats.ask(rooms, room, page, seat)
        case Agree():
            await seats.agree(room, page, command)
        case React():
            reactions.react(rooms, room, page, command)
        case Rematch():
            return await sequels.rematch(rooms, room, page, command)
        case PlayOn():
            return await sequels.play_on(rooms, room, page, command)
        case Ping():
            return PongMessage()
        case _ if isinstance(command, MatchCommand):
            await room.apply(command, page.sender)
    return None
