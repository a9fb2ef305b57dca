"""The matches that a finished one leads to."""

from collections.abc import Container

from timebandits.engine import Game, sample_game
from timebandits.match.checks import finished
from timebandits.match.lobby import deal
from timebandits.match.match import Match
from timebandits.match.refusal import Refusal
from timebandits.match.setup import STAND_IN, Seat


def rematch(
    match: Match, evening: str, device: str, here: Container[str], lobby: bool, now: float
) -> Match:
    """A bot plays for whoever has gone, so that nobody waits for them again."""
    finished(match)

    def again(seat: Seat) -> Seat:
        gone = seat.device is not None and (seat.covered or seat.device not in here)
        return seat.but(covered=gone and seat.device != device, codes=())

    setup = match.setup.with_seats(map(again, match.setup.seats)).but(rematch=None, notes=())
    setup = setup.but(day=None, practice=False, evening=None if setup.day else evening)
    return Match.new(
        setup, match.options, now, None if lobby else deal(setup, match.options.dealer)
    )


def play_on(match: Match, device: str, seat: int, moves: int, now: float) -> Match:
    """From after so many moves, with bots in the other seats."""
    game = finished(match)
    if moves >= len(game.history):
        raise Refusal("The game was over by then.")
    bots = (Seat(each.name, bot=each.bot or STAND_IN) for each in match.setup.seats)
    setup = match.setup.with_seats(bots).but(rematch=None, vacated=(), notes=(), evening=None)
    setup = setup.with_seat(seat, device=device, bot=None).but(day=None, practice=True)
    was_a_bot = match.setup.seats[seat].bot is not None
    own = (index for index, event in enumerate(game.history[:moves]) if event.seat == seat)
    stood_in = frozenset(index for index in own if was_a_bot or index in match.stood_in)
    begun = Match.new(setup, match.options, now, reshuffled(game, seat, moves))
    return begun.but(stood_in=stood_in)


def reshuffled(game: Game, seat: int, moves: int) -> Game:
    """The game after so many moves, with all the cards that the seat had not seen shuffled.

    Whoever plays on has had the chance to see the whole deck in the replay.
    """
    then = game.rewound(moves)
    own = [card for card, drawer in zip(then.deck, then.drawn_by, strict=False) if drawer == seat]
    return sample_game(then.view(seat), own_draws=own)
