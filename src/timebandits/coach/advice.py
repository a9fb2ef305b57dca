"""What the coach says during a game: a hint, and warnings before a clear mistake."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Final

from timebandits.coach.choices import has_a_choice
from timebandits.coach.reasons.drawbacks import drawback
from timebandits.coach.reasons.facts import Facts
from timebandits.coach.reasons.merits import reason, warning
from timebandits.engine import View
from timebandits.match.offers import Offer, offers
from timebandits.text.words import Voice

_LARGE_LOSS: Final = 0.05  # a smaller mistake asks first only if its fault is plain to see


@dataclass(frozen=True)
class Hint:
    offer: Offer  # of a discard or payment, the first card; the reason names them all
    reason: str


def hint(view: View) -> Hint:
    from timebandits.coach.judgement import judge  # loads NumPy

    best = judge(view).best
    return Hint(best.offers[0], reason(view, best.moves))


def doubts(view: View, on_offer: Sequence[Offer]) -> dict[int, str]:
    """By index, what is plainly wrong with an offer, if anything is. This needs no search."""
    if len(on_offer) < 2:
        return {}
    facts = Facts(view)
    found = {index: drawback(facts, offer.moves) for index, offer in enumerate(on_offer)}
    return {index: words for index, words in found.items() if words}


def warnings(view: View, names: Sequence[str] = ()) -> dict[int, str]:
    """By index in `offers(view)`. Every offer is weighed, just as a review will weigh it.

    Given the players' names, it calls a rival what the buttons do.
    """
    on_offer = offers(view)
    if not has_a_choice(on_offer):
        return {}
    from timebandits.coach.judgement import judge

    judgement = judge(view)
    choices = [judgement.choice_of(offer) for offer in on_offer]
    losses = judgement.losses(choices)
    voice = Voice(names, view.seat) if names else None
    plain = {*doubts(view, on_offer), *(at for at, offer in enumerate(on_offer) if offer.rather)}
    return {
        index: warning(view, on_offer[index].moves, judgement.best.moves, voice)
        for index, loss in enumerate(losses[choice.actions] for choice in choices)
        if loss.is_real and (index in plain or loss.gain >= _LARGE_LOSS)
    }
