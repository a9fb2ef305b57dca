"""What a finished game leads to: a rematch, playing on from a slip, its replay and its record."""

from msgspec import Raw, Struct

from timebandits.engine.record import Participant, Record, write_record
from timebandits.tables import messages
from timebandits.tables.autoplay import STAND_IN
from timebandits.tables.checks import finished, seated
from timebandits.tables.commands import PlayOn
from timebandits.tables.hall import Hall
from timebandits.tables.lobby import deal
from timebandits.tables.play import Play
from timebandits.tables.refusal import Refusal
from timebandits.tables.scene import Scene, Standings, names
from timebandits.tables.setup import Seat, Setup, rules_key
from timebandits.tables.table import Table
from timebandits.tables.watcher import Watcher


class Frame(Struct):
    moves: int
    event: messages.Event
    board: Raw
    standing: str
    hands: list[list[str]]
    discards: int


class Replay(Struct):
    names: list[str]
    rules: str
    discards: list[str]
    frames: list[Frame]


async def rematch(hall: Hall, table: Table, watcher: Watcher) -> None:
    finished(table)
    seated(watcher)
    setup = table.setup
    code = setup.rematch
    if code is None:
        again = setup.but(seats=tuple(seat.but(covered=False) for seat in setup.seats))
        code = hall.put_new(again, Play.begin(deal(again)), watcher.device, watcher.address)
        await table.save(setup.but(rematch=code))  # one commit makes the game and the link to it
    watcher.tell(messages.Goto(code))


async def play_on(hall: Hall, table: Table, watcher: Watcher, wanted: PlayOn) -> None:
    game = finished(table)
    if wanted.index >= len(game.history):
        raise Refusal("The game was over by then.")
    bots = tuple(Seat(seat.name, bot=seat.bot or STAND_IN) for seat in table.setup.seats)
    setup = Setup(bots, game.rules).with_seat(wanted.seat, device=watcher.device, bot=None)
    play = Play.begin(game.rewound(wanted.index))
    code = hall.put_new(setup, play, watcher.device, watcher.address)
    await hall.venue.store.commit()
    watcher.tell(messages.Goto(code))


def record(table: Table) -> bytes:
    participants = tuple(Participant(seat.name, seat.bot) for seat in table.setup.seats)
    return write_record(Record(finished(table), participants))


def replay(table: Table) -> Replay:
    game, players, standings = finished(table), table.setup.names, Standings()
    end, moves, now = Scene(game, players, Standings()), game.moves, game.rewound(0)
    frames = []
    for event in end.events(-1, None):
        for move in moves[len(now.history) : event.n + 1]:
            now.play(move)
        scene = Scene(now, players, standings)
        hands = [names(now.hand(seat)) for seat in range(now.players)]
        discards = len(scene.discards)
        frames.append(Frame(event.n + 1, event, scene.board, scene.standing(None), hands, discards))
    return Replay(players, rules_key(game.rules), names(end.discards), frames)
