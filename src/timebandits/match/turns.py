"""Answering the open question, and taking an answer back."""

from collections.abc import Sequence

from timebandits.engine import Move
from timebandits.match.automatic import goes_unasked
from timebandits.match.checks import asked, own_seat, up_to_date
from timebandits.match.commands import Answer, PassAhead, Undo
from timebandits.match.match import Match, Sender
from timebandits.match.progress import Progress, undoable
from timebandits.match.refusal import Reason, Refusal
from timebandits.match.undo import undo_point


def answer(match: Match, tap: Answer, now: float, sender: Sender) -> Match:
    """A person's tap, and then whatever has only one answer, up to the next checkpoint."""
    before = asked(match, sender, tap.version)
    if tap.offer >= len(before.offers):
        raise Refusal("There is no such offer.", Reason.MALFORMED)
    after = before.after(before.offers[tap.offer].moves)
    while not after.is_all_shown and goes_unasked(match, after):
        after = after.after(after.offers[0].moves)
    shown = before.public.history
    earliest = len(shown) - (undoable(shown, shown[-1].seat) if shown else 0)
    after.taps = (*(at for at in before.taps if at >= earliest), len(before.game.history))
    after.changes = before.changed_for(sender.seat)  # one tap, however many questions it answered
    return _advanced(match, before, after, now)


def answer_for(match: Match, moves: Sequence[Move], now: float) -> Match:
    before, seat = match.progress, match.to_move
    assert before is not None and seat is not None
    if match.setup.seats[seat].covered:
        made = len(before.game.history)
        match = match.but(stood_in=match.stood_in.union(range(made, made + len(moves))))
    return _advanced(match, before, before.after(moves), now)


def undo(match: Match, command: Undo, now: float, sender: Sender) -> Match:
    before, seat = up_to_date(match, sender, command.version)
    if (point := undo_point(match, seat)) is None:
        raise Refusal("It is too late to take that back.")
    match = match.but(stood_in=frozenset(move for move in match.stood_in if move < point))
    return _advanced(match, before, before.rewound(seat, point), now)


def pass_ahead(match: Match, command: PassAhead, sender: Sender) -> Match:
    if match.progress is None or sender.seat is None:
        raise Refusal("Only a player who is looking at their hand can pass ahead.")
    seat = own_seat(match, sender.device, sender.seat)
    others = [each for each in match.passing_ahead if each[0] != seat]
    own = [(seat, question) for question in sorted(command.questions)]
    return match.but(passing_ahead=(*others, *own))


def _advanced(match: Match, before: Progress, after: Progress, now: float) -> Match:
    if match.passing_ahead:
        made = after.game.history[len(before.game.history) :]
        used = {(event.seat, event.question) for event in made}
        left = tuple(each for each in match.passing_ahead if each not in used)
        match = match.but(passing_ahead=left)
    if after.public is before.public:  # a clock that ran from each tap would show the taps
        return match.but(progress=after)
    return match.but(progress=after, active=now, waiting_since=now)
