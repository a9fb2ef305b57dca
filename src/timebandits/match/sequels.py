"""The matches that a finished one leads to."""

from collections.abc import Container

from timebandits.engine import Game, sample_game
from timebandits.match.checks import finished
from timebandits.match.lobby import deal
from timebandits.match.match import Match
from timebandits.match.records import with_heights
from timebandits.match.refusal import Refusal
from timebandits.match.setup import STAND_IN, Seat
from timebandits.text.names import bot_name, distinct_name


def rematch(
    match: Match, evening: str, device: str, here: Container[str], lobby: bool, now: float
) -> Match:
    """A bot plays for whoever has gone, so that nobody waits for them again."""
    finished(match)

    def again(seat: Seat) -> Seat:
        gone = seat.device is not None and (seat.covered or seat.device not in here)
        return seat.but(covered=gone and seat.device != device, codes=())

    setup = match.setup.with_seats(map(again, match.setup.seats)).but(rematch=None, notes=())
    setup = setup.afresh().but(evening=None if setup.day else evening)
    return Match.new(
        setup, match.options, now, None if lobby else deal(setup, match.options.dealer)
    )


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
    names[seat] = name or distinct_name("Player", before.names)
    for at in range(game.players):
        names.setdefault(at, bot_name([*before.names, *names.values()]))
    setup = before.with_seats(
        Seat(names[at], device) if at == seat else Seat(names[at], bot=each.bot or STAND_IN)
        for at, each in enumerate(before.seats)
    )
    setup = setup.but(rematch=None, vacated=(), notes=(), evening=None)
    setup = setup.afresh().but(practice=True, played_on=True)
    setup = with_heights(setup, before.heights)
    stood_in = frozenset(
        index
        for index, event in enumerate(game.history[:moves])
        if index in match.stood_in or names[event.seat] != before.names[event.seat]
    )
    begun = Match.new(setup, match.options, now, reshuffled(game, seat, moves))
    return begun.but(stood_in=stood_in)


def reshuffled(game: Game, seat: int, moves: int) -> Game:
    """The game after so many moves, with all the cards that the seat had not seen shuffled.

    Whoever plays on has had the chance to see the whole deck in the replay.
    """
    then = game.rewound(moves)
    own = [card for card, drawer in zip(then.deck, then.drawn_by, strict=False) if drawer == seat]
    return sample_game(then.view(seat), own_draws=own)
