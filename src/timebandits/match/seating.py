"""Handing a seat to a bot and back, or to another device."""

from typing import Final

from timebandits.engine.names import plain
from timebandits.match.checks import own_seat, seated
from timebandits.match.commands import (
    Arrive,
    Claim,
    Cover,
    GiveSeat,
    KeepCode,
    OfSeats,
    StopSharing,
    TakeBack,
)
from timebandits.match.lobby import without_seat
from timebandits.match.match import Match, Outcome
from timebandits.match.refusal import Refusal
from timebandits.match.seat_codes import hashed
from timebandits.match.setup import Note, SeatCode, SeatLost, Setup

MOST_NOTES: Final = 50


def reseat(match: Match, command: OfSeats, now: float, device: str) -> Outcome:
    setup = match.setup
    match command:
        case Cover(seat):
            if match.phase != "playing":
                raise Refusal("No game is being played.")
            seats = setup.held_by(device)
            if seat not in seats and not may_cover(seats, seat, match.overdue(now)):
                raise Refusal("A bot can take a seat only once it has kept the table waiting.")
            setup = setup.with_seat(seat, covered=True, awaited=False)
            return _handed_over(match, setup, seat, now), []
        case TakeBack(seat):
            setup = setup.with_seat(own_seat(match, device, seat), covered=False, awaited=False)
            return _handed_over(match, setup, seat, now), []
        case StopSharing():
            if len(seated(match, device)) > 1:
                raise Refusal("Another player still has their seat on this device.")
            return match.but(setup=setup.but(vacated=_without(setup.vacated, device))), []
        case Arrive():
            match = match.but(setup=setup.without_losses_of(device))
            for seat in awaited_seats(match, device):
                match, _ = reseat(match, TakeBack(seat), now, device)
            return match, []
        case KeepCode(seat, salt, code):
            kept = SeatCode(device, salt, hashed(code))
            codes = {each.device: each for each in setup.seat(seat).codes} | {device: kept}
            return match.but(setup=setup.with_seat(seat, codes=tuple(codes.values()))), []
        case Claim(typed):
            return _claim(match, hashed(typed), now, device)
        case GiveSeat():
            return _give(match, command, now)


def may_cover(own_seats: tuple[int, ...], seat: int, overdue: int | None) -> bool:
    return seat == overdue and any(own != seat for own in own_seats)


def awaited_seats(match: Match, device: str) -> list[int]:
    own = () if match.phase == "over" else match.setup.held_by(device)
    return [seat for seat in own if match.setup.seats[seat].awaited]


def own_code(match: Match, device: str, number: int) -> SeatCode:
    """A device keeps its code if the host gives its seat away."""
    seat = match.setup.seat(number)
    if code := seat.code_of(device):
        return code
    own_seat(match, device, number)
    return SeatCode(device)


def _claim(match: Match, wanted: str, now: float, device: str) -> Outcome:
    """The code is used up, and so are those of all who were given the seat after its owner."""
    for number, seat in enumerate(match.setup.seats):
        for place, code in enumerate(seat.codes):
            if code.hashed != wanted:
                continue
            if code.device == seat.device == device:
                raise Refusal("That seat is on this device already.")
            if code.device != seat.device:
                match = _noted(match, f"{seat.name} took the seat back, with its code.")
            moved, losses = _move(match, number, device, seat.codes[:place], now)
            if twin := _twin(match, seat.name, device):
                moved = moved.but(setup=without_seat(moved.setup, twin))
            return moved, losses
    raise Refusal("That code is wrong, has been used already, or is for another table.")


def _twin(match: Match, name: str, device: str) -> str | None:
    """The "Bo 2" that Bo became by joining the lobby under his name, to bring his seat."""
    setup, own = match.setup, match.setup.held_by(device)
    if match.progress or not own or setup.is_shared(device):
        return None
    first, _, number = setup.names[own[0]].rpartition(" ")
    return setup.names[own[0]] if number.isdecimal() and plain(first) == plain(name) else None


def _give(match: Match, gift: GiveSeat, now: float) -> Outcome:
    seat = match.setup.seat(gift.seat)
    assert seat.device is not None
    codes = seat.codes if seat.code_of(seat.device) else (*seat.codes, SeatCode(seat.device))
    agreed = f", and {gift.witness} agreed" if gift.witness else ""
    match = _noted(match, f"The host gave {seat.name}'s seat to a new device{agreed}.")
    return _move(match, gift.seat, gift.device, codes, now)


def _move(
    match: Match, number: int, device: str, codes: tuple[SeatCode, ...], now: float
) -> Outcome:
    """Hands stay face down on both devices, if the old one was shared.

    The leaver may still be reading the old screen, and all who shared it may be at the new one.
    """
    seat, setup = match.setup.seats[number], match.setup
    assert seat.device is not None
    setup = setup.with_seat(number, device=device, covered=False, awaited=False, codes=codes)
    if seat.device == device:
        return _handed_over(match, setup, number, now), []
    vacated = _without(setup.vacated, seat.device)
    if setup.held_by(seat.device):
        vacated += (seat.device,)
    if match.setup.is_shared(seat.device):
        vacated = (*_without(vacated, device), device)
    loss = SeatLost(seat.device, f"{seat.name}'s seat has moved to another device.")
    setup = setup.but(vacated=vacated).without_losses_of(device)
    if not setup.seats[number].code_of(seat.device):  # else it is asked to take the seat back
        setup = setup.with_loss(loss)
    return _handed_over(match, setup, number, now), [loss]


def _noted(match: Match, text: str) -> Match:
    note = Note(len(match.progress.public.history) if match.progress else 0, text)
    return match.but(setup=match.setup.but(notes=(*match.setup.notes, note)[-MOST_NOTES:]))


def _handed_over(match: Match, setup: Setup, seat: int, now: float) -> Match:
    """Whoever has the seat now gets the table's whole patience."""
    if seat == match.to_move and setup.seats[seat] != match.setup.seats[seat]:
        match = match.but(waiting_since=now)
    return match.but(setup=setup)


def _without(devices: tuple[str, ...], device: str) -> tuple[str, ...]:
    return tuple(other for other in devices if other != device)
