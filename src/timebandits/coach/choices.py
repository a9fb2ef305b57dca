"""The choices that a player really has: the offers on screen, and a whole discard or payment."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from timebandits.engine import Move, Question, View
from timebandits.match.offers import Offer, Purpose, named, offers
from timebandits.text.words import Voice


class Choice(NamedTuple):
    offers: tuple[Offer, ...]  # one; or one for each card that is let go
    actions: tuple[int, ...]  # the same for choices that differ only in their cards' names or order

    @property
    def moves(self) -> tuple[Move, ...]:
        return tuple(move for offer in self.offers for move in offer.moves)

    def label(self, view: View, voice: Voice) -> str:
        return ", ".join(named(offer, view, voice) for offer in self.offers)


def cards_due(view: View) -> int:
    """How many cards the seat that is asked has still to pay, discard or shed."""
    if view.question is not Question.DISCARD or view.turn is None:
        return view.owed
    player = view.player(view.turn)
    return max(0, player.hand_size - player.hand_limit)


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


def taken(view: View, moves: Sequence[Move]) -> Choice | None:
    """The longest choice that these moves begin with.

    None if there was nothing to choose, or if a program played on in a way that no offer does.
    """
    on_offer = offers(view)
    if len({whole(offer).actions for offer in on_offer}) < 2:
        return None
    begun = [offer for offer in on_offer if tuple(moves[: len(offer.moves)]) == offer.moves]
    if not begun:
        return None
    offer = max(begun, key=lambda offer: len(offer.moves))
    if not lets_go(view, offer):
        return whole(offer)
    by_move, due = {each.moves[0]: each for each in on_offer}, cards_due(view)
    if len(moves) < due or any(move.is_use for move in moves[:due]):
        return None
    return _together([by_move[move] for move in moves[:due]])


def _together(cards: Sequence[Offer]) -> Choice:
    return Choice(tuple(cards), tuple(sorted(offer.moves[0].action for offer in cards)))
