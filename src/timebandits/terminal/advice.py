"""The coach's hint, as one of the numbered moves on the screen."""

from collections.abc import Sequence

from timebandits.engine import Game, Move
from timebandits.guide.offers import Offer


def advised(game: Game, choices: Sequence[Offer]) -> tuple[Offer, str]:
    """The offer to take, and the reason.

    A pass may lead on to "Recruit" or to "End turn", so the coach is followed until it is clear
    which. Only the last move of an offer can draw a card, so nothing unseen is played through.
    """
    from timebandits.coach import hint  # loads NumPy

    game = game.copy()
    run: tuple[Move, ...] = ()
    while True:
        advice = hint(game.view(game.to_move))
        run += (advice.move,)
        if advice.move.is_use:  # offered only as a move of its own, and as good a phase sooner
            run = (advice.move,)
        fitting = [offer for offer in choices if offer.moves[: len(run)] == run]
        shortest = min(fitting, key=lambda offer: len(offer.moves))
        if len(fitting) == 1 or shortest.moves == run:
            return shortest, advice.reason
        game.play(advice.move)
