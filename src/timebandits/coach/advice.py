"""What the coach says during a game: a hint, and warnings before a clear mistake."""

from collections.abc import Sequence
from dataclasses import dataclass

from timebandits.coach.choices import cards_due, each_copy, lets_go, letting_go, whole
from timebandits.coach.reasons.drawbacks import drawback
from timebandits.coach.reasons.facts import Facts
from timebandits.coach.reasons.merits import reason
from timebandits.engine import View
from timebandits.match.offers import Offer, offers


@dataclass(frozen=True)
class Hint:
    offer: Offer  # of a discard or payment, the first card; the reason names them all
    reason: str


def hint(view: View) -> Hint:
    from timebandits.coach.judgement import judge  # loads NumPy

    best = judge(view).best
    return Hint(best.offers[0], reason(view, best.moves))


def doubts(view: View, on_offer: Sequence[Offer]) -> dict[int, str]:
    """By index, the offers that may deserve a warning, with its words. This needs no search."""
    if len(on_offer) < 2:
        return {}
    facts = Facts(view)
    found = {index: drawback(facts, offer.moves) for index, offer in enumerate(on_offer)}
    return {index: words for index, words in found.items() if words}


def warnings(view: View) -> dict[int, str]:
    """By index in `offers(view)`, the doubts that the judgement bears out."""
    on_offer = offers(view)
    doubted = doubts(view, on_offer)
    if not doubted:
        return {}
    from timebandits.coach.judgement import judge

    judgement = judge(view)
    clear: dict[tuple[int, ...], bool] = {}

    def is_clear(offer: Offer) -> bool:
        choice = whole(offer)
        if lets_go(view, offer):
            # One card of several is judged by the best discard or payment, with it swapped in.
            action, best = choice.actions[0], judgement.best
            ways = [way for way in (best, *judgement.choices) if lets_go(view, way.offers[0])]
            fitting = next((way for way in ways if action in way.actions), None)
            choice = fitting or letting_go(
                each_copy(view, on_offer), (action, *ways[0].actions[: cards_due(view) - 1])
            )
        if choice.actions not in clear:
            clear[choice.actions] = judgement.loss(choice).is_clear
        return clear[choice.actions]

    # Worded again beside the hint, so that the two never pull different ways.
    facts = Facts(view)
    found = {
        index: drawback(facts, on_offer[index].moves, judgement.best.moves)
        for index in doubted
        if is_clear(on_offer[index])
    }
    return {index: words for index, words in found.items() if words}
