"""From a match to the record that holds it, and back."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Final

from timebandits.bots import LEVELS
from timebandits.engine.record import Occasion, Participant, Record
from timebandits.match.match import Match, Options
from timebandits.match.setup import STAND_IN, Seat, Setup
from timebandits.text.names import seat_name

ELSEWHERE: Final = "elsewhere"  # a device that never comes


def as_record(match: Match) -> Record:
    assert match.progress is not None
    setup, game = match.setup, match.progress.game
    occasion = Occasion(
        heights=setup.heights if setup.shortest else (),
        stood_in=tuple(sorted(match.stood_in)),
        day=setup.day,
        practice=setup.practice and setup.day is not None,
    )
    return Record(game, tuple(Participant(seat.name, seat.bot) for seat in setup.seats), occasion)


def as_match(record: Record, device: str, options: Options, now: float) -> Match:
    """With one device in every person's seat.

    A record may come from anywhere, so its names are tidied like typed ones, and a bot that the
    host does not offer is replaced.
    """
    occasion = record.occasion
    seats = tuple(
        Seat(name, device) if each.bot is None else Seat(name, bot=_offered(each.bot, options))
        for name, each in zip(tidied(record.names), record.participants, strict=True)
    )
    setup = Setup(seats, record.game.rules, day=occasion.day, practice=occasion.practice)
    match = Match.new(with_heights(setup, occasion.heights), options, now, record.game)
    return match.but(stood_in=frozenset(occasion.stood_in))


def with_heights(setup: Setup, heights: Sequence[float]) -> Setup:
    """From a height or a rank for each seat, or else none."""
    order = sorted(zip(heights, setup.names, strict=False))
    if order and heights.count(tallest := order[-1][0]) > 1:
        order = [each for each in order if each[0] < tallest]
    tied = (name for (before, _), (height, name) in pairwise(order) if height == before)
    return setup.but(shortest=tuple(name for _, name in order), tied=tuple(tied))


def tidied(typed: Sequence[str]) -> list[str]:
    names: list[str] = []
    for name in typed:
        names.append(seat_name(name, names))
    return names


def _offered(bot: str, options: Options) -> str:
    level = bot.strip().lower()
    return bot if bot in options.own_bots else level if level in LEVELS else STAND_IN
