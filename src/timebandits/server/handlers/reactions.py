"""Passing a reaction on to the table. It is not stored."""

from timebandits.match.checks import own_seat, seated
from timebandits.match.refusal import Reason, Refusal
from timebandits.protocol.commands import React
from timebandits.protocol.messages import ReactionMessage
from timebandits.server.connection import Connection
from timebandits.server.room import Room
from timebandits.server.rooms import Rooms
from timebandits.text.reactions import REACTIONS


def react(rooms: Rooms, room: Room, page: Connection, said: React) -> None:
    seats = seated(room.match, page.device)
    if said.reaction not in REACTIONS:
        raise Refusal("There is no such reaction.", Reason.MALFORMED)
    seat = next(each for each in (said.seat, page.seat, seats[0]) if each is not None)
    told = ReactionMessage(own_seat(room.match, page.device, seat), REACTIONS[said.reaction])
    rooms.reactions[page.device].spend()
    for other in room.connections:
        other.tell(told)
