"""What a command needs to be true: who, whose turn, which version. Each returns what it found."""

from timebandits.engine import Game
from timebandits.match.match import Match, Sender
from timebandits.match.progress import Progress
from timebandits.match.refusal import Reason, Refusal


def seated(match: Match, device: str) -> tuple[int, ...]:
    if seats := match.setup.held_by(device):
        return seats
    raise Refusal("Only a player at this table can do that.")


def own_seat(match: Match, device: str, seat: int) -> int:
    if seat not in match.setup.held_by(device):
        raise Refusal("That is not your seat.")
    return seat


def up_to_date(match: Match, sender: Sender, version: int) -> tuple[Progress, int]:
    seats, seat, progress = seated(match, sender.device), sender.seat, match.progress
    if progress is None or seat is None or seat not in seats or version != progress.version(seat):
        raise _stale()
    return progress, seat


def asked(match: Match, sender: Sender, version: int) -> Progress:
    progress, seat = up_to_date(match, sender, version)
    if seat != match.to_move or match.setup.seats[seat].played_by:
        raise _stale()
    return progress


def finished(match: Match) -> Game:
    if match.progress is None or not match.progress.game.is_over:
        raise Refusal("That has to wait until the game is over.")
    return match.progress.game


def _stale() -> Refusal:
    return Refusal("That question is not open.", Reason.STALE)
