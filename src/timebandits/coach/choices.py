"""The choices that a player really has: the offers on screen, and a whole discard or payment."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import takewhile
from typing import NamedTuple

from timebandits.engine import Move, Question, View
from timebandits.match.offers import Offer, Purpose, named_run, offers
from timebandits.text.words import Voice


class Choice(NamedTuple):
    offers: tuple[Offer, ...]  # one; or one for each card that is let go
    actions: tuple[int, ...]  # the same for choices that differ only in their cards' names or order

    @property
    def moves(self) -> tuple[Move, ...]:
        return tuple(move for offer in self.offers for move in offer.moves)

    def begins(self, actions: tuple[int, ...]) -> bool:
        return actions[: len(self.actions)] == self.actions

    def label(self, view: View, voice: Voice) -> str:
        return named_run(self.moves, view, voice)


def cards_due(view: View) -> int:
    """How many cards the seat that is asked has still to pay, discard or shed."""
    if view.question is not Question.DISCARD or view.turn is None:
        return view.owed
    return view.player(view.turn).over_limit


def lets_go(view: View, offer: Offer) -> bool:
    return offer.purpose is Purpose.CARD and cards_due(view) > 0


def whole(offer: Offer) -> Choice:
    return Choice((offer,), tuple(move.action for move in offer.moves))


def each_copy(view: View, on_offer: Sequence[Offer]) -> list[Offer]:
    """The offers of cards in hand, each as often as the hand holds its card."""
    held = Counter(view.hand)
    return [offer for offer in on_offer if offer.card for _ in range(held[offer.card])]


def letting_go(on_offer: Sequence[Offer], actions: Iterable[int]) -> Choice:
    """A discard or payment of the first cards that fit these actions."""
    left, picked = list(on_offer), []
    for action in actions:
        picked.append(next(offer for offer in left if offer.moves[0].action == action))
        left.remove(picked[-1])
    return _together(picked)


def taken(view: View, moves: Sequence[Move]) -> list[Choice]:
    """Each choice that these moves begin with, such as a heist and the Travel that starts it.

    Of a discard or payment, as many cards as were let go in a row.
    """
    on_offer = offers(view)
    begun = [offer for offer in on_offer if tuple(moves[: len(offer.moves)]) == offer.moves]
    if not (begun and lets_go(view, begun[0])):
        return [whole(offer) for offer in begun]
    by_move = {offer.moves[0]: offer for offer in on_offer}
    cards = takewhile(lambda move: not move.is_use, moves[: cards_due(view)])
    return [_together([by_move[move] for move in cards])]


def has_a_choice(on_offer: Sequence[Offer]) -> bool:
    return len({whole(offer).actions for offer in on_offer}) > 1


def _together(cards: Sequence[Offer]) -> Choice:
    return Choice(tuple(cards), tuple(sorted(offer.moves[0].action for offer in cards)))
