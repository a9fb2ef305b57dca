"""Today's heist: one deal for each day, the same for everyone.

Anyone could work the deal out, so it is only ever played alone.
"""

from collections.abc import Collection
from hashlib import sha256
from typing import Final

from timebandits.bots import make_bot
from timebandits.engine import Game
from timebandits.engine.names import plain
from timebandits.match.bot_runs import seed_of
from timebandits.match.match import Match, Options
from timebandits.match.setup import HARD_SEARCH, Seat, Setup
from timebandits.text.names import BOT_NAMES, seat_name

PLAYERS: Final = 4
RIVAL: Final = "normal"


def daily_deal(day: str) -> Game:
    """For a date such as 2027-01-31, wherever in the world it is that date."""
    return Game(PLAYERS, int.from_bytes(sha256(f"heist {day}".encode()).digest()[:8]))


def daily_match(
    day: str, name: str, device: str, practice: bool, options: Options, now: float
) -> Match:
    game, name = daily_deal(day), seat_name(name)
    rivals = [Seat(bot, bot=RIVAL) for bot in BOT_NAMES if plain(bot) != plain(name)]
    seats = (Seat(name, device), *rivals[: PLAYERS - 1])
    setup = Setup(seats, game.rules, day=day, dealt=now, practice=practice)
    return Match.new(setup, options, now, game)


def shows_the_deal_of(game: Game, day: str) -> bool:
    """By the first hand, which a game that is played on from the heist keeps too."""
    heist, dealt = daily_deal(day), game.rewound(0)
    if (game.rules, game.height_order) != (heist.rules, heist.height_order):
        return False
    return any(dealt.hand(seat) == heist.hand(seat) for seat in range(PLAYERS))


def left_to_a_bot(game: Game, seat: int, stood_in: Collection[int]) -> bool:
    """Whether a bot stood in for the person wherever there was a choice."""
    own = (at for at, event in enumerate(game.history) if event.seat == seat and at not in stood_in)
    return bool(stood_in) and all(len(game.rewound(at).legal_moves()) == 1 for at in own)


def played_by_hard(day: str) -> Game:
    """With `hard` in the person's seat, against the same rivals."""
    game = daily_deal(day)
    while (seat := game.to_move) is not None:
        view = game.view(seat)
        bot = make_bot(RIVAL if seat else "hard", seed_of(view), search=HARD_SEARCH)
        game.play(bot.choose(view))
    return game
