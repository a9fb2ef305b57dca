"""Handing a seat to a bot and back, or to another device."""

from hashlib import sha256
from typing import Final

from timebandits.match.checks import own_seat, seated
from timebandits.match.commands import (
    AllowTransfer,
    Claim,
    Cover,
    OfSeats,
    StopSharing,
    TakeBack,
)
from timebandits.match.match import Match, Outcome, SeatMoved
from timebandits.match.refusal import Refusal
from timebandits.match.setup import Setup

TRANSFER_SECONDS: Final = 300


def reseat(match: Match, command: OfSeats, now: float, device: str) -> Outcome:
    setup = match.setup
    match command:
        case Cover(seat):
            if match.phase != "playing":
                raise Refusal("No game is being played.")
            seats = setup.held_by(device)
            if seat not in seats and not may_cover(seats, seat, match.overdue(now)):
                raise Refusal("A bot can take a seat only once it has kept the table waiting.")
            return _handed_over(match, setup.with_seat(seat, covered=True), seat, now), []
        case TakeBack(seat):
            setup = setup.with_seat(own_seat(match, device, seat), covered=False)
            return _handed_over(match, setup, seat, now), []
        case StopSharing():
            if len(seated(match, device)) > 1:
                raise Refusal("Another player still has their seat on this device.")
            return match.but(setup=setup.but(vacated=_without(setup.vacated, device))), []
        case AllowTransfer(seat, code):
            transfer = (_hashed(code), now + TRANSFER_SECONDS)
            setup = setup.with_seat(own_seat(match, device, seat), transfer=transfer)
            return match.but(setup=setup), []
        case Claim(typed):
            return _claim(match, "".join(filter(str.isdigit, typed)), now, device)


def may_cover(own_seats: tuple[int, ...], seat: int, overdue: int | None) -> bool:
    return seat == overdue and any(own != seat for own in own_seats)


def move_seat(match: Match, number: int, device: str, now: float) -> Outcome:
    """The leaver may still be reading the old screen, so a hand left on it stays face down."""
    seat, setup = match.setup.seats[number], match.setup
    assert seat.device is not None
    setup = setup.with_seat(number, device=device, covered=False, transfer=None)
    if seat.device == device:
        return _handed_over(match, setup, number, now), []
    vacated = _without(setup.vacated, seat.device)
    if setup.held_by(seat.device):
        vacated += (seat.device,)
    moved = _handed_over(match, setup.but(vacated=vacated), number, now)
    return moved, [SeatMoved(seat.device, seat.name)]


def _claim(match: Match, code: str, now: float, device: str) -> Outcome:
    for number, seat in enumerate(match.setup.seats):
        if seat.transfer and seat.transfer[0] == _hashed(code) and now < seat.transfer[1]:
            return move_seat(match, number, device, now)
    raise Refusal("That code is wrong or too old. Ask for a new one on the device with the seat.")


def _handed_over(match: Match, setup: Setup, seat: int, now: float) -> Match:
    """Whoever has the seat now gets the table's whole patience."""
    if seat == match.to_move and setup.seats[seat] != match.setup.seats[seat]:
        match = match.but(waiting_since=now)
    return match.but(setup=setup)


def _without(devices: tuple[str, ...], device: str) -> tuple[str, ...]:
    return tuple(other for other in devices if other != device)


def _hashed(code: str) -> str:
    return sha256(code.encode()).hexdigest()
