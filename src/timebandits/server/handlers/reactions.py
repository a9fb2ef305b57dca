"""Passing a reaction on to the table. It is not stored."""

from timebandits.match.checks import seated
from timebandits.match.refusal import Reason, Refusal
from timebandits.protocol.messages import ReactionMessage
from timebandits.server.connection import Connection
from timebandits.server.room import Room
from timebandits.server.rooms import Rooms
from timebandits.text.reactions import REACTIONS


def react(rooms: Rooms, room: Room, page: Connection, reaction: str) -> None:
    seats = seated(room.match, page.device)
    if reaction not in REACTIONS:
        raise Refusal("There is no such reaction.", Reason.MALFORMED)
    rooms.reactions[page.device].spend()
    told = ReactionMessage(seats[0] if page.seat is None else page.seat, REACTIONS[reaction])
    for other in room.connections:
        other.tell(told)
