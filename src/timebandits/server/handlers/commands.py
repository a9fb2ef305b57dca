"""One message from a page: read it, carry it out, or say why not."""

from timebandits.match.checks import own_seat, seated
from timebandits.match.commands import Claim, Command, MatchCommand
from timebandits.match.refusal import Reason, Refusal
from timebandits.protocol.commands import (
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
    read_command,
)
from timebandits.protocol.messages import PongMessage, ReactionMessage, ReplyMessage
from timebandits.server.connection import Connection
from timebandits.server.handlers import coaching, seats, sequels
from timebandits.server.room import Room
from timebandits.server.rooms import Rooms
from timebandits.text.buttons import REACTIONS


async def handle(rooms: Rooms, room: Room, page: Connection, message: bytes | str) -> None:
    """A room takes its commands one at a time, in the order in which they came."""
    try:
        command = read_command(message)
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
            _react(rooms, room, page, command)
        case Rematch():
            return await sequels.rematch(rooms, room, page, command)
        case PlayOn():
            return await sequels.play_on(rooms, room, page, command)
        case Ping():
            return PongMessage()
        case _ if isinstance(command, MatchCommand):
            await room.apply(command, page.sender)
    return None


def _react(rooms: Rooms, room: Room, page: Connection, said: React) -> None:
    """It is passed on to the table, and not stored."""
    seats = seated(room.match, page.device)
    if said.reaction not in REACTIONS:
        raise Refusal("There is no such reaction.", Reason.MALFORMED)
    seat = next(each for each in (said.seat, page.seat, seats[0]) if each is not None)
    told = ReactionMessage(own_seat(room.match, page.device, seat), REACTIONS[said.reaction])
    rooms.reactions[page.device].spend()
    for other in room.connections:
        other.tell(told)
