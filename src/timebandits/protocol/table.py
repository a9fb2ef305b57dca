"""The `table` message: the seats and settings as one page may see them."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

from timebandits.art.emblem import file_of
from timebandits.match.lobby import why_no_start
from timebandits.match.match import Match
from timebandits.match.records import ELSEWHERE
from timebandits.match.seating import may_cover
from timebandits.match.sequels import with_score
from timebandits.match.setup import Seat
from timebandits.protocol.journey import chapter_info
from timebandits.protocol.messages import NoteInfo, SeatInfo, TableMessage
from timebandits.protocol.rules import rules_info
from timebandits.protocol.viewer import Viewer
from timebandits.text.rivals import RIVALS

V = TypeVar("V", bound=Viewer)


def table_messages(
    code: str, match: Match, overdue: int | None, viewers: Sequence[V]
) -> Iterator[tuple[V, TableMessage]]:
    """The host fills in how it can be reached, and who is asking for a seat."""
    setup = match.setup
    here = {None, ELSEWHERE, *(viewer.device for viewer in viewers)}
    spectators = len({viewer.device for viewer in viewers if not viewer.seats})
    scored = with_score(match)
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
                wins=seat.wins,
                points=seat.points,
                face=_face(seat),
            )
            for number, seat in enumerate(scored)
        ]
        message = TableMessage(
            code=code,
            evening=setup.evening or code,
            games=setup.earlier_games + (match.phase == "over"),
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
            challenge=setup.challenge is not None,
            notes=[NoteInfo(note.moves, note.text) for note in setup.notes],
            chapter=chapter_info(match),
        )
        yield viewer, message


def _face(seat: Seat) -> str:
    return file_of(RIVALS[seat.name].face).stem if seat.bot and seat.name in RIVALS else ""
