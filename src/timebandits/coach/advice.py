"""The coach's hint, as one of the offers that a player is shown."""

from timebandits.coach.hints import hint
from timebandits.engine import Move, View, sample_game
from timebandits.guide.offers import offers


def advised(view: View) -> tuple[int, str]:
    """The index of the offer to take, and the reason.

    A pass may lead on to "Recruit" or to "End turn", so the coach is followed until it is clear
    which. Only the last move of an offer can draw a card, so the made-up deck never shows.
    """
    choices, game = offers(view), sample_game(view, seed=0)
    run: tuple[Move, ...] = ()
    while True:
        advice = hint(game.view(view.seat))
        # An ability is offered only as a move of its own, and is as good a phase sooner.
        run = (advice.move,) if advice.move.is_use else (*run, advice.move)
        fitting = [offer for offer in choices if offer.moves[: len(run)] == run]
        shortest = min(fitting, key=lambda offer: len(offer.moves))
        if len(fitting) == 1 or shortest.moves == run:
            return choices.index(shortest), advice.reason
        game.play(advice.move)
