"""A match as a record holds it."""

from collections.abc import Sequence

from timebandits.engine import Game
from timebandits.engine.record import Occasion, Participant, Record
from timebandits.match.match import Match


def as_record(match: Match, game: Game) -> Record:
    setup = match.setup
    occasion = Occasion(
        heights=height_ranks(setup.shortest, setup.names),
        stood_in=tuple(sorted(match.stood_in)),
        day=setup.day,
        practice=setup.practice and setup.day is not None,
    )
    return Record(game, tuple(Participant(seat.name, seat.bot) for seat in setup.seats), occasion)


def height_ranks(shortest: Sequence[str], names: Sequence[str]) -> tuple[int, ...]:
    """Those who are not listed are taller, and level with each other."""
    ranks = (shortest.index(name) if name in shortest else len(shortest) for name in names)
    return tuple(ranks) if shortest else ()
