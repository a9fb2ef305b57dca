"""What `hard` would do, as one of the offers in front of the player."""

from dataclasses import dataclass
from typing import Final

from timebandits.bots import make_bot
from timebandits.engine import Move, View, sample_game
from timebandits.match.offers import Offer, offers
from timebandits.text.reasons import reason

# A fixed search, so that asking twice gives the same hint.
_DEALS: Final = 400


@dataclass(frozen=True)
class Hint:
    offer: Offer
    reason: str


def hint(view: View) -> Hint:
    """A pass may lead on to "Recruit" or to "End turn", so the bot is followed until it is clear.

    Only the last move of an offer can draw a card, so the imagined deck never comes into it.
    """
    choices = offers(view)
    bot = make_bot("hard", seed=0, search=_DEALS)
    game = sample_game(view, seed=0)
    run: tuple[Move, ...] = ()
    reasons: list[str] = []
    while not run or any(_extends(offer, run) for offer in choices):
        now = game.view(view.seat)
        move = bot.choose(now)
        if move.is_use and all(earlier.is_pass for earlier in run):
            run, reasons = (), []  # an ability is offered on its own, and is as good a phase sooner
        run += (move,)
        reasons.append(reason(now, move))
        game.play(move)
    followed = [offer for offer in choices if run[: len(offer.moves)] == offer.moves]
    best = max(followed, key=lambda offer: len(offer.moves))
    telling = next((index for index, move in enumerate(best.moves) if not move.is_pass), 0)
    return Hint(best, reasons[telling])


def _extends(offer: Offer, run: tuple[Move, ...]) -> bool:
    return len(offer.moves) > len(run) and offer.moves[: len(run)] == run
