"""The matches that a finished one leads to."""

from collections.abc import Container, Sequence
from random import Random

from timebandits.engine import Game, sample_game
from timebandits.match.checks import finished
from timebandits.match.lobby import deal
from timebandits.match.match import Match
from timebandits.match.records import with_heights
from timebandits.match.refusal import Refusal
from timebandits.match.setup import STAND_IN, Seat, Setup
from timebandits.text.names import NAMELESS, bot_name, distinct_name


def rematch(
    match: Match, evening: str, device: str, here: Container[str], lobby: bool, now: float
) -> Match:
    """The evening's next game, with its seats, their codes and the score so far."""
    last = match.setup
    order = _passed_round(finished(match).height_order, last.heights)
    setup = last.with_seats(
        _as_present(seat, last, device, here).but(lot=order.index(number))
        for number, seat in enumerate(last.seats if last.day else with_score(match))
    )
    if not last.day:  # a day's heist is no part of an evening
        setup = setup.but(evening=evening, earlier_games=last.earlier_games + 1)
    setup = setup.afresh()
    game = None if lobby else deal(setup, match.options.dealer)
    return Match.new(setup, match.options, now, game)


def with_score(match: Match) -> Sequence[Seat]:
    """The seats, with this game added to their score once it is over."""
    if match.phase != "over":
        return match.setup.seats
    end = finished(match).view(None)
    return [
        seat.but(wins=seat.wins + (number == end.winner), points=seat.points + player.points)
        for number, (seat, player) in enumerate(zip(match.setup.seats, end.seats, strict=True))
    ]


def _as_present(seat: Seat, setup: Setup, asker: str, here: Container[str]) -> Seat:
    """A bot plays for whoever has gone, so that nobody waits for them again."""
    if seat.device is None:
        return seat
    if seat.covered and not all(setup.seats[each].covered for each in setup.held_by(seat.device)):
        return seat  # a sharer who has left, and is no nearer for the device's coming
    gone = seat.device != asker and (seat.covered or seat.device not in here)
    return seat.but(covered=gone, awaited=gone)


def _passed_round(height_order: Sequence[int], heights: Sequence[int]) -> list[int]:
    """Among equals the first goes last, so each has the first turn and the last tie-break."""
    equals: dict[int, list[int]] = {}
    for seat in height_order:
        equals.setdefault(heights[seat], []).append(seat)
    return [seat for first, *rest in equals.values() for seat in (*rest, first)]


def play_on(match: Match, device: str, seat: int, moves: int, now: float) -> Match:
    """From after so many moves, under the device's own name and with bots in the other seats.

    Nobody answers for the moves that were made in a seat before they had it.
    """
    game, before = finished(match), match.setup
    if moves >= len(game.history):
        raise Refusal("The game was over by then.")
    before.seat(seat)
    own = before.held_by(device)
    name = before.names[seat if seat in own else own[0]] if own else None
    names = {at: each.name for at, each in enumerate(before.seats) if each.bot and at != seat}
    names[seat] = name or distinct_name(NAMELESS, before.names)
    for at in range(game.players):
        names.setdefault(at, bot_name([*before.names, *names.values()]))
    setup = before.with_seats(
        Seat(names[at], device) if at == seat else Seat(names[at], bot=each.bot or STAND_IN)
        for at, each in enumerate(before.seats)
    )
    setup = setup.afresh().but(
        vacated=(), evening=None, earlier_games=0, practice=True, played_on=True
    )
    setup = with_heights(setup, before.heights)
    stood_in = frozenset(
        index
        for index, event in enumerate(game.history[:moves])
        if index in match.stood_in or names[event.seat] != before.names[event.seat]
    )
    dealt = reshuffled(game, seat, moves, match.options.dealer)
    return Match.new(setup, match.options, now, dealt).but(stood_in=stood_in)


def reshuffled(game: Game, seat: int, moves: int, dealer: Random) -> Game:
    """The game after so many moves, with all the cards that the seat had not seen shuffled.

    Whoever plays on has had the chance to see the whole deck in the replay.
    """
    then = game.rewound(moves)
    own = [card for card, drawer in zip(then.deck, then.drawn_by, strict=False) if drawer == seat]
    return sample_game(then.view(seat), dealer.getrandbits(64), own_draws=own)
