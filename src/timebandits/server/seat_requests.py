"""Devices with no code that ask for an absent player's seat, which only the host can give."""

import secrets
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Final

from timebandits.match.match import Match
from timebandits.match.refusal import Refusal
from timebandits.protocol.messages import SeatRequestInfo
from timebandits.server.connection import Connection

NUMBERS: Final = range(1000, 10_000)


@dataclass
class SeatRequest:
    number: int  # on the asker's screen and on the others', so that they know who is asking
    asker: str
    name: str  # of the seat
    holder: str
    host: str | None = None  # the host's device, once the host has said yes
    due: bool = False  # the holder has been away for long enough


class SeatRequests:
    """Of one table. A request lasts while its asker is here and the seat's holder is not."""

    __slots__ = ("_left", "_since", "pending")

    def __init__(self, now: float) -> None:
        self.pending: list[SeatRequest] = []
        self._since = now  # nothing is known of who was here before
        self._left: dict[str, float] = {}

    def note_leaving(self, device: str, now: float) -> None:
        self._left[device] = now

    def start_waiting_afresh(self, now: float) -> None:
        self._since, self._left = now, {}

    def add(self, asker: str, name: str, holder: str) -> None:
        free = sorted(set(NUMBERS) - {each.number for each in self.pending})
        others = [each for each in self.pending if each.asker != asker]
        self.pending = [*others, SeatRequest(secrets.choice(free), asker, name, holder)]

    def find(self, number: int) -> SeatRequest:
        for each in self.pending:
            if each.number == number:
                return each
        raise Refusal("Nobody is asking for that seat any more.")

    def update(self, match: Match, pages: Sequence[Connection], now: float) -> None:
        here = {page.device for page in pages}
        holders = {seat.name: seat.device for seat in match.setup.seats}
        self.pending = [
            each
            for each in self.pending
            if each.asker in here
            and each.holder not in here
            and holders.get(each.name) == each.holder
        ]
        for each in self.pending:
            each.due = now - self._left.get(each.holder, self._since) >= match.options.patience

    def told_to(self, page: Connection, pages: Sequence[Connection]) -> Iterator[SeatRequestInfo]:
        for each in self.pending:
            asked = witnesses(each, pages) if each.host else []
            awaits = "agreement" if asked else "host" if each.due else "time"
            can_agree = page in asked
            yield SeatRequestInfo(
                each.number, each.name, awaits, each.asker == page.device, can_agree
            )


def witnesses(request: SeatRequest, pages: Sequence[Connection]) -> list[Connection]:
    """Who may agree. A second browser on the host's machine counts only if nobody else is here."""
    parties = (request.asker, request.host)
    others = [page for page in pages if page.seats and page.device not in parties]
    return [page for page in others if not page.at_home] or others
