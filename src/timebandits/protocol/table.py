"""The `table` message: the seats and settings as one page may see them."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

from timebandits.match.lobby import why_no_start
from timebandits.match.match import Match, MatchEvent, SeatMoved, SeatRemoved
from timebandits.match.seating import may_cover
from timebandits.protocol.messages import NoteInfo, NoticeMessage, SeatInfo, TableMessage
from timebandits.protocol.rules import rules_info
from timebandits.protocol.viewer import Viewer

V = TypeVar("V", bound=Viewer)


def table_messages(
    code: str, match: Match, overdue: int | None, viewers: Sequence[V]
) -> Iterator[tuple[V, TableMessage]]:
    """The host fills in how it can be reached, and who is asking for a seat."""
    setup = match.setup
    here = {None, *(viewer.device for viewer in viewers)}
    spectators = len({viewer.device for viewer in viewers if not viewer.seats})
    for viewer in viewers:
        seats = [
            SeatInfo(
                seat.name,
                seat.bot,
                mine=number in viewer.seats,
                here=seat.device in here,
                covered=seat.covered,
                can_cover=may_cover(viewer.seats, number, overdue),
                was_mine=number not in viewer.seats and bool(seat.code_of(viewer.device)),
            )
            for number, seat in enumerate(setup.seats)
        ]
        message = TableMessage(
            code=code,
            evening=setup.evening or code,
            phase=match.phase,
            seats=seats,
            spectators=spectators,
            rules=rules_info(setup.rules),
            shortest=setup.shortest,
            hints=setup.hints,
            alone=setup.people == 1 and not spectators,
            shared=viewer.shared,
            can_hint=setup.allows_hints,
            cannot_start=why_no_start(setup),
            invitation=None,
            wifi_switch=None,
            rematch=setup.rematch,
            day=setup.day,
            counts=setup.counts,
            notes=[NoteInfo(note.moves, note.text) for note in setup.notes],
        )
        yield viewer, message


def notice(event: MatchEvent, device: str) -> NoticeMessage | None:
    match event:
        case SeatRemoved(whose, name, by) if whose == device:
            return NoticeMessage(f"{by} removed {name} from the table. You can still watch.")
        case SeatMoved(whose, name) if whose == device:
            return NoticeMessage(f"{name}'s seat has moved to another device.")
    return None
