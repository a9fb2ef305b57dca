"""Carrying out a command: who is asking, may they, and did they see the latest question?"""

from typing import assert_never

from timebandits.tables import afterwards, coaching, lobby, seating
from timebandits.tables import commands as do
from timebandits.tables.checks import asked, own_seat, seated, up_to_date
from timebandits.tables.hall import Hall
from timebandits.tables.messages import Pong
from timebandits.tables.play import Play
from timebandits.tables.refusal import Reason, Refusal
from timebandits.tables.table import Table
from timebandits.tables.watcher import Watcher


async def act(hall: Hall, table: Table, watcher: Watcher, message: bytes) -> None:
    """A table takes its commands one at a time, in the order in which they came."""
    try:
        command = do.read(do.COMMAND, message)
        if isinstance(command, do.OfCoach):  # slow, and they change nothing
            await coaching.coach(table, watcher, command)
            return
        async with table.lock:
            if watcher not in table.watchers:  # it has left, and its seat may have moved since
                watcher.hold(table.setup.held_by(watcher.device))
            await _carry_out(hall, table, watcher, command)
    except Refusal as refusal:
        watcher.refuse(refusal)


async def _carry_out(
    hall: Hall,
    table: Table,
    watcher: Watcher,
    command: do.InLobby | do.InPlay | do.OfSeats | do.Rematch | do.PlayOn | do.Ping,
) -> None:
    match command:
        case do.Answer(version, offer):
            play = asked(table, watcher, version)
            if offer >= len(play.offers):
                raise Refusal("There is no such offer.", Reason.MALFORMED)
            await table.save(play=play.answered(play.offers[offer]))
        case do.Undo(version):
            play, seat = up_to_date(table, watcher, version)
            if (moves := play.undo_point(seat)) is None:
                raise Refusal("It is too late to take that back.")
            await table.save(play=play.undone(seat, moves))
        case do.PassAhead(questions):
            if table.play is None or watcher.seat is None:
                raise Refusal("Only a player who is looking at their hand can pass ahead.")
            table.passing_ahead[watcher.seat] = questions
            table.refresh()
        case do.Look(wanted):
            if len(watcher.seats) < 2:
                raise Refusal("This device is not shared.")
            watcher.seat = None if wanted is None else own_seat(watcher, wanted)
            table.refresh()
        case do.Coach(on):
            watcher.wants_tips = on
            table.refresh()
        case do.Sit() | do.AddBot() | do.Change() | do.Remove() | do.Settings() | do.Start():
            await _in_lobby(hall, table, watcher, command)
        case do.Cover() | do.TakeBack() | do.MoveSeat() | do.Claim():
            await seating.reseat(table, watcher, command)
        case do.Rematch():
            await afterwards.rematch(hall, table, watcher)
        case do.PlayOn():
            await afterwards.play_on(hall, table, watcher, command)
        case do.Ping():
            watcher.tell(Pong())
        case _:
            assert_never(command)


async def _in_lobby(hall: Hall, table: Table, watcher: Watcher, command: do.InLobby) -> None:
    setup = table.setup
    if table.play:
        reason = Reason.STALE if isinstance(command, do.Start) else Reason.NOT_ALLOWED
        raise Refusal("The game has begun.", reason)
    if not isinstance(command, do.Sit):
        seated(watcher)
    match command:
        case do.Sit():
            await table.save(lobby.sit(setup, command, watcher.device))
        case do.AddBot(level):
            await table.save(lobby.add_bot(setup, level))
        case do.Change():
            await table.save(lobby.change(setup, command, watcher.device))
        case do.Remove(name):
            await table.save(lobby.remove(setup, name))
        case do.Settings():
            await table.save(lobby.settle(setup, command, hall.offered))
        case do.Start():
            await table.save(setup, Play.begin(lobby.deal(setup)))
