"""Opening the table that a finished game leads to."""

from timebandits.match import sequels
from timebandits.match.checks import seated
from timebandits.match.refusal import Refusal
from timebandits.protocol.commands import PlayOn, Rematch
from timebandits.protocol.messages import GotoMessage
from timebandits.server.connection import Connection
from timebandits.server.room import Room
from timebandits.server.rooms import Rooms
from timebandits.server.storage.saved import to_save


async def rematch(rooms: Rooms, room: Room, page: Connection, wanted: Rematch) -> GotoMessage:
    match, now = room.match, room.services.clock()
    seated(match, page.device)
    if (current := await rooms.current(room)) is not room:
        return GotoMessage(current.code)
    here = {other.device for other in room.connections}
    again = sequels.rematch(match, room.evening, page.device, here, wanted.lobby, now)
    room.requests.pending = []  # a seat given here would not follow
    with rooms.new_code(page.device, page.address) as code:
        # One commit makes the game and the link to it.
        await room.commit(match.but(setup=match.setup.but(rematch=code)), [], to_save(code, again))
    return GotoMessage(code)


async def play_on(rooms: Rooms, room: Room, page: Connection, wanted: PlayOn) -> GotoMessage:
    if page.is_guest:
        raise Refusal("Keep this game in your own browser, and play on from it there.")
    match = sequels.play_on(
        room.match, page.device, wanted.seat, wanted.index, room.services.clock()
    )
    return GotoMessage(await rooms.create(match, page.device, page.address))
